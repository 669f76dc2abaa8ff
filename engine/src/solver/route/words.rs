//! The coset of a small two-state rule with one goal, in plain words. Moving vectors about would take most of its time.

use std::sync::Arc;

use crate::algebra::{Echelon, Row};
use crate::search::walk;
use crate::solver::answer::Answer;
use crate::solver::linear::{Linear, Reduced};
use crate::solver::solution::Solution;
use crate::vector::Vector;

#[derive(Debug)]
pub(super) struct InWords {
    reduced: Arc<Reduced>,
    patterns: Vec<Row>,
    goal: u64,
    cells: usize,
    moves: usize,
}

impl InWords {
    /// `None` unless the rule's own positions and presses are the words of its system.
    pub fn new(linear: &Linear, reduced: &Arc<Reduced>, patterns: &Echelon) -> Option<Self> {
        let system = &reduced.reduction.system;
        let [goal] = &system.goals[..] else { return None };
        let serves = linear.wiring.is_basic()
            && linear.projection.is_identity()
            && reduced.keeps_all_moves()
            && reduced.reduction.by_byte().is_some()
            && walk::walks_in_words(&patterns.rows, &system.costs);
        let (cells, moves) = (goal.len(), system.moves());
        let goal = goal.word().filter(|_| serves)?;
        Some(Self { reduced: reduced.clone(), patterns: patterns.rows.clone(), goal, cells, moves })
    }

    /// The first shortest solution, or `None` if there is none.
    #[inline]
    pub fn solve(&self, position: u64) -> Option<Answer> {
        let start = self.reduced.reduction.by_byte()?.presses(position ^ self.goal)?;
        let word = walk::first_word(&self.patterns, start);
        let (presses, goal) = (Vector::from_word(self.moves, word), Vector::from_word(self.cells, self.goal));
        Some(Answer::Shortest(Solution::from_presses(presses, word.count_ones() as usize, &goal)))
    }
}
