//! `solve --batch`: one thread reads, all threads solve, and results come out in the order of the input.

mod queue;
mod render;
mod sink;
mod totals;

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use flipwise_engine::{Budget, Entry, Puzzle, Solver};
use flipwise_report::pack::Shelf;
use flipwise_report::records::BoardRecord;
use flipwise_report::risks::DeadEnds;
use flipwise_report::solving::{SolveRequest, Solving};
use flipwise_report::source::Shape;
use rayon::prelude::*;

use super::solve::open_output;
use crate::arguments::{Format, Solve};
use crate::effort::with_progress;
use crate::failure::{Failure, Result, Status, note};
use crate::render::csv::Sheet;
use crate::rules;
use queue::Queue;
use render::{Piece, Renderer};
use sink::Sink;

/// Solvers for more shapes than this are not kept.
const MOST_SHAPES: usize = 64;

/// A stream does not say how many levels it has, so its rules are weighed as for so many.
const USUAL_LEVELS: usize = 1000;

pub fn run(options: &Solve, budget: &Budget) -> Result<Status> {
    let format = options.destination.format_of_pack(options.array)?;
    let mut output = open_output(options)?;
    let shelf = rules::shelf(options.rule.as_deref(), &options.overrides, options.input.file.as_deref())?;
    let (reader, (source, puzzle)) = (options.input.levels(&shelf)?, shelf.first_to_read());
    let (mut request, has_costs) = (options.request(), puzzle.has_costs() || shelf.common().is_none());
    if options.check || options.array || format == Format::Html {
        request.dead_ends = DeadEnds::of_a_level(options.dead_ends);
    }
    let renderer = Renderer { options, request, format, has_colour: output.has_colour(), has_costs };
    let mut batch = Batch { options, request, shelf, budget, renderer, solvers: HashMap::new() };
    if !source.takes_size_from_position() {
        let shape = Shape::read_by(&puzzle);
        batch.solvers.insert(shape.clone(), Ok(batch.prepare(&shape, &puzzle)?));
    }
    if format == Format::Csv {
        Sheet::start(&mut output, &options.destination)?.solve_header(&request, has_costs)?;
    }

    let mut sink = Sink::new(output, format, options.array);
    batch.solve_all(&Queue::fed_by(reader), &mut sink)?;
    let totals = sink.finish()?;
    note(totals.sentence());
    totals.risk_sentence().into_iter().for_each(note);
    if options.check {
        note(totals.check_sentence());
    }
    Ok(totals.status())
}

struct Batch<'a> {
    options: &'a Solve,
    request: SolveRequest,
    shelf: Arc<Shelf>,
    budget: &'a Budget,
    renderer: Renderer<'a>,
    solvers: HashMap<Shape, Result<Prepared>>,
}

/// What the positions of one shape have in common.
struct Prepared {
    shape: Shape,
    solver: Solver,
    /// What their records say of their rule, if they are to be read back as a pack.
    board: Option<BoardRecord>,
}

impl Batch<'_> {
    fn prepare(&self, shape: &Shape, puzzle: &Puzzle) -> Result<Prepared> {
        let method = self.options.method.in_engine();
        let solver = rules::solver(puzzle, self.budget, method, self.options.database.as_deref())?;
        with_progress(&self.budget.monitor, |_| solver.prepare_sparingly())?;
        let stated = match (self.options.array, &shape.rule) {
            (true, _) => Some(rules::for_a_pack(&self.shelf.source(shape)?, puzzle, USUAL_LEVELS)),
            (false, Some(_)) => Some(self.shelf.source(shape)?.request().clone()),
            (false, None) => None,
        };
        Ok(Prepared { shape: shape.clone(), solver, board: stated.map(|rule| BoardRecord::new(&rule, puzzle)) })
    }

    /// Makes sure that there is a solver for each shape among `entries`.
    fn prepare_shapes(&mut self, entries: &[Entry]) {
        if self.solvers.len() > MOST_SHAPES {
            self.solvers.clear();
        }
        let mut latest: Option<Shape> = None;
        for entry in entries.iter().filter(|entry| entry.position.is_ok()) {
            if latest.as_ref().is_some_and(|shape| shape.is_that_of(entry)) {
                continue;
            }
            let shape = latest.insert(Shape::of_entry(entry));
            if !self.solvers.contains_key(shape) {
                let puzzle = self.shelf.puzzle(shape);
                self.solvers.insert(shape.clone(), puzzle.and_then(|puzzle| self.prepare(shape, &puzzle)));
            }
        }
    }

    /// Results are written while the next are worked on, unless no more input is waiting.
    fn solve_all(&mut self, queue: &Queue, sink: &mut Sink) -> Result<()> {
        let mut ready = Vec::new();
        loop {
            if queue.is_empty() {
                sink.deliver(take(&mut ready))?;
            }
            let Some(mut entries) = queue.take() else { break };
            self.prepare_shapes(&entries);
            // Searches that race the clock would take time from each other, so they take turns.
            let takes_turns = self.solvers.values().flatten().any(|prepared| prepared.solver.searches());
            let turn_len = if takes_turns { 1 } else { entries.len() };
            for turn in entries.chunks_mut(turn_len) {
                let pieces = turn.par_chunks_mut(turn_len.div_ceil(4 * rayon::current_num_threads()));
                let earlier = take(&mut ready);
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| ready = pieces.map(|entries| self.work_on(entries)).collect());
                    sink.deliver(earlier)
                })?;
            }
        }
        sink.deliver(ready)
    }

    /// An entry and its result are each over a hundred bytes, so both stay where they are.
    fn work_on(&self, entries: &mut [Entry]) -> Result<Piece> {
        let mut piece = Piece::with_room_for(entries.len());
        // Looking a solver up takes as long as solving a small position, and most neighbours have the same size.
        let mut latest: Option<(&Shape, &Result<Prepared>)> = None;
        for entry in entries {
            if !latest.is_some_and(|(shape, _)| shape.is_that_of(entry)) {
                latest = self.solvers.get_key_value(&Shape::of_entry(entry));
            }
            let prepared = latest.map(|(_, prepared)| prepared);
            let item = Solving {
                label: entry.label.take(),
                line: Some(entry.line),
                seed: None,
                par: entry.par.take(),
                moves: entry.moves.take(),
                outcome: match (&entry.position, prepared) {
                    (Ok(position), Some(Ok(prepared))) => self.request.solve(&prepared.solver, position.clone()),
                    (Ok(_), Some(Err(failure))) => Err(failure.clone()),
                    (Ok(_), None) => unreachable!("each position that was read has had its solver prepared"),
                    (Err(error), _) => Err(Failure::from(error.clone())),
                },
            };
            let prepared = prepared.and_then(|prepared| prepared.as_ref().ok()).filter(|_| item.outcome.is_ok());
            self.renderer.render(&item, prepared, &mut piece)?;
        }
        Ok(piece)
    }
}
