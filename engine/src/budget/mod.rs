//! Limits on effort, estimates of work, progress and cancellation.

mod clock;
mod deadline;
mod error;
mod monitor;

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;

use crate::calibration::Thresholds;
use crate::count::Count;

pub(crate) use deadline::Deadline;
pub use error::{Estimate, SolveError};
pub(crate) use monitor::Meter;
pub use monitor::Monitor;

/// How much a [`Solver`](crate::Solver) may spend on one position or one analysis.
///
/// Work runs on the current `rayon` thread pool.
///
/// ```
/// use std::time::Duration;
/// use flipwise_engine::Budget;
///
/// let mut budget = Budget::default();
/// budget.time = Duration::from_secs(60);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// Work estimated to take longer is not begun. Estimates are in fixed units, so the same work is
    /// attempted on every machine. All other work keeps to the clock, but for the elimination that
    /// gives a first answer.
    pub time: Duration,
    /// The most bytes that a table or a block may take.
    pub memory: u64,
    /// Watches and cancels the work.
    pub monitor: Monitor,
    /// The bytes that are in use already, and stay so.
    pub(crate) held: f64,
    pub(crate) thresholds: Thresholds,
}

impl Default for Budget {
    /// Ten seconds and 2 GiB.
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            memory: 2 << 30,
            monitor: Monitor::default(),
            held: 0.0,
            thresholds: Thresholds::default(),
        }
    }
}

impl Budget {
    pub(crate) fn nanos(&self) -> f64 {
        self.time.as_secs_f64() * 1e9
    }

    /// Fails if `work` is estimated to need more memory or more time than is allowed.
    pub(crate) fn admit(&self, work: Work) -> Result<(), SolveError> {
        let bytes = self.held + work.bytes;
        if bytes > self.memory as f64 {
            return Err(self.out_of_memory(&BigUint::from(bytes as u128)));
        }
        if work.nanos > self.nanos() {
            return Err(self.out_of_time(work.nanos));
        }
        Ok(())
    }

    pub(crate) fn out_of_memory(&self, needed: &BigUint) -> SolveError {
        SolveError::Memory { needed: Count(needed.clone()), limit: self.memory }
    }

    /// Refuses work that a method cannot take on, as too long or, if the budget is longer still, as out of reach.
    pub(crate) fn decline(&self, nanos: f64, task: &'static str) -> SolveError {
        let has_no_limit = self.time >= clock::CENTURY;
        if nanos > self.nanos() && !has_no_limit { self.out_of_time(nanos) } else { SolveError::OutOfReach(task) }
    }

    /// Admits the memory of some preparation. A little is always allowed, as it is too little to matter.
    pub(crate) fn admit_preparation(&self, bytes: f64) -> Result<(), SolveError> {
        if self.held + bytes <= self.thresholds.free_bytes as f64 { Ok(()) } else { self.admit(Work::memory(bytes)) }
    }

    /// Admits the planning of a method, which is lost if another is then chosen.
    pub(crate) fn admit_planning(&self, work: Work) -> Result<(), SolveError> {
        self.admit_preparation(work.bytes)?;
        if work.nanos <= self.thresholds.free_nanos { Ok(()) } else { self.admit(Work::time(work.nanos)) }
    }

    pub(crate) fn out_of_time(&self, nanos: f64) -> SolveError {
        SolveError::Time { estimate: Estimate(nanos / 1e9), limit: self.time }
    }

    /// `len` items, or an error where the system has less memory than the budget promises.
    pub(crate) fn allocate<T>(&self, len: u64, mut item: impl FnMut() -> T) -> Result<Vec<T>, SolveError> {
        let bytes = len as f64 * size_of::<T>() as f64;
        self.admit(Work::memory(bytes))?;
        let refused = || SolveError::Allocation(bytes as u64);
        let len = usize::try_from(len).map_err(|_| refused())?;
        let mut items = Vec::new();
        items.try_reserve_exact(len).map_err(|_| refused())?;
        // Filling gigabytes takes seconds, so it is done in steps that can be cancelled.
        while items.len() < len {
            self.monitor.check()?;
            items.resize_with(len.min(items.len().saturating_add(1 << 24)), &mut item);
        }
        Ok(items)
    }

    /// The same, but with this time if it has no limit.
    pub(crate) fn or_limited_to(&self, time: Duration) -> Self {
        Self { time: if self.time < clock::CENTURY { self.time } else { time }, ..self.clone() }
    }

    /// The budget for work that is done while so many more bytes are in use.
    pub(crate) fn holding(&self, bytes: f64) -> Self {
        Self { held: self.held + bytes, ..self.clone() }
    }

    /// The bytes that a search of unknown size may fill.
    pub(crate) fn room(&self) -> usize {
        usize::try_from(self.memory.max(self.thresholds.free_bytes))
            .unwrap_or(usize::MAX)
            .saturating_sub(self.held as usize)
    }

    /// The budget for one of `parts` equal pieces of work.
    pub(crate) fn share(&self, parts: usize) -> Self {
        Self { time: self.time / u32::try_from(parts.max(1)).unwrap_or(u32::MAX), ..self.clone() }
    }

    /// The same with its clock running. If it is already, the work shares the time of the call that started it.
    pub(crate) fn timed(&self) -> Self {
        let mut timed = self.clone();
        timed.monitor.clock.get_or_insert_with(|| Arc::new(clock::Clock::new(self.time)));
        timed
    }

    /// The same with a clock of its own, which runs out after `time` at the latest.
    pub(crate) fn timed_within(&self, time: Duration) -> Self {
        let mut timed = self.clone();
        timed.monitor.clock = Some(Arc::new(clock::Clock::new(time.min(self.deadline().left()))));
        timed
    }

    /// The same for work that comes on top of other work, so that no estimate can excuse it.
    pub(crate) fn strict(&self) -> Self {
        let mut strict = self.timed();
        strict.monitor.is_strict = true;
        strict
    }

    /// Gives back the time of the work that estimates have admitted so far, so that a slow machine has as much left.
    pub(crate) fn refund_admitted_work(&self) {
        self.monitor.clock.iter().for_each(|clock| clock.refund());
    }

    /// Gives the whole time again, to the next of several results.
    pub(crate) fn restart_clock(&self) {
        self.monitor.clock.iter().for_each(|clock| clock.restart());
    }

    /// The moment at which this budget's time runs out: by its clock, or else counted from now.
    pub(crate) fn deadline(&self) -> Deadline<'_> {
        Deadline::after(self.time, &self.monitor)
    }
}

/// The time and memory that something is estimated to take. Times are those of the two-core machine in
/// `docs/performance.md`, so that the same work is attempted everywhere.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub nanos: f64,
    pub bytes: f64,
}

impl Work {
    pub const fn time(nanos: f64) -> Self {
        Self { nanos, bytes: 0.0 }
    }

    pub const fn memory(bytes: f64) -> Self {
        Self { nanos: 0.0, bytes }
    }

    /// This work and then `next`, which can use the same memory again.
    pub fn then(self, next: Self) -> Self {
        Self { nanos: self.nanos + next.nanos, bytes: self.bytes.max(next.bytes) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_of_its_own_can_only_take_time_away() {
        let hours = |count: u64| Duration::from_secs(3600 * count);
        let budget = Budget { time: hours(10), ..Budget::default() }.timed();
        assert!(budget.timed_within(hours(1)).deadline().left() <= hours(1));
        assert!(budget.deadline().left() > hours(9));
        assert!(budget.timed_within(hours(1)).timed_within(hours(5)).deadline().left() <= hours(1));
    }
}
