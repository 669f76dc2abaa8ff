//! Runs a job on each thread, and hands over the results in the jobs' order.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, RwLock};
use std::time::{Duration, Instant};

use flipwise_engine::{Budget, Puzzle, Solver};
use flipwise_report::analysing::{Analysed, Analysing, AnalyzeRequest};
use flipwise_report::columns::Column;
use flipwise_report::failure::Cause;
use flipwise_report::request::RuleRequest;

use super::folder::WorkFolder;
use super::jobs::{Job, Jobs};
use crate::arguments::{Analyze, Method};
use crate::failure::{Failure, Result, note};

/// How long Ctrl-C may go unnoticed.
const INTERRUPT_LATENCY: Duration = Duration::from_millis(50);

/// The workers wait while so many results have not been taken, as when the reader of a pipe is slow.
const MOST_WAITING: usize = 256;

pub enum Event {
    Finished(Box<Analysing>),
    /// No more results are ready for now.
    Paused,
    /// The user has pressed Ctrl-C, and every finished job has been handed over.
    Interrupted,
}

pub fn in_order(jobs: Jobs, worker: &Worker, mut deliver: impl FnMut(Event) -> Result<()>) -> Result<()> {
    let (threads, monitor) =
        (rayon::current_num_threads().min(jobs.count.unwrap_or(usize::MAX)), &worker.budget.monitor);
    let numbered = Mutex::new(jobs.all.enumerate());
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
        let mut handles = Vec::new();
        // These are not `rayon` tasks, because one that waits for memory must not hold up the pool.
        for _ in 0..threads {
            let (sender, numbered) = (sender.clone(), &numbered);
            handles.push(std::thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((at, job)) = numbered.lock().ok().and_then(|mut jobs| jobs.next()) {
                    if sender.send((at, worker.run(&job))).is_err() {
                        break;
                    }
                }
            })?);
        }
        drop(sender);
        // Results that are ready before their turn.
        let (mut early, mut next, mut is_over) = (BTreeMap::new(), 0, false);
        while !is_over {
            match receiver.recv_timeout(INTERRUPT_LATENCY) {
                Ok((at, item)) => drop(early.insert(at, item)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => is_over = true,
            }
            early.extend(receiver.try_iter().take(MOST_WAITING));
            if monitor.check().is_err() {
                early
                    .retain(|_, item| !item.outcome.as_ref().is_err_and(|failure| failure.cause() == Cause::Cancelled));
                for item in early.into_values() {
                    deliver(Event::Finished(Box::new(item)))?;
                }
                return deliver(Event::Interrupted);
            }
            while let Some(item) = early.remove(&next) {
                deliver(Event::Finished(Box::new(item))).inspect_err(|_| monitor.cancel())?;
                next += 1;
            }
            deliver(Event::Paused).inspect_err(|_| monitor.cancel())?;
        }
        let has_failed = handles.into_iter().any(|handle| handle.join().is_err());
        if has_failed { Err(Failure::new("a thread of the analysis has failed")) } else { Ok(()) }
    })
}

pub struct Worker<'a> {
    options: &'a Analyze,
    overrides: RuleRequest,
    budget: &'a Budget,
    folder: Option<&'a WorkFolder>,
    /// A job that needs more than its share of the memory takes this alone.
    memory: RwLock<()>,
}

impl<'a> Worker<'a> {
    pub fn new(options: &'a Analyze, budget: &'a Budget, folder: Option<&'a WorkFolder>) -> Self {
        Self { options, overrides: options.overrides.request(), budget, folder, memory: RwLock::new(()) }
    }

    fn run(&self, job: &Job) -> Analysing {
        let puzzle = self.budget.monitor.check().map_err(Failure::from).and_then(|()| job.puzzle(&self.overrides));
        let mut time = Duration::ZERO;
        let outcome = match &puzzle {
            Ok(puzzle) => self.analyse(puzzle, &mut time).map_err(|failure| failure.about(&job.file)),
            Err(failure) => Err(failure.clone()),
        };
        Analysing { file: job.file.to_string(), size: job.size, puzzle: puzzle.ok(), outcome, time }
    }

    fn analyse(&self, puzzle: &Puzzle, time: &mut Duration) -> Result<Analysed> {
        let planning = Instant::now();
        let Analyze { method, columns, .. } = self.options;
        let solver = Solver::with(puzzle, self.budget.clone(), method.in_engine());
        let needs_count = columns.is_empty() || columns.iter().any(|column: &Column| column.needs_count(puzzle));
        let dead_ends = self.options.dead_ends || columns.contains(&Column::RISKY_POSITIONS);
        let mut request =
            AnalyzeRequest { outline_only: *method == Method::None || !needs_count, dead_ends, store: None };
        match self.folder {
            Some(folder) if solver.counts_in_pieces() => request.store = Some(folder),
            Some(_) => note(format!("note: {} is counted in one whole table, so no pieces are saved", puzzle.name())),
            None => {}
        }
        let share = self.budget.memory / rayon::current_num_threads() as u64;
        // Counts in pieces take turns too, so that each has a time left of its own.
        let is_heavy = (!request.outline_only && (request.store.is_some() || solver.analysis_memory()? > share))
            || (dead_ends && puzzle.is_ordered() && !solver.has_quick_risks());
        *time = planning.elapsed();
        let _turn = (is_heavy.then(|| self.memory.write()), (!is_heavy).then(|| self.memory.read()));
        let counting = Instant::now();
        let analysed = request.analyze(&solver);
        *time += counting.elapsed();
        // The solver's memory must be free before the next job takes its turn.
        drop(solver);
        analysed
    }
}
