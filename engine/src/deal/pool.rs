//! What to deal, and why it cannot be dealt.

use thiserror::Error;

use crate::budget::SolveError;
use crate::count::Count;
use crate::text::counted;

/// Which positions to deal from. None of them is already won. Where moves have costs, a distance is a cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pool {
    /// Those that have a solution.
    #[default]
    Solvable,
    /// All, solvable or not.
    Any,
    /// Those whose shortest solution has exactly this many moves.
    AtDistance(usize),
    /// Those with exactly one shortest solution.
    Unique,
    /// Those with exactly one shortest solution, which has this many moves.
    UniqueAtDistance(usize),
}

impl Pool {
    /// Whether each position has exactly one shortest solution.
    pub fn is_unique(self) -> bool {
        matches!(self, Self::Unique | Self::UniqueAtDistance(_))
    }

    /// The length of every position's shortest solution, if the pool fixes it.
    pub fn distance(self) -> Option<usize> {
        match self {
            Self::AtDistance(distance) | Self::UniqueAtDistance(distance) => Some(distance),
            _ => None,
        }
    }

    /// The same pool at this distance.
    pub(super) fn at(self, distance: usize) -> Self {
        if self.is_unique() { Self::UniqueAtDistance(distance) } else { Self::AtDistance(distance) }
    }

    /// The same pool, however many shortest solutions its positions have.
    pub(super) fn without_uniqueness(self) -> Self {
        match self {
            Self::Unique => Self::Solvable,
            Self::UniqueAtDistance(distance) => Self::AtDistance(distance),
            pool => pool,
        }
    }

    /// The words that follow "positions" in a message.
    fn describe(self) -> String {
        let at = self.distance().map_or(String::new(), |distance| format!(" at {}", counted(distance, "move")));
        match self {
            Self::Solvable => " that can be solved and are not already won".into(),
            Self::Any => " that are not already won".into(),
            Self::AtDistance(_) => at,
            Self::Unique | Self::UniqueAtDistance(_) => format!("{at} with exactly one shortest solution"),
        }
    }
}

/// Why a deal cannot be made.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum DealError {
    /// No position has a shortest solution of that length.
    #[error("no position to deal is at {asked} moves: shortest solutions have 1 to {}{most} moves", if *is_attained { "" } else { "at most " })]
    #[non_exhaustive]
    NoSuchDistance {
        /// The length asked for.
        asked: usize,
        /// No position is further from a goal than this.
        most: usize,
        /// Whether some position is that far.
        is_attained: bool,
    },
    /// The pool holds fewer positions than were asked for.
    #[error("there are {} positions{}{}",
        if available.to_u64() == Some(0) { "no".into() } else { format!("only {available}") },
        pool.describe(),
        nearest.map_or(String::new(), |nearest| format!("; the nearest length that has one is {nearest}")))]
    #[non_exhaustive]
    TooFew {
        /// What was asked for.
        pool: Pool,
        /// How many it holds.
        available: Count,
        /// If it is empty, a nearby length whose pool is not.
        nearest: Option<usize>,
    },
    /// A pack has fewer levels than were asked for.
    #[error("there {} {levels}", match available.to_u64() {
        Some(0) => "are no".into(),
        Some(1) => "is only 1".into(),
        _ => format!("are only {available}"),
    })]
    #[non_exhaustive]
    TooFewLevels {
        /// How many it has.
        available: Count,
        /// What was asked of them, in words.
        levels: String,
    },
    /// Symmetric levels were asked for, and the rule has no symmetry.
    #[error(
        "no level can be symmetric, because no turn, mirror, shift or renaming of the cells keeps this rule and its goals"
    )]
    NoSymmetry,
    /// No more were found within the time limit.
    #[error("positions{} are too rare to find within the time limit{}; ask for fewer moves or fewer positions",
        .0.describe(), if .0.is_unique() { ", or there are none" } else { "" })]
    TooRare(Pool),
    /// The solver could not do its part.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// Levels that can be lost were asked for, and the rule has no dead end.
    #[error("this rule has no dead end, so every level has no losing move and a chance of 1")]
    NoDeadEnd,
}
