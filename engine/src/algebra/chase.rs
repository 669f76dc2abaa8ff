//! Chasing the lights, for any rule: it shrinks the input of the elimination.
//!
//! While some cell has just one undecided move, that move is forced. Otherwise one move becomes an
//! unknown. What remains is one equation for each cell that forced nothing, in the unknowns alone.
//!
//! Where moves advance whole lines, the total of the presses along each line is an unknown too. A move then has only
//! its few listed hits, and is soon forced. Each line adds a check, that its moves are pressed just that often.

use super::echelon::normalising_unit;
use crate::budget::{Monitor, SolveError};
use crate::limits;
use crate::vector::Vector;
use crate::wiring::{Jagged, Matrix};

#[derive(Clone, Copy, Debug)]
enum Decision {
    /// The move is the next unknown.
    Free { index: u32 },
    /// The move is pressed `factor` times the sum so far at `cell`, which brings that sum to zero.
    Forced { index: u32, cell: u32, factor: u8 },
}

#[derive(Debug)]
pub(super) struct Chase {
    decisions: Vec<Decision>,
    /// The moves that are unknowns.
    pub unknowns: Vec<usize>,
    /// The cells that forced no move.
    pub checks: Vec<usize>,
    /// The most cells whose sums a replay holds at once.
    cells_held: usize,
    /// How many lines there are. Their unknowns come after those of the moves, and their checks after the cells.
    lines: usize,
}

/// The undecided moves of one cell. Once one is left, the XOR of their indices names it.
#[derive(Clone, Copy, Default)]
struct Undecided {
    count: u32,
    xor: u32,
}

/// The state of a chase while it is planned.
struct Planner<'a> {
    matrix: &'a Matrix,
    /// For each step, the factor that cancels it, if there is one.
    cancelling: Vec<Option<u8>>,
    undecided: Vec<Undecided>,
    /// Cells that have come down to one undecided move.
    ready: Vec<usize>,
    is_decided: Vec<bool>,
    is_touched: Vec<bool>,
    has_forced: Vec<bool>,
    /// How many cells a decided move has touched that have not forced one. Replaying takes memory for each.
    frontier: usize,
    widest_frontier: usize,
}

impl<'a> Planner<'a> {
    fn new(matrix: &'a Matrix) -> Self {
        let mut undecided = vec![Undecided::default(); matrix.cells];
        for index in 0..matrix.moves() {
            for hit in matrix.hits(index) {
                undecided[hit.cell()].count += 1;
                undecided[hit.cell()].xor ^= index as u32;
            }
        }
        Self {
            matrix,
            cancelling: (0..matrix.modulus).map(|step| cancelling_factor(step, matrix.modulus)).collect(),
            ready: (0..matrix.cells).filter(|&cell| undecided[cell].count == 1).collect(),
            undecided,
            is_decided: vec![false; matrix.moves()],
            is_touched: vec![false; matrix.cells],
            has_forced: vec![false; matrix.cells],
            frontier: 0,
            widest_frontier: 0,
        }
    }

    /// A move that is the last one left for some cell, and whose step there can cancel any state.
    fn next_forced(&mut self) -> Option<Decision> {
        while let Some(cell) = self.ready.pop() {
            let Undecided { count: 1, xor: index } = self.undecided[cell] else { continue };
            let hits = self.matrix.hits(index as usize);
            let hit = hits[hits.partition_point(|hit| hit.cell() < cell)];
            if let Some(factor) = self.cancelling[hit.step() as usize] {
                return Some(Decision::Forced { index, cell: cell as u32, factor });
            }
        }
        None
    }

    fn record(&mut self, decision: Decision) {
        let (Decision::Free { index } | Decision::Forced { index, .. }) = decision;
        self.is_decided[index as usize] = true;
        for hit in self.matrix.hits(index as usize) {
            let cell = hit.cell();
            self.undecided[cell].count -= 1;
            self.undecided[cell].xor ^= index;
            if self.undecided[cell].count == 1 {
                self.ready.push(cell);
            }
            self.frontier += usize::from(!self.is_touched[cell]);
            self.is_touched[cell] = true;
        }
        self.widest_frontier = self.widest_frontier.max(self.frontier);
        if let Decision::Forced { cell, .. } = decision {
            self.has_forced[cell as usize] = true;
            self.frontier -= 1;
        }
    }
}

