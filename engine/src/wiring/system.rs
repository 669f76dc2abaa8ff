//! A rule as a system of linear equations.

use std::ops::Deref;
use std::sync::Arc;

use super::costs::Costs;
use super::matrix::Matrix;
use crate::vector::Vector;

/// Dials that may always be turned, the goals that they aim at, and what they cost, on cells that are all of one size.
/// This is all that linear algebra and the methods built on it see, and they call each dial a move.
#[derive(Clone, Debug)]
pub(crate) struct System {
    pub matrix: Arc<Matrix>,
    /// Distinct, and at least one.
    pub goals: Vec<Vector>,
    pub costs: Costs,
}

impl Deref for System {
    type Target = Matrix;

    #[inline]
    fn deref(&self) -> &Matrix {
        &self.matrix
    }
}

impl System {
    /// The moves that change something and repeat no earlier move. The first shortest solution uses no others.
    pub fn distinct_moves(&self) -> Vec<usize> {
        let meaning = |&index: &usize| (self.hits(index), self.lines.of_move(index), self.costs.dial(index));
        let has_effect = |&index: &usize| !self.hits(index).is_empty() || !self.lines.of_move(index).is_empty();
        let mut distinct: Vec<usize> = (0..self.moves()).filter(has_effect).collect();
        // On a grid the moves are nearly in this order already, so sorting is much quicker than hashing. The sort is
        // stable, which keeps the first of equal moves.
        distinct.sort_by_key(meaning);
        distinct.dedup_by_key(|index| meaning(index));
        distinct.sort();
        distinct
    }

    pub fn with_only(&self, moves: &[usize]) -> Self {
        let mut matrix = Matrix::new(self.sizes.clone());
        matrix.lines = self.lines.select(moves);
        for &index in moves {
            matrix.push(self.hits(index).iter().copied());
        }
        Self { matrix: Arc::new(matrix), goals: self.goals.clone(), costs: self.costs.select(moves) }
    }
}
