//! Each call, from its arguments to its record.

use flipwise_engine::{Answer, Method, Monitor, Position, Puzzle, Solver};
use serde::Serialize;
use serde_json::Value;

use super::options::{Analyze, Apply, Draw, Generate, OnePosition, Solve, parse};
use super::{Keywords, OpenPuzzle};
use crate::analysing::{Analysing, AnalyzeRequest};
use crate::drawing::Drawing;
use crate::exporting::Matrix;
use crate::failure::{Failure, Result};
use crate::records::{AnalysisRecord, ApplyRecord, DealRecord, HintRecord, SolveRecord};
use crate::solving::{self, Solving};
use crate::{dealing, typed_moves, words};

fn text(record: impl Serialize) -> String {
    serde_json::to_string(&record).expect("a record is plain data")
}

impl OpenPuzzle {
    /// Makes the call of this name. `monitor` can cancel it, and no other.
    pub fn call(&self, name: &str, arguments: &str, monitor: &Monitor) -> Result<String> {
        let own = || self.own.clone().map(|solver| solver.watched_by(monitor));
        match name {
            "solve" => self.solve(&parse(arguments)?, monitor),
            "hint" => self.hint(&parse(arguments)?, monitor),
            "apply" => self.apply(&parse(arguments)?),
            "rows" => self.rows(&parse(arguments)?),
            "draw" => self.draw(&parse(arguments)?, monitor),
            "analyze" => self.analyze(&parse(arguments)?, monitor),
            "generate" => generate(&own()?, &parse(arguments)?),
            "matrix" => Ok(text(Matrix::of_effects(own()?.puzzle())?.record()?)),
            "quiet_patterns" => Ok(text(Matrix::of_quiet_patterns(&own()?)?.record()?)),
            "invariants" => Ok(text(Matrix::of_invariants(&own()?)?.record()?)),
            "name" => Ok(text(self.read_by.name())),
            "file" => Ok(text(self.file())),
            "cells" => own().map(|own| text(words::cell_names(own.puzzle(), 0..own.puzzle().board().cell_count()))),
            "moves" => own().map(|own| {
                text(Vec::from_iter((0..own.puzzle().move_count()).map(|index| own.puzzle().move_name(index))))
            }),
            _ => Err(Failure::new(format!("there is no call `{name}`"))),
        }
    }

    /// A rule that was read from a file, in a form that needs none.
    fn file(&self) -> Option<String> {
        let (asked, whole) = (self.source.request(), self.source.self_contained(self.read_by.name()));
        (whole != *asked).then(|| whole.toml.or(whole.rule))?
    }

    fn solve(&self, options: &Solve, monitor: &Monitor) -> Result<String> {
        let (solver, position) = self.read(&options.position)?;
        let solver = solver.watched_by(monitor);
        Ok(text(SolveRecord::new(&Solving::of(options.request()?.solve(&solver, position)?), &Keywords)))
    }

    /// It is null where the position is won, or has no solution.
    fn hint(&self, options: &OnePosition, monitor: &Monitor) -> Result<String> {
        let (solver, position) = self.read(&options.position)?;
        let answer = solver.watched_by(monitor).solve(&position)?;
        Ok(text(HintRecord::new(solver.puzzle(), &answer)))
    }

    fn apply(&self, options: &Apply) -> Result<String> {
        let (solver, start) = self.read(&options.position)?;
        let puzzle = solver.puzzle();
        let moves = typed_moves::read(puzzle, options.typed()?.split_whitespace())?;
        let end = solving::after(puzzle, &start, &moves)?;
        let steps = options.steps.then(|| solving::steps(puzzle, &start, &moves)).transpose()?;
        Ok(text(ApplyRecord::new(puzzle, &end, steps.as_deref())))
    }

    fn rows(&self, options: &OnePosition) -> Result<String> {
        let (solver, position) = self.read(&options.position)?;
        Ok(text(rows(solver.puzzle(), &position)))
    }