impl Chase {
    /// Plans a chase that takes unknowns from `order`, which lists every move.
    pub fn plan(matrix: &Matrix, order: impl IntoIterator<Item = usize>) -> Result<Self, SolveError> {
        let mut planner = Planner::new(matrix);
        let mut order = order.into_iter();
        let mut decisions = Vec::with_capacity(matrix.moves());
        let mut unknowns = Vec::new();
        loop {
            let decision = if let Some(forced) = planner.next_forced() {
                forced
            } else if let Some(index) = order.find(|&index| !planner.is_decided[index]) {
                unknowns.push(index);
                Decision::Free { index: index as u32 }
            } else {
                break;
            };
            planner.record(decision);
            decisions.push(decision);
        }
        let checks: Vec<usize> = (0..matrix.cells).filter(|&cell| !planner.has_forced[cell]).collect();
        let lines = matrix.lines.len();
        let chase =
            Self { decisions, unknowns, cells_held: planner.widest_frontier.max(checks.len()) + lines, checks, lines };
        limits::unknowns(matrix.modulus).check(chase.unknown_count())?;
        limits::matrix_entries(matrix.modulus).check_product(chase.unknown_count(), chase.cells_held)?;
        Ok(chase)
    }

    pub fn unknown_count(&self) -> usize {
        self.unknowns.len() + self.lines
    }

    pub fn check_count(&self) -> usize {
        self.checks.len() + self.lines
    }

    /// The memory for the sums of a replay, their transpose, and the traces of their elimination.
    pub fn matrix_bytes(&self, modulus: u32) -> f64 {
        let unknowns = self.unknown_count();
        (2 * self.cells_held + unknowns) as f64 * Vector::footprint(modulus, unknowns) as f64
    }

    /// For each unknown, what pressing it and all that it forces does to the checks.
    pub fn effects(&self, matrix: &Matrix, monitor: &Monitor) -> Result<Vec<Vector>, SolveError> {
        let (modulus, count) = (matrix.modulus, self.unknown_count());
        let units = (0..count).map(|unknown| Vector::unit(modulus, count, unknown));
        let sums = self.replay_forms(matrix, count, units, monitor, |_, _| ())?;
        let untouched = Vector::zero(modulus, count);
        let equations: Vec<_> = self
            .checks
            .iter()
            .copied()
            .chain(matrix.cells..sums.len())
            .map(|check| sums[check].as_ref().unwrap_or(&untouched))
            .collect();
        Ok(Vector::transpose(modulus, count, &equations))
    }

    /// Completes each of `choices`, a value for every unknown, with the presses that it forces.
    pub fn expand(&self, matrix: &Matrix, choices: &[&Vector], monitor: &Monitor) -> Result<Vec<Vector>, SolveError> {
        if choices.is_empty() {
            return Ok(Vec::new());
        }
        let forms = Vector::transpose(matrix.modulus, self.unknown_count(), choices);
        let mut columns = vec![Vector::zero(matrix.modulus, 0); matrix.moves()];
        self.replay_forms(matrix, choices.len(), forms, monitor, |index, form| columns[index] = form)?;
        Ok(Vector::transpose(matrix.modulus, choices.len(), &columns.iter().collect::<Vec<_>>()))
    }

