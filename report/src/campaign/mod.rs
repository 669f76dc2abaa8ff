//! Levels to be played in order, and the player's best results at them.

mod progress;
mod rising;

use std::collections::HashMap;

use flipwise_engine::{Entry, Position, Puzzle};

use crate::failure::{Failure, Result};
use crate::key;
use crate::pack::Shelf;
use crate::source::Shape;

pub use progress::{Best, Progress, Standing, Tally, Unreadable};
pub use rising::{LEVELS, rising};

/// A pack is held whole while it is played, so it may have at most this many levels, and this many different boards.
const MOST_LEVELS: usize = 100_000;
const MOST_BOARDS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Campaign {
    /// The different puzzles that the levels use.
    puzzles: Vec<Played>,
    levels: Vec<Level>,
    is_pack: bool,
}

#[derive(Clone, Debug)]
struct Played {
    puzzle: Puzzle,
    shape: Shape,
    /// Its key in the [`Progress`].
    key: String,
}

impl Played {
    fn new(puzzle: Puzzle, shape: Shape) -> Self {
        Self { key: key::of_puzzle(&puzzle), puzzle, shape }
    }
}

#[derive(Clone, Debug)]
pub struct Level {
    /// Which of the campaign's puzzles it is for.
    pub puzzle: usize,
    pub start: Position,
    pub label: Option<String>,
}

impl Campaign {
    /// A rule's own campaign, from its [`rising`] levels.
    pub fn of_rule(puzzle: &Puzzle, starts: Vec<Position>) -> Self {
        let levels = starts.into_iter().map(|start| Level { puzzle: 0, start, label: None }).collect();
        Self { puzzles: vec![Played::new(puzzle.clone(), Shape::read_by(puzzle))], levels, is_pack: false }
    }

    /// Fails at the first level that cannot be read, so that nobody finds that out halfway through.
    pub fn of_pack(entries: impl Iterator<Item = Entry>, shelf: &Shelf) -> Result<Self> {
        let mut campaign = Self { puzzles: Vec::new(), levels: Vec::new(), is_pack: true };
        let mut numbers = HashMap::<Shape, usize>::new();
        for entry in entries {
            let (shape, line) = (Shape::of_entry(&entry), entry.line);
            let start = entry.position?;
            let puzzle = *numbers.entry(shape.clone()).or_insert(campaign.puzzles.len());
            if campaign.levels.len() == MOST_LEVELS || puzzle == MOST_BOARDS {
                let limits = format!("{MOST_LEVELS} levels on {MOST_BOARDS} different boards");
                return Err(Failure::new(format!("this pack is too large to play: the limit is {limits}")));
            }
            if puzzle == campaign.puzzles.len() {
                let compiled = shelf.puzzle(&shape).map_err(|failure| failure.about(format!("line {line}")))?;
                campaign.puzzles.push(Played::new(compiled, shape));
            }
            campaign.levels.push(Level { puzzle, start, label: entry.label });
        }
        if campaign.levels.is_empty() {
            return Err(Failure::new("there is no level in the pack"));
        }
        Ok(campaign)
    }

    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    pub fn puzzle_of(&self, level: usize) -> &Puzzle {
        &self.puzzles[self.levels[level].puzzle].puzzle
    }

    /// Each different puzzle, with what its levels say of their board.
    pub fn boards(&self) -> impl Iterator<Item = (&Puzzle, &Shape)> {
        self.puzzles.iter().map(|played| (&played.puzzle, &played.shape))
    }
}
