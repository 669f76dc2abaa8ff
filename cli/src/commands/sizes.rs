//! `solve --sizes`: one position on each of many boards.

use std::io::Write;

use flipwise_engine::{Budget, Size, Solver};
use flipwise_report::records::{SizedRecord, SolveRecord};
use flipwise_report::solving::{Solved, Solving};
use flipwise_report::source::Source;

use super::solve::{deal, open_output};
use crate::arguments::{Format, Solve};
use crate::effort::with_progress;
use crate::failure::{self, Failure, Flags, Result, Status};
use crate::render::csv::Sheet;
use crate::render::json;
use crate::render::text::Text;
use crate::rules;

pub fn run(options: &Solve, budget: &Budget) -> Result<Status> {
    let format = options.destination.format(&[Format::Text, Format::Json, Format::Csv])?;
    let (Some(rule), None, false) = (&options.rule, &options.database, options.batch) else {
        return Err(
            Failure::new("--sizes solves one position of one rule").with_help("leave out --batch and --database")
        );
    };
    if options.input.position.is_none() && !options.random {
        return Err(
            Failure::new("--sizes needs a position that fits every board").with_help("give `on`, `off` or --random")
        );
    }
    let (sizes, mut output) = (options.sizes.all()?, open_output(options)?);
    let source = rules::load(rule, &options.overrides)?;
    if let Some(reason) = source.fixed_size() {
        return Err(Failure::new(reason).with_help("leave out --sizes").about(&source.origin));
    }
    let (request, seed) = (options.request(), options.random.then(|| options.dealing.seed()));
    let has_costs = source.puzzle_of_size(sizes[0]).is_ok_and(|puzzle| puzzle.has_costs());
    if format == Format::Csv {
        Sheet::start(&mut output, &options.destination)?.solve_header(&request, has_costs)?;
    }
    if let Some(seed) = seed.filter(|_| format != Format::Json) {
        failure::note(format!("Seed {seed}."));
    }

    let (mut status, mut has_results, has_colour) = (Status::Done, false, output.has_colour());
    for size in sizes {
        let solver = solver_for(&source, size, options, budget);
        let outcome = solver
            .as_ref()
            .map_err(Failure::clone)
            .and_then(|solver| with_progress(&budget.monitor, |_| solve(solver, options, seed)));
        let item = Solving { label: Some(size.to_string()), line: None, seed, par: None, moves: None, outcome };
        (status, has_results) = (status.max(item.verdict().into()), has_results || item.outcome.is_ok());
        if let Err(failure) = &item.outcome {
            failure::report(&failure.clone().about(size));
        }
        let mut text = Text::new(&mut output, has_colour);
        match format {
            Format::Json => json::line(&mut output, SizedRecord::new(size, SolveRecord::new(&item, &Flags)))?,
            Format::Csv => Sheet::new(&mut output).solving(&item, &request, has_costs)?,
            _ if item.outcome.is_err() => {}
            _ if options.steps || options.grid || options.closest || options.dead_ends => {
                text.solving(&item, options.grid).and_then(|()| text.gap())?
            }
            _ => text.length_alone(&item)?,
        }
        output.flush()?;
    }
    output.finish_if(has_results)?;
    Ok(status)
}

fn solver_for(source: &Source, size: Size, options: &Solve, budget: &Budget) -> Result<Solver> {
    rules::solver(&source.puzzle_of_size(size)?, budget, options.method.in_engine(), None)
}

fn solve<'a>(solver: &'a Solver, options: &Solve, seed: Option<u64>) -> Result<Solved<'a>> {
    let position = match (seed, &options.input.position) {
        (Some(seed), _) => deal(solver, options.dealing.pool()?, seed)?,
        (None, text) => solver.puzzle().parse_position(text.as_deref().unwrap_or_default())?,
    };
    options.request().solve(solver, position)
}
