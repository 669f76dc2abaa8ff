//! A walk among the bases of moves, towards those that are likely to be pressed. It serves where presses hide each other.
//!
//! The equations are kept solved for a *basis*, which coding theory calls an information set. A few presses are read off
//! as soon as it holds all but two of them, as in the algorithm of Lee and Brickell.

use rustc_hash::FxHashMap;

use super::odds::Odds;
use super::target::{Presses, Target};
use crate::algebra::normalising_unit;
use crate::budget::Deadline;
use crate::calibration::few::*;
use crate::random::Random;
use crate::search::digits::Fields;
use crate::vector::Vector;
use crate::wiring::System;

/// A solution of more different moves is not looked at.
const MOST_MOVES: usize = 20;

/// One step exchanges this share of the basis, and then looks for a solution.
const SHARE_EXCHANGED: usize = 12;

/// The odds learn after every few steps, and are forgotten now and then, as they may have settled on a mistake.
const STEPS_TO_LEARN: usize = 3;
const STEPS_TO_FORGET: usize = 30;

pub(super) struct Bases<'a> {
    target: &'a Target<'a>,
    /// The moves that may be pressed. Elsewhere here, a move is numbered by its place among them.
    moves: Vec<usize>,
    /// Each has an entry for each move, and then its sum.
    equations: Vec<Vector>,
    /// The move that each of the first equations is solved for. It has a 1 there, and all the others have 0.
    basis: Vec<usize>,
    /// What the cells alone say, and what all the checks have said since that was last gone back to.
    first_odds: Odds,
    odds: Odds,
    steps: usize,
    random: Random,
}

/// What a walk among so many moves holds.
pub(super) fn bytes(system: &System, moves: usize) -> f64 {
    const BYTES_PER_AMOUNT: f64 = 100.0;
    let equations = system.cells as f64 * Vector::footprint(system.modulus, moves + 1) as f64;
    equations + BYTES_PER_AMOUNT * moves as f64 * f64::from(system.modulus)
}

/// The estimated time to solve the equations of so many moves for the first time.
pub(super) fn nanos_to_begin(system: &System, moves: usize) -> f64 {
    let rows = system.cells.min(ROWS_FOR_A_MOVE * moves);
    BYTE * bytes(system, moves) + SHARE_OF_ROWS * (rows * moves.min(rows)) as f64 * row_nanos(system, moves)
}

fn row_nanos(system: &System, moves: usize) -> f64 {
    ROW + BYTE * Vector::footprint(system.modulus, moves) as f64
}

impl<'a> Bases<'a> {
    pub fn new(target: &'a Target<'a>, moves: Vec<usize>, seed: u64) -> Self {
        let system = target.system;
        let mut equations = vec![Vector::zero(system.modulus, moves.len() + 1); system.cells];
        for (at, &index) in moves.iter().enumerate() {
            system.all_hits(index).iter().for_each(|hit| equations[hit.cell()].add_at(at, hit.step()));
        }
        equations.iter_mut().zip(target.lack.iter()).for_each(|(equation, lack)| equation.add_at(moves.len(), lack));
        // Many cells are alike to a few moves. This order also puts first an equation that no move can meet.
        equations.sort_unstable_by(Vector::lexicographic_order);
        equations.dedup();
        let (mut odds, random) = (Odds::even(moves.len()), Random::new(seed));
        odds.learn(&equations);
        Self { target, moves, equations, basis: Vec::new(), first_odds: odds.clone(), odds, steps: 0, random }
    }

    /// Goes on for about `nanos`. Gives the cheapest solution that it meets, if that costs less than `ceiling`.
    pub fn search(&mut self, mut nanos: f64, mut ceiling: usize, deadline: Deadline) -> Option<Presses> {
        let (system, mut best) = (self.target.system, None);
        let row_nanos = row_nanos(system, self.moves.len());
        // The first basis is always finished and looked at, as it is the likeliest of all.
        while (nanos > 0.0 || self.steps == 0) && !self.equations.is_empty() && !deadline.passed() {
            let exchange_nanos = row_nanos * self.equations.len() as f64;
            if self.basis.len() < self.equations.len() {
                nanos -= if self.grow_the_basis() { exchange_nanos } else { row_nanos };
                continue;
            }
            if let Some(presses) = self.nearby_solution(ceiling) {
                (ceiling, best) = (presses.cost, Some(presses));
            }
            let exchanges = self.basis.len().div_ceil(SHARE_EXCHANGED);
            self.step(exchanges, deadline);
            nanos -= exchanges as f64 * exchange_nanos;
            nanos -= self.moves.len() as f64 * (PAIRS_PER_MOVE + PAIRS_PER_AMOUNT * f64::from(system.modulus - 1));
        }
        best
    }

    /// Solves the next equation for a likely move, and says whether it could. One that cannot be is dropped, which is
    /// why each solution is checked. If it is impossible, all are dropped.
    fn grow_the_basis(&mut self) -> bool {
        let (row, moves) = (self.basis.len(), self.moves.len());
        let equation = &self.equations[row];
        let solvable = equation.support().filter(|&index| index < moves && inverse(equation, index).is_some());
        let Some(index) = draw(solvable.map(|index| (index, self.odds.chances[index])), &mut self.random) else {
            if self.equations.swap_remove(row).first_nonzero_from(0) == Some(moves) {
                self.equations.clear();
            }
            return false;
        };
        self.basis.push(index);
        self.solve_for(row, index);
        true
    }

