//! Dead ends: the moves that lead into one, and the chance that random play keeps out of them.

mod chain;

mod components;

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use rayon::prelude::*;

use super::Solver;
use crate::budget::{Budget, SolveError, Work};
use crate::calibration::THREADS;
use crate::calibration::risk::{LOOKING_AT_A_MOVE, LOOKING_AT_AN_ENTRY};
use crate::count::Count;
use crate::position::Position;
use crate::retrograde::{Index, Successors, Table};
use crate::vector::Vector;
use components::{Search, Settled};

/// The entries that one thread looks through between looks at the monitor.
const ENTRIES_IN_A_TASK: usize = 1 << 14;

/// How long a thread waits before it looks again whether another is done with the chances.
const PAUSE: Duration = Duration::from_micros(200);

/// How a position can be lost. A *dead end* is a position with no solution that a move leads to from one that has one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Risk {
    /// The moves that lead straight into a dead end, in the rule's order.
    pub losing_moves: Vec<usize>,
    /// The chance that play ever wins, if each move is drawn evenly from those that are allowed. It has six significant
    /// digits, but is 1 only if no dead end can be reached, and 0 only if there is no solution.
    pub chance: f64,
}

impl Risk {
    pub(crate) const NONE: Self = Self { losing_moves: Vec::new(), chance: 1.0 };
    const LOST: Self = Self { losing_moves: Vec::new(), chance: 0.0 };
}

/// Keeps the chances that are worked out, since the levels of one rule lead to many of the same positions.
#[derive(Debug, Default)]
pub(super) struct Assessor {
    has_a_small_table: OnceLock<bool>,
    solvable_with_uses: OnceLock<u64>,
    successors: OnceLock<Successors>,
    settled: Mutex<Settled>,
}

impl Assessor {
    /// Unlike the histogram, this also counts the entries in which something is used.
    fn solvable_entries(&self, table: &Table) -> u64 {
        let with_uses = table.boards()..table.len();
        // The histogram is made on all threads, which may call this meanwhile, so no lock is held for it.
        let of_boards: u64 = table.histogram().iter().sum();
        of_boards
            + self
                .solvable_with_uses
                .get_or_init(|| with_uses.filter(|&entry| table.distances.get(entry).is_some()).count() as u64)
    }

    fn successors(&self, table: &Table) -> &Successors {
        self.successors.get_or_init(|| Successors::new(&table.space))
    }

    fn losing_moves(&self, table: &Table, entry: usize) -> Vec<usize> {
        let mut losing = Vec::new();
        if table.distances.get(entry).is_some_and(|distance| distance > 0) {
            self.successors(table).each_legal(&table.space, entry, |next, id| {
                losing.extend(table.distances.get(next).is_none().then_some(id.index()));
            });
        }
        losing.sort_unstable();
        losing
    }

    fn chance(&self, table: &Table, entry: usize, budget: &Budget) -> Result<f64, SolveError> {
        // Another thread's search may be long, and this call must still keep to its own monitor.
        let mut settled = loop {
            match self.settled.try_lock() {
                Ok(settled) => break settled,
                Err(TryLockError::Poisoned(settled)) => break settled.into_inner(),
                Err(TryLockError::WouldBlock) => budget.monitor.check().map(|()| std::thread::sleep(PAUSE))?,
            }
        };
        let search = Search::new(table, self.successors(table), &mut settled);
        search.chance(entry, &budget.holding(table.len() as f64)).map(rounded)
    }
}

/// To six significant digits, so that a chance such as one half does not depend on the order of the work.
fn rounded(chance: f64) -> f64 {
    const GREATEST_BELOW_ONE: f64 = 0.999_999;
    let rounded: f64 = format!("{chance:.5e}").parse().expect("it was written as a number");
    if chance < 1.0 { rounded.min(GREATEST_BELOW_ONE) } else { 1.0 }
}

impl Solver {
    /// The moves that lose from a position, and the chance that random play wins it. An ordered rule needs its table.
    /// Any other has no dead end.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let toml = "ends = 'stop'\ngoal = 'on'\nboard.layout = '####'\ntoggle = { stencil = '@#', overhang = false }";
    /// let dominoes = Rule::from_toml(toml)?.compile()?;
    /// // A domino in the middle leaves a gap at each end.
    /// let risk = Solver::new(&dominoes).risk(&dominoes.parse_position("off")?)?;
    /// assert_eq!((risk.losing_moves, risk.chance), (vec![dominoes.find_move("b1")?], 0.666667));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn risk(&self, position: &Position) -> Result<Risk, SolveError> {
        self.timed().risk_of(self.own(position)?)
    }

    pub(crate) fn risk_of(&self, position: &Vector) -> Result<Risk, SolveError> {
        let Some(table) = self.table_with_dead_ends()? else {
            return Ok(if self.can_win(position)? { Risk::NONE } else { Risk::LOST });
        };
        let Some(entry) = table.space.index.locate(position) else { return Ok(Risk::LOST) };
        let chance = self.assessor.chance(table, entry, &self.budget)?;
        Ok(Risk { losing_moves: self.assessor.losing_moves(table, entry), chance })
    }

    /// How many of the positions that [`Self::analyze`] counts as solvable have a [move that loses](Risk::losing_moves).
    pub fn risky_positions(&self) -> Result<Count, SolveError> {
        let Some(table) = self.table_with_dead_ends()? else { return Ok(0.into()) };
        let nanos_each = LOOKING_AT_AN_ENTRY + LOOKING_AT_A_MOVE * self.puzzle.move_count() as f64;
        let nanos = table.histogram().iter().sum::<u64>() as f64 * nanos_each / THREADS;
        self.budget.admit(Work::time(nanos))?;
        let meter = self.budget.monitor.meter(nanos, table.boards() as u64);
        let count_from = |first: usize| {
            let entries = first..table.boards().min(first + ENTRIES_IN_A_TASK);
            meter.advance(entries.len())?;
            Ok(entries.filter(|&entry| !self.assessor.losing_moves(table, entry).is_empty()).count() as u64)
        };
        (0..table.boards())
            .into_par_iter()
            .step_by(ENTRIES_IN_A_TASK)
            .map(count_from)
            .sum::<Result<u64, _>>()
            .map(Count::from)
    }

    /// Whether all the risks of the rule take at most a few tenths of a second. That depends on the rule alone.
    #[doc(hidden)]
    pub fn has_quick_risks(&self) -> bool {
        const MOST_ENTRIES: u64 = 1 << 20;
        const MOST_SOLVABLE: u64 = 1 << 17;
        let is_small = || Index::new(&self.problem.wiring, &self.budget).is_ok_and(|index| index.len() <= MOST_ENTRIES);
        let are_few =
            |table: Option<&Table>| table.is_none_or(|table| self.assessor.solvable_entries(table) <= MOST_SOLVABLE);
        *self.assessor.has_a_small_table.get_or_init(is_small) && self.table_with_dead_ends().is_ok_and(are_few)
    }

    /// The table, unless it is plain that no move can lose.
    pub(crate) fn table_with_dead_ends(&self) -> Result<Option<&Table>, SolveError> {
        if !self.puzzle.is_ordered() {
            return Ok(None);
        }
        let table = self.table()?;
        self.budget.refund_admitted_work();
        // No move leads out of the table.
        Ok(Some(table).filter(|table| self.assessor.solvable_entries(table) < table.len() as u64))
    }
}
