//! Solutions and proofs as text.

use std::io::{self, Write};

use flipwise_engine::{Answer, Closest, Position, Puzzle, Solution, Solutions, Turn};
use flipwise_report::picture::Picture;
use flipwise_report::proofs;
use flipwise_report::solving::{Solved, Solving, Step};
use flipwise_report::words::{self, counted};

use super::Text;
use crate::failure::Flags;

/// A longer solution is drawn, not listed, where its order does not matter.
const MOST_LISTED: usize = 100;

/// A larger position that the user gave is not shown back.
const MOST_ECHOED: usize = 1600;

/// The line of counts is left out where it would name more moves than this.
const MOST_COUNTED: usize = 40;

/// How the moves of a solution are shown.
#[derive(Clone, Copy, Default)]
pub struct Listing {
    /// Draw the presses even if they are few.
    as_grid: bool,
    as_runs: bool,
}

impl Listing {
    fn moves(self, puzzle: &Puzzle, solution: &Solution) -> String {
        if self.as_runs { words::runs(puzzle, solution.runs()) } else { words::move_names(puzzle, solution.moves()) }
    }
}

const UP_TO_SYMMETRY: &str = ", up to symmetry";

impl<W: Write> Text<W> {
    /// Everything about one position. With `as_grid`, the presses are drawn even if they are few.
    pub fn solving(&mut self, item: &Solving, as_grid: bool) -> io::Result<()> {
        let Ok(solved) = &item.outcome else { return self.solving_in_brief(item) };
        let puzzle = solved.puzzle;
        let label = item.label.as_ref().map(|label| format!("{label}, "));
        let seed = item.seed.map(|seed| format!(", seed {seed}"));
        self.heading(&format!("{}{}{}:", label.unwrap_or_default(), words::title(puzzle), seed.unwrap_or_default()))?;
        if item.seed.is_some() || puzzle.board().cell_count() <= MOST_ECHOED {
            self.position(puzzle, &solved.position)?;
        }
        self.gap()?;
        let style = Listing { as_grid, as_runs: solved.is_grouped };
        self.answer(puzzle, &solved.position, &solved.answer, style)?;
        if let Some(steps) = solved.steps.as_ref().filter(|steps| !steps.is_empty()) {
            self.gap()?;
            self.steps(puzzle, steps)?;
        }
        if let Some(all) = solved.solutions.as_ref().filter(|_| solved.answer.solution().is_some()) {
            self.solutions(puzzle, all, solved.is_up_to_symmetry, style)?;
        }
        if let Some(closest) = &solved.closest {
            self.closest(puzzle, closest, style)?;
        } else if !solved.repairs.is_empty() {
            self.gap()?;
            let repairs =
                Vec::from_iter(solved.repairs.iter().map(|repair| words::repair(puzzle, &solved.position, repair)));
            let which = if repairs.len() == 1 { "this" } else { "any one of these" };
            self.paragraph(&format!(
                "If there is a slip in typing, {which} would make it solvable. {}.",
                repairs.join(". ")
            ))?;
        } else if !solved.slips.is_empty() {
            self.gap()?;
            let cells = words::some_cells(puzzle, &solved.slips, "or");
            self.paragraph(&format!("Changing one cell would make it solvable: {cells}. If that is a slip in typing, --closest shows the solution."))?;
        }
        if let Some(risk) = solved.risk.as_ref().and_then(|risk| words::risk(puzzle, risk)) {
            self.gap()?;
            self.paragraph(&risk)?;
        }
        for omission in &solved.omissions {
            self.gap()?;
            self.paragraph(&omission.sentence(&Flags))?;
        }
        Ok(())
    }

    /// One line without the position or the moves, which on a large board would bury the figures.
    pub fn length_alone(&mut self, item: &Solving) -> io::Result<()> {
        let Ok(Solved { puzzle, answer, solutions, is_up_to_symmetry, omissions, .. }) = &item.outcome else {
            return Ok(());
        };
        let mut figures = match answer {
            Answer::Shortest(solution) => words::length(puzzle, solution),
            Answer::BestFound { solution, lower_bound } => {
                format!(
                    "{}, not proven {} (at least {lower_bound})",
                    words::length(puzzle, solution),
                    words::shortest(puzzle)
                )
            }
            Answer::Impossible(_) => "no solution".into(),
        };
        if let Some(all) = solutions.as_ref().filter(|_| answer.solution().is_some()) {
            let (ways, up_to) = (
                if all.count == 1.into() { "way" } else { "ways" },
                if *is_up_to_symmetry { UP_TO_SYMMETRY } else { "" },
            );
            figures += &format!(", in {} {ways}{up_to}", words::number(&all.count));
        }
        self.line(&format!("{}: {figures}", item.label.as_deref().unwrap_or_default()))?;
        omissions.iter().try_for_each(|omission| self.paragraph(&omission.sentence(&Flags)))
    }