    fn solve_for(&mut self, row: usize, index: usize) {
        let inverse = inverse(&self.equations[row], index).expect("only a unit is solved for");
        let solved = self.equations[row].times(inverse);
        for equation in &mut self.equations {
            equation.add_scaled(&solved, solved.modulus() - equation.get(index));
        }
        (self.equations[row], self.basis[row]) = (solved, index);
    }

    /// Brings some likely moves into the basis, each in place of an unlikely one.
    fn step(&mut self, exchanges: usize, deadline: Deadline) {
        let mut outside = self.odds.chances.clone();
        self.basis.iter().for_each(|&index| outside[index] = 0.0);
        let mut total = 0.0;
        let running_totals = Vec::from_iter(outside.into_iter().map(|chance| (total += chance, total).1));
        for _ in deadline.cut(0..exchanges) {
            let point = total * self.random.fraction() as f32;
            let index = running_totals.partition_point(|&sum| sum <= point).min(running_totals.len() - 1);
            let rows = (0..self.basis.len()).filter(|&row| inverse(&self.equations[row], index).is_some());
            if let Some(row) = draw(rows.map(|row| (row, 1.0 / self.odds.chances[self.basis[row]])), &mut self.random) {
                self.solve_for(row, index);
            }
        }
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_TO_FORGET) {
            self.odds = self.first_odds.clone();
        }
        if self.steps.is_multiple_of(STEPS_TO_LEARN) {
            self.odds.learn(&self.equations);
        }
    }

    /// The cheapest solution that presses up to two moves outside the basis, and none of some unlikely moves within it.
    /// The two must then make up the sums of those moves' equations alone, so the second is looked up.
    fn nearby_solution(&mut self, mut ceiling: usize) -> Option<Presses> {
        let (fields, moves) = (Fields::new(self.target.system.modulus), self.moves.len());
        let mut keys = vec![0; moves + 1];
        for (at, row) in self.unlikely_rows(fields).into_iter().enumerate() {
            let entries = keys.iter_mut().zip(self.equations[row].iter());
            entries.for_each(|(key, entry)| *key |= u64::from(entry) << (at * fields.digit_bits));
        }
        let mut is_outside = vec![true; moves];
        self.basis.iter().for_each(|&index| is_outside[index] = false);

        let mut turns = vec![(0, (0, 0))];
        for index in (0..moves).filter(|&index| is_outside[index]) {
            let mut key = 0;
            for amount in 1..fields.modulus {
                key = fields.add(key, keys[index]);
                turns.push((key, (index, amount)));
            }
        }
        // The turn by nothing comes last, so that it is kept.
        let by_key = FxHashMap::from_iter(turns.iter().rev().copied());
        let mut best = None;
        for &(key, first) in &turns {
            let second =
                by_key.get(&fields.subtract(keys[moves], key)).filter(|&second| second.0 != first.0 || second.1 == 0);
            if let Some(presses) = second.and_then(|&second| self.solution_with([first, second], ceiling)) {
                (ceiling, best) = (presses.cost, Some(presses));
            }
        }
        best
    }

    /// Enough rows to tell pairs of moves apart, but so few that they may well hold no press.
    fn unlikely_rows(&mut self, fields: Fields) -> Vec<usize> {
        const DRAWN_FOR_EACH: usize = 3;
        const LEAST_SPARE_ROWS: usize = 4;
        let turns = self.moves.len() as u64 * u64::from(fields.modulus);
        let enough = (turns * turns).ilog(fields.modulus.into()) as usize;
        let count = enough.min(fields.most_digits()).min(self.basis.len() / LEAST_SPARE_ROWS);
        let mut rows = Vec::from_iter(0..self.basis.len());
        let mut drawn = self.random.choose(&mut rows, DRAWN_FOR_EACH * count).to_vec();
        drawn.sort_by(|&a, &b| self.odds.chances[self.basis[a]].total_cmp(&self.odds.chances[self.basis[b]]));
        drawn.truncate(count);
        drawn
    }

    /// Completes two turns outside the basis, if a few moves within it do that for less than `ceiling`.
    fn solution_with(&self, outside: [(usize, u32); 2], ceiling: usize) -> Option<Presses> {
        let (system, modulus) = (self.target.system, self.target.system.modulus);
        let amount_of = |equation: &Vector| {
            let lacking = outside.map(|(index, amount)| (modulus - amount) * equation.get(index));
            (equation.get(self.moves.len()) + lacking[0] + lacking[1]) % modulus
        };
        let within = self.basis.iter().copied().zip(self.equations.iter().map(amount_of));
        let mut presses = Presses::default();
        for (index, amount) in outside.into_iter().chain(within).filter(|&(_, amount)| amount != 0) {
            presses = presses.and(self.moves[index], amount, system);
            if presses.cost >= ceiling || presses.turns.len() > MOST_MOVES {
                return None;
            }
        }
        self.target.lack_after(&presses).is_zero().then_some(presses)
    }
}

/// What an entry is multiplied by to make 1, if anything is.
#[inline]
fn inverse(equation: &Vector, index: usize) -> Option<u32> {
    let (entry, modulus) = (equation.get(index), equation.modulus());
    match entry {
        0 => None,
        _ if entry == 1 || entry == modulus - 1 => Some(entry),
        _ => Some(normalising_unit(entry, modulus)).filter(|unit| unit * entry % modulus == 1),
    }
}

/// One of some numbers, each as likely as its weight says.
fn draw(weighted: impl Iterator<Item = (usize, f32)>, random: &mut Random) -> Option<usize> {
    let (mut total, mut drawn) = (0.0, None);
    for (number, weight) in weighted {
        total += weight;
        if total * random.fraction() as f32 <= weight {
            drawn = Some(number);
        }
    }
    drawn
}
