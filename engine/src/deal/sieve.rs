//! What a pack asks of its levels beyond their distance.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::pool::Pool;
use crate::budget::SolveError;
use crate::solver::{Risk, Solver};
use crate::symmetry::{Symmetries, SymmetryClass};
use crate::text::counted;
use crate::vector::Vector;

/// What to deal as a pack of levels. The default asks for no more than [`Pool::Solvable`] does.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pack {
    /// The positions to deal from.
    pub pool: Pool,
    /// If the pool has a distance, the levels rise evenly from that to this one. A distance that has too few for its
    /// share leaves the rest to the others.
    pub up_to: Option<usize>,
    /// Whether no [symmetry](crate::Solver::symmetry_class) may map one level to another.
    pub distinct: bool,
    /// Whether some symmetry must map each level to itself.
    pub symmetric: bool,
    /// How many cells of a level may be in another state than their first.
    pub lit: Option<RangeInclusive<usize>>,
    /// How many of its first moves may [lose](Risk::losing_moves).
    pub losing_moves: Option<RangeInclusive<usize>>,
    /// What its [chance](Risk::chance) may be.
    pub chance: Option<RangeInclusive<f64>>,
}

// A range of chances has numbers for its ends.
impl Eq for Pack {}

impl Pack {
    pub(super) fn has_filters(&self) -> bool {
        self.distinct || self.symmetric || self.lit.is_some() || self.asks_about_risk()
    }

    /// Whether it filters by losing moves or by chance.
    #[doc(hidden)]
    pub fn asks_about_risk(&self) -> bool {
        self.losing_moves.is_some() || self.chance.is_some()
    }

    pub(super) fn admits(&self, risk: &Risk) -> bool {
        self.losing_moves.as_ref().is_none_or(|moves| moves.contains(&risk.losing_moves.len()))
            && self.chance.as_ref().is_none_or(|chance| chance.contains(&risk.chance))
    }

    /// The levels that it asks for, in words that follow a number.
    pub(super) fn describe(&self, count: u64) -> String {
        let span = |least: usize, most: usize, noun: &str| {
            if least == most { counted(most, noun) } else { format!("{least} to {}", counted(most, noun)) }
        };
        let kinds = [(self.distinct, "distinct "), (self.symmetric, "symmetric ")];
        let mut words: String = kinds.into_iter().filter_map(|(is_asked, word)| is_asked.then_some(word)).collect();
        words += if count == 1 { "level" } else { "levels" };
        if let Some(least) = self.pool.distance() {
            words += &format!(" at {}", span(least, self.up_to.unwrap_or(least), "move"));
        }
        let traits = [
            self.lit.as_ref().map(|lit| span(*lit.start(), *lit.end(), "lit cell")),
            self.losing_moves.as_ref().map(|moves| span(*moves.start(), *moves.end(), "losing move")),
            self.chance.as_ref().map(|chance| format!("a chance of {} to {}", chance.start(), chance.end())),
            self.pool.is_unique().then(|| "exactly one shortest solution".into()),
        ];
        for (at, own) in traits.into_iter().flatten().enumerate() {
            words += &format!(" {} {own}", if at == 0 { "with" } else { "and" });
        }
        words
    }
}

/// Holds each position to a pack's filters.
pub(super) struct Sieve<'a> {
    pack: &'a Pack,
    symmetries: Option<&'a Symmetries>,
    board_cells: usize,
    dealt: FxHashSet<SymmetryClass>,
}

impl<'a> Sieve<'a> {
    pub fn new(solver: &'a Solver, pack: &'a Pack) -> Result<Self, SolveError> {
        let symmetries = (pack.distinct || pack.symmetric).then(|| solver.symmetries()).transpose()?;
        Ok(Self { pack, symmetries, board_cells: solver.puzzle().board().cell_count(), dealt: FxHashSet::default() })
    }

    /// The filters that do not depend on the other levels.
    pub fn passes(pack: &Pack, symmetries: Option<&Symmetries>, position: &Vector, board_cells: usize) -> bool {
        pack.lit.as_ref().is_none_or(|lit| lit.contains(&position.support().filter(|&slot| slot < board_cells).count()))
            && (!pack.symmetric || symmetries.is_some_and(|symmetries| symmetries.keep(position)))
    }

    pub fn admits(&mut self, solver: &Solver, position: &Vector) -> Result<bool, SolveError> {
        Ok(Self::passes(self.pack, self.symmetries, position, self.board_cells)
            && (!self.pack.asks_about_risk() || self.pack.admits(&solver.risk_of(position)?))
            && self
                .symmetries
                .filter(|_| self.pack.distinct)
                .is_none_or(|all| self.dealt.insert(all.class_of(position))))
    }

    /// What it keeps of each level, where that is more than a position.
    pub fn bytes_per_level(&self) -> f64 {
        self.symmetries.filter(|_| self.pack.distinct).map_or(0.0, Symmetries::bytes_per_graph)
    }

    /// Starts afresh, for a way of drawing that takes over from one that gave up.
    pub fn forget(&mut self) {
        self.dealt.clear();
    }
}