    /// Runs `width` chases side by side. The presses of a move are then a *form*: a vector with one entry for each
    /// chase. Returns the sums that are left on the checks, with the lines after all the cells. A cell's sums are dropped once it has forced its move, so
    /// only the frontier takes memory.
    fn replay_forms(
        &self,
        matrix: &Matrix,
        width: usize,
        unknowns: impl IntoIterator<Item = Vector>,
        monitor: &Monitor,
        mut decided: impl FnMut(usize, Vector),
    ) -> Result<Vec<Option<Vector>>, SolveError> {
        let zero = || Vector::zero(matrix.modulus, width);
        let mut sums: Vec<Option<Vector>> = vec![None; matrix.cells];
        let mut unknowns: Vec<Vector> = unknowns.into_iter().collect();
        let (totals, mut unknowns) = (unknowns.split_off(self.unknowns.len()), unknowns.into_iter());
        sums.extend(totals.iter().map(|total| Some(total.times(matrix.modulus - 1))));
        // A cell is given the totals of its lines only when its sum is needed, so that it takes no memory before that.
        let lines_through = if self.lines > 0 { matrix.lines.through_cells(matrix.cells) } else { Jagged::default() };
        let with_lines = |cell: usize, mut sum: Vector| {
            if self.lines > 0 {
                lines_through.row(cell).iter().for_each(|&line| sum.add(&totals[line as usize]));
            }
            sum
        };
        for &decision in &self.decisions {
            monitor.check()?;
            let (index, form, settled) = match decision {
                Decision::Free { index } => (index, unknowns.next().expect("a form for each unknown"), None),
                Decision::Forced { index, cell, factor } => {
                    let sum = with_lines(cell as usize, sums[cell as usize].take().unwrap_or_else(zero));
                    (index, if factor == 1 { sum } else { sum.times(factor.into()) }, Some(cell as usize))
                }
            };
            for hit in matrix.hits(index as usize).iter().filter(|hit| Some(hit.cell()) != settled) {
                sums[hit.cell()].get_or_insert_with(zero).add_scaled(&form, hit.step());
            }
            for &line in matrix.lines.of_move(index as usize) {
                sums[matrix.cells + line as usize].get_or_insert_with(zero).add(&form);
            }
            decided(index as usize, form);
        }
        for &cell in self.checks.iter().filter(|_| self.lines > 0) {
            sums[cell] = Some(with_lines(cell, sums[cell].take().unwrap_or_else(zero)));
        }
        Ok(sums)
    }

    /// Presses the `unknowns` and whatever else clears `position` outside the checks.
    pub fn replay(&self, matrix: &Matrix, position: &mut Vector, unknowns: &Vector) -> Vector {
        let mut presses = Vector::zero(matrix.modulus, matrix.moves());
        for (line, total) in unknowns.iter().skip(self.unknowns.len()).enumerate() {
            matrix.advance_line(position, line, total);
        }
        let mut unknowns = unknowns.iter();
        for &decision in &self.decisions {
            let (index, times) = match decision {
                Decision::Free { index } => (index, unknowns.next().expect("a value for each unknown")),
                Decision::Forced { index, cell, factor } => {
                    (index, position.get(cell as usize) * u32::from(factor) % matrix.modulus)
                }
            };
            if times != 0 {
                matrix.press_listed(position, index as usize, times);
                presses.add_at(index as usize, times);
            }
        }
        presses
    }

    /// What is left on the checks after chasing `position`, with every unknown at 0.
    pub fn leftover(&self, matrix: &Matrix, mut position: Vector) -> Vector {
        let presses = self.replay(matrix, &mut position, &Vector::zero(matrix.modulus, self.unknown_count()));
        if self.lines == 0 {
            return position.select(&self.checks);
        }
        let mut leftover = Vector::zero(matrix.modulus, self.check_count());
        self.checks.iter().enumerate().for_each(|(at, &cell)| leftover.add_at(at, position.get(cell)));
        for index in presses.support() {
            for &line in matrix.lines.of_move(index) {
                leftover.add_at(self.checks.len() + line as usize, presses.get(index));
            }
        }
        leftover
    }

    /// Extends weights on the checks to all cells, so that no forced move changes the weighted sum.
    pub fn extend_weights(&self, matrix: &Matrix, on_checks: &Vector) -> Vector {
        let mut weights = matrix.blank();
        self.checks.iter().zip(on_checks.iter()).for_each(|(&cell, weight)| weights.add_at(cell, weight));
        let on_line = |&line: &u32| u64::from(on_checks.get(self.checks.len() + line as usize));
        for &decision in self.decisions.iter().rev() {
            if let Decision::Forced { index, cell, factor } = decision {
                let terms =
                    matrix.hits(index as usize).iter().map(|hit| u64::from(hit.step() * weights.get(hit.cell())));
                let terms = terms.chain(matrix.lines.of_move(index as usize).iter().map(on_line));
                let excess = (terms.sum::<u64>() % u64::from(matrix.modulus)) as u32;
                weights.add_at(cell as usize, excess * u32::from(factor));
            }
        }
        weights
    }
}

/// Minus the inverse of `step`, if it has one.
fn cancelling_factor(step: u32, modulus: u32) -> Option<u8> {
    if step == 0 {
        return None;
    }
    let inverse = normalising_unit(step, modulus);
    (inverse * step % modulus == 1).then_some((modulus - inverse) as u8)
}
