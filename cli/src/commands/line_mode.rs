//! `play`, line by line.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use flipwise_engine::{Answer, Puzzle, Solver};
use flipwise_report::buttons::toggled_cell;
use flipwise_report::move_kinds::forward_moves;
use flipwise_report::session::Session;
use flipwise_report::words::{self, NOT_UNIFORM};

use crate::failure::{Failure, Flags, Result, Status, note};
use crate::output::Output;
use crate::render::text::{Listing, Text};
use crate::saves::Saves;
use crate::setup::{Setup, next_solver};

const LONGEST_LINE: u64 = 1 << 20;

const HELP: [&str; 9] = [
    "hint     one move of a shortest solution",
    "solve    the way from here, or why there is none",
    "undo     take a move back; `undo 3` takes three",
    "redo     make it again",
    "restart  go back to the start",
    "new      deal another position, or go on to the next level",
    "level N  go to that level of a campaign",
    "help     show this",
    "quit     leave",
];

struct LineGame {
    solver: Solver,
    session: Session,
    saves: Saves,
    output: Output,
}

pub fn run(Setup { solver, mut session, saves, remark }: Setup) -> Result<Status> {
    session.deal_now(&solver)?;
    let mut game = LineGame { solver, session, saves, output: Output::open(None, [])? };
    remark.into_iter().for_each(note);
    game.introduce()?;
    game.show(true)?;

    let mut input = io::stdin().lock();
    loop {
        if input.is_terminal() {
            write!(game.output, "> ")?;
        }
        game.output.flush()?;
        let Some(line) = read_line(&mut input)? else { break };
        if line.eq_ignore_ascii_case("quit") {
            break;
        }
        let before = (game.session.level(), game.session.game().position().clone());
        if let Err(failure) = game.obey(&line) {
            game.text().line(&format!("Error: {}", failure.in_words(&Flags)))?;
        }
        game.show((game.session.level(), game.session.game().position().clone()) != before)?;
    }
    if let Some(tally) = game.session.tally_in_words() {
        game.text().line(&tally)?;
    }
    game.output.finish()?;
    Ok(Status::Done)
}

/// The next line without the spaces around it, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    match input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
        0 => Ok(None),
        LONGEST_LINE => Err(Failure::new(format!("a line is too long: the limit is {LONGEST_LINE} bytes"))),
        _ => {
            let line = String::from_utf8_lossy(&bytes);
            Ok(Some(line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').into()))
        }
    }
}

fn how_to_move(puzzle: &Puzzle) -> String {
    let forward: Vec<usize> = forward_moves(puzzle).collect();
    let first = puzzle.move_name(0);
    let on_grid = toggled_cell(puzzle, 0).filter(|_| puzzle.board().is_grid() && puzzle.move_kind(0).is_none());
    let is_listed = on_grid.is_none() && forward.len() <= 30;
    let mut sentences = vec![match on_grid.map(|cell| puzzle.board().place(cell)) {
        Some(place) => format!("Type a cell to press it, such as {first} or {},{}.", place.row + 1, place.column + 1),
        None if is_listed => format!("The moves are {}.", words::move_names(puzzle, forward.iter().copied())),
        None => format!("Type the name of a move, such as {first}."),
    }];
    let kinds = forward.chunk_by(|&a, &b| puzzle.move_kind(a) == puzzle.move_kind(b)).map(|alike| alike[0]);
    if !is_listed && kinds.clone().count() > 1 {
        sentences.push(format!("Other moves are named like {}.", words::move_names(puzzle, kinds.skip(1))));
    }
    if let Some(index) = (0..puzzle.move_count()).find(|&index| puzzle.amount(index) < 0) {
        sentences.push(format!("A minus turns back, as in {}.", puzzle.move_name(index)));
    }
    if let Some(index) = (0..puzzle.move_count()).find(|&index| puzzle.amount(index) > 1) {
        sentences.push(format!("A turn by any amount is one move, as in {}.", puzzle.move_name(index)));
    }
    sentences.join(" ")
}

impl LineGame {
    fn text(&mut self) -> Text<&mut Output> {
        let has_colour = self.output.has_colour();
        Text::new(&mut self.output, has_colour)
    }

    fn introduce(&mut self) -> io::Result<()> {
        let puzzle = self.session.puzzle().clone();
        let (goals, how) = (words::goals(&puzzle), how_to_move(&puzzle));
        self.text().heading(&format!("Playing {}", words::title(&puzzle)))?;
        self.text().paragraph(&format!("Goal: {goals}. {how} Type `help` for the commands."))?;
        self.announce_deal()
    }

