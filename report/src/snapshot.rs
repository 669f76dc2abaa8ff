//! What is true of a rule, as text that a user keeps beside it.
//!
//! Each line is a fact of the puzzle, and not of the way in which it was found. So no machine and no later release can
//! give it another value. **The lines of format 1 are frozen:** a new kind of line needs a new format.

use std::collections::HashMap;
use std::fmt::Display;

use flipwise_engine::{Analysis, Answer, DealError, Pool, Position, SolveError, Solver};

use crate::failure::{Failure, Result};
use crate::key;
use crate::printable::printable;
use crate::words::move_names;

const FORMAT: u32 = 1;
const HEADING: &str = "# A snapshot of the rule beside it. `flipwise snapshot RULE --accept` writes it again.";
const SEEDS: [u64; 3] = [1, 2, 3];

/// The value of a fact that is beyond the limits.
const UNKNOWN: &str = "unknown";

const GODS_NUMBER: &str = "God's number";
const DISTANCES: &str = "positions by distance";

#[derive(Debug, Default, PartialEq)]
pub struct Snapshot {
    lines: Vec<String>,
}

impl Snapshot {
    /// Reads a saved one. Comments, blank lines and the spaces around a line say nothing.
    pub fn read(text: &str) -> Result<Self> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let saved = Self { lines: lines.map(String::from).collect() };
        match saved.value("format").and_then(|format| format.parse::<u32>().ok()) {
            Some(format) if format > FORMAT => {
                Err(Failure::new(format!("it has format {format}, which is from a later release"))
                    .with_help("upgrade flipwise"))
            }
            _ => Ok(saved),
        }
    }

    /// What `saved` leaves unknown is not worked out, so that a faster machine or a later release finds no difference.
    pub fn take(solver: &Solver, saved: &Self) -> Result<Self> {
        let mut taking = Taking { solver, saved, taken: Self::default() };
        taking.note("format", Some(FORMAT));
        taking.add_analysis()?;
        SEEDS.into_iter().try_for_each(|seed| taking.add_deal(seed))?;
        Ok(taking.taken)
    }

    pub fn lines(&self) -> Vec<&str> {
        self.lines.iter().map(String::as_str).collect()
    }

    pub fn to_file(&self) -> String {
        format!("{HEADING}\n{}\n", self.lines.join("\n"))
    }

    /// The names of the facts that it could not work out.
    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        self.facts().filter(|&(_, value)| value == UNKNOWN).map(|(name, _)| name)
    }

    /// A fact that `saved` has and this has not reached, if the two agree on all that both have.
    pub fn falls_short_of(&self, saved: &Self) -> Option<&str> {
        let saved_values = HashMap::<_, _>::from_iter(saved.facts());
        let agrees = |(name, value): (&str, &str)| {
            value == UNKNOWN || saved_values.get(name).is_none_or(|&own| own == UNKNOWN || own == value)
        };
        let is_saved = |name: &&str| saved.value(name).is_some_and(|value| value != UNKNOWN);
        self.unknown().find(is_saved).filter(|_| self.facts().all(agrees))
    }

    fn facts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lines.iter().filter_map(|line| line.split_once(": "))
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.facts().find(|&(own, _)| own == name).map(|(_, value)| value)
    }
}

struct Taking<'a> {
    solver: &'a Solver,
    saved: &'a Snapshot,
    taken: Snapshot,
}

impl Taking<'_> {
    fn wants(&self, name: &str) -> bool {
        self.saved.value(name) != Some(UNKNOWN)
    }

    fn note(&mut self, name: &str, value: Option<impl Display>) {
        let value = value.filter(|_| self.wants(name)).map_or(UNKNOWN.into(), |value| value.to_string());
        self.taken.lines.push(format!("{name}: {}", printable(&value)));
    }

    /// Does the work for a fact, unless that is not wanted.
    fn work<T>(&self, name: &str, work: impl FnOnce(&Solver) -> Result<T, SolveError>) -> Result<Option<T>> {
        match self.wants(name).then(|| work(self.solver)) {
            Some(Err(SolveError::Cancelled)) => Err(SolveError::Cancelled.into()),
            outcome => Ok(outcome.and_then(Result::ok)),
        }
    }

    fn add_analysis(&mut self) -> Result<()> {
        let puzzle = self.solver.puzzle();
        self.note("size", Some(puzzle.board().size()));
        self.note("cells", Some(puzzle.board().cell_count()));
        self.note("states", Some(puzzle.states()));
        self.note("moves", Some(puzzle.move_count()));
        // A move can change, and leave the counts and a few solutions as they were.
        self.note("hash of the moves and goals", Some(key::of_puzzle(puzzle)));

        // Bounds, and which positions are given as the hardest, depend on the method.
        let counted = self.work(GODS_NUMBER, Solver::analyze)?.filter(|analysis| analysis.is_exact);
        let outline = self.work("positions", Solver::outline)?;
        let known: Option<&Analysis> = counted.as_ref().or(outline.as_ref());
        self.note("positions", known.map(|analysis| &analysis.positions));
        self.note("solvable", known.and_then(|analysis| analysis.solvable.as_ref()));
        if puzzle.is_additive() {
            self.note("quiet patterns", known.map(|analysis| &analysis.quiet_patterns));
        }
        if puzzle.is_ordered() {
            const RISKY: &str = "with a move into a dead end";
            self.note(RISKY, self.work(RISKY, Solver::risky_positions)?);
        }
        self.note(GODS_NUMBER, counted.as_ref().and_then(Analysis::gods_number));
        match counted.and_then(|analysis| analysis.distribution).filter(|_| self.wants(DISTANCES)) {
            Some(counts) => {
                self.note(DISTANCES, Some("counted"));
                (0..)
                    .zip(counts)
                    .for_each(|(distance, count)| self.taken.lines.push(format!("at distance {distance}: {count}")));
            }
            None => self.note(DISTANCES, None::<&str>),
        }
        Ok(())
    }

    /// The position of `solve --random` with this seed, and the first of its shortest solutions.
    fn add_deal(&mut self, seed: u64) -> Result<()> {
        let puzzle = self.solver.puzzle();
        let [of_position, of_cost, of_moves] =
            ["position", "least cost", "first solution"].map(|fact| format!("seed {seed} {fact}"));
        let position: Option<Position> =
            match self.wants(&of_position).then(|| self.solver.deal(Pool::Solvable, 1, seed)) {
                Some(Err(DealError::TooFew { .. })) => {
                    self.note(&of_position, Some("none to deal"));
                    return Ok(());
                }
                Some(Err(error @ DealError::Solve(SolveError::Cancelled))) => return Err(error.into()),
                dealt => dealt.and_then(|deal| deal.ok()?.positions.pop()),
            };
        self.note(&of_position, position.as_ref().map(|position| puzzle.format_position(position)));

        let (mut cost, mut moves) = (None, None);
        if let Some(position) = &position
            && let Some(Answer::Shortest(solution)) = self.work(&of_cost, |solver| solver.solve(position))?
        {
            cost = Some(solution.cost());
            // A search may give any of those that tie, but a list of them has one order.
            let listed = self.work(&of_moves, |solver| solver.shortest_solutions(position, 1))?;
            moves = listed.and_then(|all| Some(move_names(puzzle, all.first.first()?.moves())));
        }
        self.note(&of_cost, cost);
        self.note(&of_moves, moves);
        Ok(())
    }
}