    /// One line, for a batch.
    pub fn solving_in_brief(&mut self, item: &Solving) -> io::Result<()> {
        let label = item.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        let solved = match &item.outcome {
            Ok(solved) => solved,
            Err(failure) => {
                return self.line(&format!(
                    "{label}error at line {}: {}",
                    item.line.unwrap_or(1),
                    failure.in_words(&Flags)
                ));
            }
        };
        let list = |solution: &Solution| {
            let moves = Listing { as_grid: false, as_runs: solved.is_grouped }.moves(solved.puzzle, solution);
            format!("{}  {moves}", words::length(solved.puzzle, solution))
        };
        let answer = match &solved.answer {
            Answer::Shortest(solution) => list(solution),
            Answer::BestFound { solution, lower_bound } => {
                format!("not proven {} (at least {lower_bound})  {}", words::shortest(solved.puzzle), list(solution))
            }
            Answer::Impossible(_) => "no solution".into(),
        };
        self.line(format!("{label}{}  {answer}", solved.puzzle.format_position(&solved.position)).trim_end())
    }

    pub fn answer(&mut self, puzzle: &Puzzle, position: &Position, answer: &Answer, style: Listing) -> io::Result<()> {
        let reached = answer.solution().map(|solution| words::reaching(puzzle, solution));
        self.heading(&format!("{}{}.", words::verdict(puzzle, answer), reached.unwrap_or_default()))?;
        match answer {
            Answer::Shortest(solution) | Answer::BestFound { solution, .. } => self.solution(puzzle, solution, style),
            Answer::Impossible(proof) => {
                for part in proofs::parts(puzzle, position, proof) {
                    if let Some(picture) = part.picture(puzzle) {
                        self.gap()?;
                        self.picture(&picture)?;
                        self.gap()?;
                    }
                    self.paragraph(&part.words)?;
                }
                Ok(())
            }
        }
    }

    fn solution(&mut self, puzzle: &Puzzle, solution: &Solution, style: Listing) -> io::Result<()> {
        if solution.is_empty() {
            return Ok(());
        }
        let items = if style.as_runs { solution.runs().count() } else { solution.len() };
        let is_long = items > MOST_LISTED && !puzzle.is_ordered();
        let picture = (style.as_grid || is_long).then(|| Picture::of_solution(puzzle, solution)).flatten();
        if !is_long || picture.is_none() {
            self.list(puzzle, solution, style)?;
        }
        if items <= MOST_LISTED && words::has_own_words(puzzle, solution) {
            self.gap()?;
            solution.runs().try_for_each(|run| self.line(&format!("{}.", words::step(puzzle, run))))?;
        }
        let Some(picture) = picture else { return Ok(()) };
        self.gap()?;
        let turns_back = solution.runs().any(|(index, _)| puzzle.amount(index) < 0);
        self.line(match (puzzle.is_ordered(), puzzle.states()) {
            (true, _) => "The presses, to be made in the order above:",
            (false, 2) => "Press each #, in any order:",
            _ if puzzle.turn(0) == Turn::Any => "Turn each cell this far, in any order:",
            _ if turns_back => "Press each cell this many times, in any order; a minus is back:",
            _ => "Press each cell this many times, in any order:",
        })?;
        self.picture(&picture)
    }

    fn list(&mut self, puzzle: &Puzzle, solution: &Solution, style: Listing) -> io::Result<()> {
        if style.as_runs {
            // A run to a line is easy to follow with a game in the other hand.
            return solution.runs().try_for_each(|run| self.line(&words::run(puzzle, run)));
        }
        let names = style.moves(puzzle, solution);
        if solution.len() > MOST_LISTED {
            self.paragraph(&names)?
        } else {
            self.line(&names)?
        }
        words::counts(puzzle, solution, MOST_COUNTED).map_or(Ok(()), |counts| self.listing(&counts))
    }

    pub fn steps(&mut self, puzzle: &Puzzle, steps: &[Step]) -> io::Result<()> {
        for (step, number) in steps.iter().zip(1..) {
            if number > 1 {
                self.gap()?;
            }
            self.line(&format!("Move {number}, {}:", puzzle.move_name(step.pressed)))?;
            self.position(puzzle, &step.after)?;
        }
        Ok(())
    }

    fn solutions(
        &mut self,
        puzzle: &Puzzle,
        all: &Solutions,
        is_up_to_symmetry: bool,
        style: Listing,
    ) -> io::Result<()> {
        self.gap()?;
        let (count, listed, shortest) = (words::number(&all.count), all.first.len(), words::shortest(puzzle));
        let up_to = if is_up_to_symmetry { UP_TO_SYMMETRY } else { "" };
        self.heading(&match all.count.to_u64() {
            Some(1) => format!("There is 1 {shortest} solution{up_to}:"),
            Some(whole) if whole == listed as u64 => format!("There are {count} {shortest} solutions{up_to}:"),
            _ => format!("There are {count} {shortest} solutions{up_to}. The first {listed} (--limit):"),
        })?;
        all.first.iter().try_for_each(|solution| self.line(&style.moves(puzzle, solution)))
    }

    fn closest(&mut self, puzzle: &Puzzle, closest: &Closest, style: Listing) -> io::Result<()> {
        self.gap()?;
        let (count, cells) = (counted(closest.cells.len(), "cell"), words::some_cells(puzzle, &closest.cells, "and"));
        self.heading(&match closest.is_fewest {
            true => format!("The closest solvable position differs in {count}, {cells}:"),
            false => format!("A solvable position, not proven closest, differs in {count}, {cells}:"),
        })?;
        self.position(puzzle, &closest.position)?;
        self.gap()?;
        self.answer(puzzle, &closest.position, &closest.answer, style)
    }
}
