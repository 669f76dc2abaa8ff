//! The coset of a small two-state rule with one goal, in plain words. Moving vectors about would take most of its time.

use std::sync::Arc;

use super::attempt::Route;
use super::query::Query;
use crate::algebra::Row;
use crate::budget::SolveError;
use crate::method::{Estimated, Terms};
use crate::provenance::Algorithm;
use crate::search::walk;
use crate::solver::answer::Answer;
use crate::solver::linear::{Linear, Reduced};
use crate::solver::solution::Solution;
use crate::vector::Vector;

#[derive(Debug)]
struct InWords {
    reduced: Arc<Reduced>,
    patterns: Vec<Row>,
    goal: u64,
    cells: usize,
    moves: usize,
}

/// It serves where the rule's own positions and presses are the words of its system, and the coset is small.
pub(super) fn offer(linear: &Linear, terms: Terms) -> Result<Box<dyn Route>, SolveError> {
    const UNSUITED: SolveError = SolveError::Method("plain words need a small two-state rule with one goal");
    let rule = &linear.wiring;
    let goal = rule.goals[0].states().word().filter(|_| rule.goals.len() == 1 && rule.is_basic()).ok_or(UNSUITED)?;
    let reduced = linear.distinct(terms.budget)?;
    if !reduced.keeps_all_moves() || reduced.reduction.by_byte().is_none() {
        return Err(UNSUITED);
    }
    let (patterns, missing) = reduced.reduction.affordable_patterns(terms.budget)?;
    let is_short = walk::nanos(&patterns.rows, &rule.costs) <= terms.budget.thresholds.split_above_nanos;
    if missing.is_some() || !is_short || !walk::walks_in_words(&patterns.rows, &rule.costs) {
        return Err(UNSUITED);
    }
    let (cells, moves) = (rule.cells(), rule.moves());
    Ok(Box::new(InWords { reduced: reduced.clone(), patterns: patterns.rows, goal, cells, moves }))
}

/// Its work is too little for any budget to refuse, or any other method to beat.
impl Estimated for InWords {}

impl Route for InWords {
    fn is_instant(&self) -> bool {
        true
    }

    fn solve(&self, query: &Query) -> Result<Option<Answer>, SolveError> {
        let by_byte = self.reduced.reduction.by_byte().zip(query.position.word());
        let Some(start) = by_byte.and_then(|(by_byte, word)| by_byte.presses(word ^ self.goal)) else {
            return Ok(None);
        };
        let word = walk::first_word(&self.patterns, start);
        let (presses, goal) = (Vector::from_word(self.moves, word), Vector::from_word(self.cells, self.goal));
        let solution = Solution::from_presses(presses, word.count_ones() as usize, &goal);
        Ok(Some(Answer::Shortest(solution.found_by(Algorithm::Words))))
    }
}
