//! `solve`, for one position.

use std::io::Write;
use std::path::PathBuf;

use flipwise_engine::{Answer, Budget, Pool, Position, Solver};
use flipwise_report::drawing::Drawing;
use flipwise_report::marks::Marks;
use flipwise_report::proofs;
use flipwise_report::records::SolveRecord;
use flipwise_report::session::DealRequest;
use flipwise_report::solving::{SolveRequest, Solved, Solving};
use flipwise_report::words;

use crate::arguments::{Dealing, Format, Method, Solve};
use crate::effort::with_progress;
use crate::failure::{Failure, Flags, Result, Status, note};
use crate::output::Output;
use crate::pictures::Pictured;
use crate::positions;
use crate::render::csv::Sheet;
use crate::render::text::Text;
use crate::render::{image, json};
use crate::{rules, signals};

/// Opens the output, and refuses the options that cannot go together.
pub(super) fn open_output(options: &Solve) -> Result<Output> {
    if !options.random && options.dealing != Dealing::default() {
        let failure = Failure::new("--any, --moves, --unique and --seed are for a dealt position");
        return Err(failure.with_help("add --random"));
    }
    if options.method == Method::None {
        return Err(Failure::new("--method none is for `analyze`").with_help("leave out --method"));
    }
    // Where standard input is a file, this name leads to it.
    let stdin = (options.input.position.is_none() && !options.random).then(|| PathBuf::from("/dev/stdin"));
    let inputs = [options.rule.as_ref(), options.input.file.as_ref(), options.database.as_ref(), stdin.as_ref()];
    Output::open(options.destination.output.as_deref(), inputs.into_iter().flatten().map(AsRef::as_ref))
}

pub fn run(options: &Solve, budget: &Budget) -> Result<Status> {
    let format = options.destination.format(&[Format::Text, Format::Json, Format::Csv, Format::Svg, Format::Png])?;
    let mut output = open_output(options)?;
    image::check_destination(format, &output)?;
    let rule = options.rule.as_deref().expect("only a batch may go without a rule");
    let source = rules::load(rule, &options.overrides)?;
    let mut given = (!options.random).then(|| options.input.one(&source, budget)).transpose()?;
    let pictured = given.as_mut().and_then(|given| given.pictured.take());
    let puzzle = positions::puzzle_for(given.as_ref(), &source)?;
    let solver = rules::solver(&puzzle, budget, options.method.in_engine(), options.database.as_deref())?;

    let seed = options.random.then(|| options.dealing.seed());
    let label = given.as_ref().and_then(|given| given.label.clone());
    let request = SolveRequest { slips: format == Format::Text, ..options.request() };
    signals::hurry_first(&budget.monitor);
    let solved = with_progress(&budget.monitor, |_| {
        let position = match given {
            Some(given) => given.position,
            None => deal(&solver, options.dealing.pool()?, seed.unwrap_or_default())?,
        };
        request.solve(&solver, position)
    })?;
    let was_interrupted = signals::was_hurried();
    // These formats have no place for the seed, or for what is missing.
    if matches!(format, Format::Csv | Format::Svg | Format::Png) {
        if let Some(seed) = seed {
            note(format!("Seed {seed}."));
        }
        for omission in &solved.omissions {
            note(omission.sentence(&Flags));
        }
    }
    match pictured.filter(|_| format == Format::Png) {
        Some(pictured) => mark(&mut output, &pictured, &solved)?,
        None if matches!(format, Format::Svg | Format::Png) => draw(&mut output, format, &solved, label.as_deref())?,
        None => {}
    }

    let item = Solving { label, seed, ..Solving::of(solved) };
    let has_colour = output.has_colour();
    match format {
        Format::Json => json::line(&mut output, SolveRecord::new(&item, &Flags))?,
        Format::Csv => {
            let mut sheet = Sheet::start(&mut output, &options.destination)?;
            sheet.solve_header(&request, puzzle.has_costs())?;
            sheet.solving(&item, &request, puzzle.has_costs())?;
        }
        Format::Text => Text::new(&mut output, has_colour).solving(&item, options.grid)?,
        _ => {}
    }
    output.finish()?;
    Ok(if was_interrupted { Status::Interrupted } else { item.verdict().into() })
}

pub(super) fn deal(solver: &Solver, pool: Pool, seed: u64) -> Result<Position> {
    // A rule that cannot be solved is refused before it is dealt.
    if solver.puzzle().is_ordered() {
        solver.prepare_sparingly()?;
    }
    let dealt = DealRequest { pool, seed }.deal(solver)?;
    if !dealt.is_uniform {
        note(words::NOT_UNIFORM);
    }
    Ok(dealt.position)
}

/// Draws the presses or the proof.
fn draw(output: &mut impl Write, format: Format, solved: &Solved, label: Option<&str>) -> Result<()> {
    let drawn = Drawing::of_answer(solved.puzzle, &solved.position, &solved.answer);
    let (drawing, captions) = drawn.map_err(|failure| failure.with_help("use --format text"))?;
    if drawing.is_wordless() {
        note(captions.join(" "));
    }
    let title = label.map_or_else(|| words::title(solved.puzzle), String::from);
    image::write(output, format, &drawing.alone(&title, &captions))
}

/// Draws the presses or the proof on the player's own picture, which has no room for words.
fn mark(output: &mut impl Write, pictured: &Pictured, Solved { puzzle, position, answer, .. }: &Solved) -> Result<()> {
    let (marks, caption) = match answer {
        Answer::Impossible(proof) => {
            let part = proofs::parts(puzzle, position, proof).swap_remove(0);
            (part.marks(), part.words)
        }
        Answer::Shortest(solution) | Answer::BestFound { solution, .. } => {
            (Marks::of_solution(puzzle, position, solution), words::instructions(puzzle, solution))
        }
    };
    note(format!("{}. {caption}", words::verdict(puzzle, answer)));
    let (pixels, centres, pitch) = pictured.canvas();
    let size = [pixels.width(), pixels.height()].map(|side| side as f32);
    image::write_over(output, pixels, &Drawing::overlay(puzzle, &marks, &centres, pitch, size))
}
