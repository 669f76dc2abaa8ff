//! Searches for the shortest solution of one position.
//!
//! Elimination gives one solution. All the others are that one plus a quiet pattern, and together they are its
//! *coset*. Each search but those along a [`frontier`] looks for the cheapest member of a coset, within one [`Group`] of moves.

mod shortest;
pub(crate) mod walk;

mod bundles;
pub(crate) mod frontier;
mod local;
mod race;
pub(crate) mod subsets;

mod branch;

mod relay;

use std::sync::Arc;

use crate::algebra::Group;
use crate::budget::{Budget, Deadline, SolveError};
use crate::method::{Candidate, Estimated, Method};
use crate::vector::Vector;
use crate::wiring::Matrix;

pub(crate) use branch::Relabelling;
pub(crate) use shortest::Shortest;

pub(crate) const SEARCHES: [Candidate<Cosets, dyn Search>; 2] =
    [Candidate { offer: walk::offer, forced_by: &[Method::Sweep] }, Candidate { offer: relay::offer, forced_by: &[] }];

/// The cosets of one group of the moves of a matrix.
#[derive(Clone, Debug)]
pub(crate) struct Cosets {
    pub group: Arc<Group>,
    pub matrix: Arc<Matrix>,
}

/// One coset to search.
pub(crate) struct Quest<'a> {
    pub start: &'a Vector,
    pub deadline: Deadline<'a>,
    /// Another goal has a solution that is better than any here of this cost, so a bound that high is enough.
    pub pointless_from: usize,
    /// The ways to swap the group's moves about that keep the coset, but for the identity.
    pub symmetries: &'a dyn Fn() -> Vec<Relabelling>,
    /// Is told the best cost and the bound, as they improve.
    pub report: &'a (dyn Fn(usize, usize) + Sync),
}

impl<'a> Quest<'a> {
    pub fn plain(start: &'a Vector, deadline: Deadline<'a>) -> Self {
        Self { start, deadline, pointless_from: usize::MAX, symmetries: &Vec::new, report: &|_, _| () }
    }
}

/// What a search declines to do.
const TASK_IN_WORDS: &str = "prove a solution shortest among so many";

/// A search of the cosets of one group. Only one that [always answers](Estimated::always_answers) reads the clock.
pub(crate) trait Search: Estimated {
    /// The cheapest presses in the coset, or the best found by the deadline.
    fn shortest(&self, quest: &Quest, budget: &Budget) -> Result<Found, SolveError>;

    /// Counts the cheapest presses in the coset of `start`, and keeps the first `keep` of them.
    fn all(&self, start: &Vector, keep: usize, budget: &Budget, deadline: Deadline) -> Result<Shortest, SolveError>;
}

/// Some presses, and a cost that nothing in their coset is below.
pub(crate) struct Found {
    pub presses: Vector,
    pub lower_bound: usize,
}