    fn draw(&self, options: &Draw, monitor: &Monitor) -> Result<String> {
        let (solver, position) = match (&options.position, &self.source.own_states) {
            (Value::Null, None) => (self.own.clone()?, a_goal(&self.read_by)),
            (given, _) => self.read(given)?,
        };
        let puzzle = solver.puzzle();
        let (drawing, captions) = match &options.moves {
            Some(names) => {
                let moves = typed_moves::read(puzzle, names.iter().map(String::as_str))?;
                let solution =
                    puzzle.solution(&position, &moves).ok_or_else(|| Failure::new("those moves do not win"))?;
                let answer = match options.lower_bound.filter(|&bound| bound < solution.cost()) {
                    Some(lower_bound) => Answer::BestFound { solution, lower_bound },
                    None => Answer::Shortest(solution),
                };
                Drawing::of_answer(puzzle, &position, &answer)?
            }
            None if options.answer => {
                Drawing::of_answer(puzzle, &position, &solver.watched_by(monitor).solve(&position)?)?
            }
            None => (Drawing::of_position(puzzle, &position), Vec::new()),
        };
        Ok(text(drawing.alone(&words::title(puzzle), &captions).among_others().to_string()))
    }

    fn analyze(&self, options: &Analyze, monitor: &Monitor) -> Result<String> {
        let (puzzle, mut budget) = (self.own.clone()?.puzzle().clone(), self.budget.clone());
        (budget.time, budget.monitor) = (self.time_to_analyse, monitor.clone());
        let request = AnalyzeRequest {
            outline_only: options.distances == Some(false),
            dead_ends: options.dead_ends,
            store: None,
        };
        let file = self.source.origin.clone();
        let done =
            request.analyze(&Solver::with(&puzzle, budget, Method::Auto)).map_err(|failure| failure.about(&file))?;
        let item = Analysing { file, size: None, puzzle: Some(puzzle), outcome: Ok(done), time: Default::default() };
        Ok(text(AnalysisRecord::new(&item, &Keywords)))
    }
}

fn generate(solver: &Solver, options: &Generate) -> Result<String> {
    let (pack, seed) = (options.pack()?, options.seed()?);
    let deal = solver.deal_pack(&pack, options.count.unwrap_or(1), seed)?;
    // A rule that is too large to solve can still be dealt.
    let (can_solve, dead_ends) =
        (solver.prepare_sparingly().is_ok(), dealing::dead_ends(&pack, options.order, options.dead_ends));
    let mut levels = dealing::levels(solver, &deal.positions, can_solve, dead_ends)?;
    if let Some(order) = options.order {
        order.sort(&mut levels, |level| level.risk.as_ref());
    }
    // A million levels take a while to write out.
    let mut records = Vec::new();
    for level in &levels {
        solver.budget().monitor.check()?;
        records.push(text(DealRecord::new(solver.puzzle(), level, seed)));
    }
    Ok(format!("[{}]", records.join(",")))
}

#[expect(deprecated, reason = "one example of a goal is all that is drawn")]
fn a_goal(puzzle: &Puzzle) -> Position {
    puzzle.goals().next().expect("a rule has a goal")
}

/// Each cell as the number that is read as its state, with null for a hole. That is its symbol, if symbols are numbers.
fn rows(puzzle: &Puzzle, position: &Position) -> Vec<Vec<Value>> {
    let symbols = Vec::from_iter((0..puzzle.states()).map(|state| puzzle.symbol(state as u8)));
    let has_numbers = symbols.iter().any(|symbol| symbol.parse::<i64>().is_ok());
    let written = |state: u8| match symbols[usize::from(state)] {
        symbol if has_numbers => {
            symbol.parse::<i64>().ok().filter(|number| number.to_string() == symbol).map_or(symbol.into(), Value::from)
        }
        _ => state.into(),
    };
    let row = |row: usize| {
        puzzle.board().row(row).map(|cell| cell.map_or(Value::Null, |cell| written(position.get(cell)))).collect()
    };
    (0..puzzle.board().size().rows).map(row).collect()
}
