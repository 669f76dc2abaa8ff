//! `analyze`: many rules at once, reported in the order given.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use flipwise_engine::{Budget, Puzzle, Size, Solver};
use flipwise_report::analysing::{Analysed, Analysing, AnalyzeRequest};
use flipwise_report::failure::Cause;
use flipwise_report::html;
use flipwise_report::markdown;
use flipwise_report::records::AnalysisRecord;
use flipwise_report::source::Source;

use crate::arguments::{Analyze, Format, Method};
use crate::effort::with_progress;
use crate::failure::{self, Failure, Flags, Result, Status, note};
use crate::output::Output;
use crate::render::csv::Sheet;
use crate::render::json;
use crate::render::text::Text;
use crate::rules;
use crate::signals;

const MOST_SIZES: usize = 10_000;

/// How long Ctrl-C may go unnoticed.
const INTERRUPT_LATENCY: Duration = Duration::from_millis(50);

struct Job<'a> {
    file: &'a str,
    source: &'a Result<Source>,
    size: Option<Size>,
}

pub fn run(options: &Analyze, budget: &Budget) -> Result<Status> {
    let format =
        options.destination.format(&[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Html])?;
    let sizes = sizes(options)?;
    let sources = rules::load_all(&options.rules, &options.overrides);
    let output = Output::open(options.destination.output.as_deref(), sources.iter().map(|(file, _)| Path::new(file)))?;
    let jobs: Vec<Job> = sources.iter().flat_map(|(file, source)| jobs(file, source, &sizes)).collect();
    let mut report = Report {
        options,
        format,
        output,
        is_batch: jobs.len() > 1,
        items: Vec::new(),
        has_results: false,
        finished: 0,
        status: Status::Done,
    };
    report.begin()?;

    signals::cancel_first(&budget.monitor);
    with_progress(&budget.monitor, |bar| {
        in_order(&jobs, options.method, budget, |event| match event {
            Event::Finished(item) => {
                bar.set_message(format!("{} of {} done", report.finished + 1, jobs.len()));
                bar.suspend(|| report.add(*item))
            }
            Event::Interrupted => {
                bar.finish_and_clear();
                let finished = report.finished;
                if let Err(failure) = report.end() {
                    failure::report(&failure);
                }
                note(format!("Interrupted: {finished} of {} were finished.", jobs.len()));
                // Work that has not yet noticed is not waited for.
                signals::end_as_interrupted()
            }
        })
    })?;
    report.end()?;
    Ok(report.status)
}

enum Event {
    Finished(Box<Analysing>),
    /// The user has pressed Ctrl-C, and every finished job has been handed over.
    Interrupted,
}

fn sizes(options: &Analyze) -> Result<Vec<Size>> {
    let Some(sides) = &options.sizes else { return Ok(Vec::new()) };
    let widths = |rows: usize| rows..=if options.rectangles { *sides.end() } else { rows };
    let sizes = sides.clone().flat_map(|rows| widths(rows).map(move |columns| Size { rows, columns }));
    let sizes: Vec<Size> = sizes.take(MOST_SIZES + 1).collect();
    if sizes.len() > MOST_SIZES {
        return Err(Failure::new(format!("too many sizes: the limit is {MOST_SIZES}")).with_help("narrow --sizes"));
    }
    Ok(sizes)
}

fn jobs<'a>(file: &'a str, source: &'a Result<Source>, sizes: &[Size]) -> Vec<Job<'a>> {
    if let Ok(rule) = source
        && !sizes.is_empty()
    {
        match rule.fixed_size() {
            None => return sizes.iter().map(|&size| Job { file, source, size: Some(size) }).collect(),
            Some(reason) => note(format!("note: {file} is analysed once: {reason}")),
        }
    }
    vec![Job { file, source, size: None }]
}