    fn announce_deal(&mut self) -> io::Result<()> {
        if let Some(title) = self.session.level_title() {
            let best = self.session.best_in_words().map(|best| format!(" ({})", best.to_lowercase()));
            self.text().heading(&format!("{title}{}", best.unwrap_or_default()))?;
            let is_lost = self.solver.is_solvable(self.session.game().start()) == Ok(false);
            return if is_lost {
                self.text().line("This level has no solution. Type `new` to skip it.")
            } else {
                Ok(())
            };
        }
        let Some(origin) = self.session.origin() else { return Ok(()) };
        self.text().line(&format!("Dealt with seed {}.", origin.seed))?;
        if origin.is_uniform { Ok(()) } else { self.text().paragraph(NOT_UNIFORM) }
    }

    /// Shows the board. After a win in a campaign, it goes on to show the next level.
    fn show(&mut self, has_changed: bool) -> Result<()> {
        loop {
            let (puzzle, position) = (self.session.puzzle().clone(), self.session.game().position().clone());
            self.text().gap()?;
            self.text().position(&puzzle, &position)?;
            self.text().gap()?;
            if !has_changed {
                return Ok(());
            }
            if !self.session.game().is_won() {
                return self.warn_of_a_dead_end();
            }
            self.session.find_par_now(&self.solver);
            self.session.take_progress().and_then(|progress| self.saves.save(progress)).into_iter().for_each(note);
            let win = self.session.win().unwrap_or_default();
            self.text().heading(&win)?;
            match self.session.level() {
                None => return Ok(self.text().line("Type `new` for another, or `quit`.")?),
                Some((level, levels)) if level + 1 == levels => {
                    return Ok(self
                        .text()
                        .line("That was the last level. Type `level 1` to start again, or `quit`.")?);
                }
                Some(_) => {
                    self.text().gap()?;
                    self.go_on(Session::deal_again)?;
                }
            }
        }
    }

    fn warn_of_a_dead_end(&mut self) -> Result<()> {
        if self.session.game().moves_made() > 0 {
            // The board must not wait for the solver.
            self.output.flush()?;
            self.session.find_dead_end_now(&self.solver);
        }
        Ok(self.session.dead_end().map_or(Ok(()), |words| self.text().line(&words))?)
    }

    /// Takes up another deal or level, which may be for another puzzle.
    fn go_on(&mut self, command: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        let puzzle_before = self.session.puzzle_number();
        command(&mut self.session)?;
        if self.session.puzzle_number() != puzzle_before {
            self.solver = next_solver(&self.solver, &self.session);
            return Ok(self.introduce()?);
        }
        self.session.deal_now(&self.solver)?;
        Ok(self.announce_deal()?)
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        match line.to_lowercase().as_str() {
            "" => {}
            "help" => self.help()?,
            "undo" => self.session.undo()?,
            "redo" => self.session.redo()?,
            "restart" => self.session.restart(),
            "new" => self.go_on(Session::deal_again)?,
            command @ ("next" | "skip") if self.session.puzzle().find_move(command).is_err() => {
                self.go_on(Session::deal_again)?;
            }
            command if self.session.is_campaign() && command.starts_with("level ") => {
                let number =
                    command["level ".len()..].trim().parse::<usize>().ok().and_then(|level| level.checked_sub(1));
                let level = number.ok_or_else(|| Failure::new("levels are numbered from 1"))?;
                self.go_on(|session| session.go_to_level(level))?;
            }
            command
                if let Some(Ok(moves)) = command.strip_prefix("undo ").map(|moves| moves.trim().parse::<usize>()) =>
            {
                (0..moves).try_for_each(|_| self.session.undo())?;
            }
            "hint" => self.hint()?,
            "solve" => self.solve()?,
            _ => self.session.press_named(line)?,
        }
        Ok(())
    }

    fn help(&mut self) -> io::Result<()> {
        let how = how_to_move(self.session.puzzle());
        self.text().paragraph(&how)?;
        HELP.iter().try_for_each(|line| self.text().line(line))
    }

    fn hint(&mut self) -> Result<()> {
        let answer = self.session.solve_now(&self.solver)?.clone();
        let (Some(hint), Some(solution)) = (self.session.game().hint(), answer.solution()) else {
            // The game is won or lost, and the whole answer says which.
            return self.solve();
        };
        let name = self.session.puzzle().move_name(hint).into_owned();
        let doubt = if matches!(answer, Answer::Shortest(_)) { "" } else { ", not proven shortest" };
        let length = words::length(self.session.puzzle(), solution);
        let puzzle = self.session.puzzle();
        let in_words = puzzle.says(hint).map(|_| format!(". {}.", words::step(puzzle, (hint, 1)))).unwrap_or_default();
        Ok(self.text().line(&format!("Hint: {name} ({length} to go{doubt}){in_words}"))?)
    }

    fn solve(&mut self) -> Result<()> {
        let answer = self.session.solve_now(&self.solver)?.clone();
        let (puzzle, position) = (self.session.puzzle().clone(), self.session.game().position().clone());
        self.text().answer(&puzzle, &position, &answer, Listing::default())?;
        self.warn_of_a_dead_end()
    }
}
