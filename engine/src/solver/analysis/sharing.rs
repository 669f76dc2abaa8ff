//! Counting in pieces that are saved, so that a count can be resumed, and shared out among machines.

use std::time::Duration;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::decomposition::Decomposition;
use super::piece::{Series, digest_of_rule};
use super::plan::SavedPlans;
use super::store::{PieceStore, load, refused};
use crate::budget::{Budget, SolveError, Work};
use crate::retrograde::{Tally, Tasks};
use crate::solver::problem::Problem;

/// A piece takes about this long, unless that would make too few pieces or too many.
const PIECE_NANOS: f64 = 1e8;
const PIECES: [f64; 2] = [16.0, 4096.0];

/// A rule may have thousands of groups. Past the first few, one that is counted this quickly is not worth a file.
const GROUPS_ALWAYS_SAVED: usize = 16;
const LEAST_SAVED_NANOS: f64 = 1e7;

/// Every machine makes its plan as if it had this time and this memory.
const PLANNED_TIME: Duration = Duration::from_secs(50 * 365 * 86_400);
const PLANNED_MEMORY: u64 = 4 << 30;

/// One of several equal shares of a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    shards: u64,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, shards: 1 };

    /// `None` unless `number` is from 1 to `shards`.
    pub fn new(number: u64, shards: u64) -> Option<Self> {
        (1..=shards).contains(&number).then_some(Self { number, shards })
    }

    fn holds(self, piece: u64) -> bool {
        piece % self.shards == self.number - 1
    }
}

/// What [`Solver::count_shard`](crate::Solver::count_shard) has left in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// How many pieces the shard has. They are all saved.
    pub pieces: u64,
    /// How many the whole count has.
    pub all_pieces: u64,
}

/// The groups of a linear rule, with their methods chosen as on every other machine.
pub(super) struct Shared {
    pub decomposition: Decomposition,
    planning: Budget,
}

/// The pieces of one group that a shard is to have.
struct Part<'a> {
    tasks: Box<dyn Tasks + 'a>,
    series: Series<'a>,
    is_saved: bool,
    /// Each piece, with its tally if that is known.
    pieces: Vec<(u64, Option<Tally>)>,
}

impl Shared {
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Self, SolveError> {
        let planning = Budget { time: PLANNED_TIME, memory: PLANNED_MEMORY, ..budget.clone() };
        let decomposition = Decomposition::new(problem.linear()?.reduction(budget)?, problem.method, &planning)?;
        if let Some(shortfall) = &decomposition.missing_patterns {
            return Err(shortfall.clone());
        }
        for group in decomposition.groups() {
            let work = group.count(&planning)?.work();
            budget.admit(Work::memory(work.bytes))?;
            if work.nanos > planning.nanos() {
                return Err(SolveError::OutOfReach("count so many positions in a lifetime"));
            }
        }
        Ok(Self { decomposition, planning })
    }

    /// Counts what the store lacks of a shard. Returns the sum of its pieces for each group.
    pub fn count(
        &self,
        problem: &Problem,
        store: &dyn PieceStore,
        shard: Shard,
        budget: &Budget,
    ) -> Result<(Vec<Tally>, Share), SolveError> {
        let rule = digest_of_rule(problem.linear()?.system());
        let (mut parts, mut share) = (Vec::new(), Share { pieces: 0, all_pieces: 0 });
        for (number, counted) in self.decomposition.groups().enumerate() {
            let plans = SavedPlans { store, rule: &rule, group: &counted.group };
            let tasks = counted.count(&self.planning)?.plan_with(&plans, budget)?;
            let is_saved = number < GROUPS_ALWAYS_SAVED || tasks.nanos() >= LEAST_SAVED_NANOS;
            let len = ((tasks.nanos() / PIECE_NANOS).clamp(PIECES[0], PIECES[1]) as u64).min(tasks.len());
            let series = Series::new(rule.clone(), &counted.group, &*tasks, len);
            let mut pieces = Vec::new();
            for piece in
                (0..len).filter(|piece| shard.holds(share.all_pieces + piece) && (is_saved || shard == Shard::WHOLE))
            {
                let saved = || load(store, &series.name(piece), |bytes| series.read(piece, bytes));
                pieces.push((piece, if is_saved { saved()? } else { None }));
            }
            if is_saved {
                (share.pieces, share.all_pieces) = (share.pieces + pieces.len() as u64, share.all_pieces + len);
            }
            parts.push(Part { tasks, series, is_saved, pieces });
        }
        budget.admit(Work::time(parts.iter().map(Part::nanos_left).sum()))?;
        let tallies = parts.into_iter().map(|part| part.finish(store, shard, budget)).collect::<Result<_, _>>()?;
        Ok((tallies, share))
    }
}

impl Part<'_> {
    fn share_left(&self) -> f64 {
        self.pieces.iter().filter(|(_, tally)| tally.is_none()).count() as f64 / self.series.len as f64
    }

    fn nanos_left(&self) -> f64 {
        self.tasks.nanos() * self.share_left()
    }

    fn finish(mut self, store: &dyn PieceStore, shard: Shard, budget: &Budget) -> Result<Tally, SolveError> {
        let meter = budget.monitor.meter(self.nanos_left(), (self.tasks.len() as f64 * self.share_left()) as u64);
        let (tasks, series) = (&self.tasks, &self.series);
        let first_task = |piece: u64| (u128::from(tasks.len()) * u128::from(piece) / u128::from(series.len)) as u64;
        let mut missing: Vec<_> = self.pieces.iter_mut().filter(|(_, tally)| tally.is_none()).collect();
        // Few pieces are under way at once, so that little is lost when the program is killed.
        for at_once in missing.chunks_mut(rayon::current_num_threads()) {
            at_once.par_iter_mut().try_for_each(|(piece, tally)| {
                let counted = tally.insert(tasks.count(first_task(*piece)..first_task(*piece + 1), &meter)?);
                match self.is_saved {
                    true => store.save(&series.name(*piece), &series.write(*piece, counted)).map_err(refused),
                    false => Ok(()),
                }
            })?;
        }
        let sum = self.pieces.into_iter().filter_map(|(_, tally)| tally).fold(Tally::default(), Tally::append);
        let cosets: BigUint = series.group.free_values().into_iter().product();
        let times = tasks.times_counted();
        if shard == Shard::WHOLE && sum.counts.iter().sum::<BigUint>() != cosets * &times {
            return Err(SolveError::Store("the saved pieces do not add up to all the positions".into()));
        }
        Ok(sum.divided_by(&times))
    }
}