/// Runs a job on each thread, and hands over the results in the jobs' order.
fn in_order(jobs: &[Job], method: Method, budget: &Budget, mut deliver: impl FnMut(Event) -> Result<()>) -> Result<()> {
    let worker = Worker { method, budget, memory: RwLock::new(()) };
    let (taken, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        // These are not `rayon` tasks, because one that waits for memory must not hold up the pool.
        for _ in 0..rayon::current_num_threads().min(jobs.len()) {
            let (sender, taken, worker) = (sender.clone(), &taken, &worker);
            std::thread::Builder::new().spawn_scoped(scope, move || {
                loop {
                    let at = taken.fetch_add(1, Relaxed);
                    let Some(job) = jobs.get(at) else { break };
                    if sender.send((at, worker.run(job))).is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        // Results that are ready before their turn.
        let mut early = BTreeMap::new();
        let mut next = 0;
        while next < jobs.len() {
            match receiver.recv_timeout(INTERRUPT_LATENCY) {
                Ok((at, item)) => drop(early.insert(at, item)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::new("a thread of the analysis has failed")),
            }
            if budget.monitor.check().is_err() {
                early.extend(receiver.try_iter());
                early
                    .retain(|_, item| !item.outcome.as_ref().is_err_and(|failure| failure.cause() == Cause::Cancelled));
                for item in early.into_values() {
                    deliver(Event::Finished(Box::new(item)))?;
                }
                return deliver(Event::Interrupted);
            }
            while let Some(item) = early.remove(&next) {
                deliver(Event::Finished(Box::new(item))).inspect_err(|_| budget.monitor.cancel())?;
                next += 1;
            }
        }
        Ok(())
    })
}

struct Worker<'a> {
    method: Method,
    budget: &'a Budget,
    /// A job that needs more than its share of the memory takes this alone.
    memory: RwLock<()>,
}

impl Worker<'_> {
    fn run(&self, job: &Job) -> Analysing {
        let puzzle = self.compile(job);
        let outcome = match &puzzle {
            Ok(puzzle) => self.analyse(puzzle).map_err(|failure| failure.about(job.file)),
            Err(failure) => Err(failure.clone()),
        };
        Analysing { file: job.file.into(), size: job.size, puzzle: puzzle.ok(), outcome }
    }

    fn compile(&self, job: &Job) -> Result<Puzzle> {
        self.budget.monitor.check()?;
        let source = job.source.as_ref().map_err(Failure::clone)?;
        match job.size {
            Some(size) => source.puzzle_of_size(size),
            None => source.puzzle(),
        }
    }

    fn analyse(&self, puzzle: &Puzzle) -> Result<Analysed> {
        let solver = Solver::with(puzzle, self.budget.clone(), self.method.in_engine());
        let request = AnalyzeRequest { outline_only: self.method == Method::None };
        let share = self.budget.memory / rayon::current_num_threads() as u64;
        let is_heavy = !request.outline_only && solver.analysis_memory()? > share;
        let _turn = (is_heavy.then(|| self.memory.write()), (!is_heavy).then(|| self.memory.read()));
        let analysed = request.analyze(&solver);
        // The solver's memory must be free before the next job takes its turn.
        drop(solver);
        analysed
    }
}

struct Report<'a> {
    options: &'a Analyze,
    format: Format,
    output: Output,
    is_batch: bool,
    /// Kept only for the formats that sum up at the end.
    items: Vec<Analysing>,
    has_results: bool,
    finished: usize,
    status: Status,
}

impl Report<'_> {
    fn text(&mut self) -> Text<&mut Output> {
        let has_colour = self.output.has_colour();
        Text::new(&mut self.output, has_colour)
    }

    fn begin(&mut self) -> Result<()> {
        if self.format == Format::Csv {
            Sheet::start(&mut self.output, &self.options.destination)?.analyze_header()?;
        }
        Ok(())
    }

    fn add(&mut self, item: Analysing) -> Result<()> {
        self.finished += 1;
        self.has_results |= item.outcome.is_ok();
        if let Err(failure) = &item.outcome {
            self.status = self.status.max(failure::report(failure));
        }
        match self.format {
            Format::Json => json::line(&mut self.output, AnalysisRecord::new(&item, &Flags))?,
            Format::Csv => {
                Sheet::new(&mut self.output).analysing(&item)?;
            }
            Format::Text if !self.options.summary && (self.is_batch || item.outcome.is_ok()) => {
                self.text().analysing(&item)?;
                if self.is_batch {
                    self.text().gap()?;
                }
            }
            _ => {}
        }
        if !matches!(self.format, Format::Json | Format::Csv) {
            self.items.push(item);
        }
        Ok(self.output.flush()?)
    }

    fn end(&mut self) -> Result<()> {
        let items = std::mem::take(&mut self.items);
        match self.format {
            _ if items.is_empty() => {}
            Format::Html => html::report(&mut self.output, &items, &Flags)?,
            Format::Markdown => markdown::report(&mut self.output, &items, !self.options.summary, &Flags)?,
            Format::Text if self.is_batch || self.options.summary => self.text().summary(&items)?,
            _ => {}
        }
        self.output.finish_if(self.has_results)
    }
}
