//! Searches for the shortest solution of one position.
//!
//! The search of a [`graph`] serves every rule. The others are for linear systems. Elimination gives one solution of
//! those, all the others are that one plus a quiet pattern, and together they are its *coset*. Each search but those
//! along a [`frontier`] looks for the cheapest member of a coset, within one group of moves.

mod digits;
pub(crate) mod graph;
mod incumbent;
pub(crate) mod packing;
mod shortest;

mod structure;
pub(crate) mod walk;

mod bundles;
pub(crate) mod few;
pub(crate) mod frontier;
mod local;
mod parts;
pub(crate) mod subsets;
mod switches;

mod branch;

mod coset;

pub(crate) use branch::Relabelling;
pub(crate) use coset::{LargeGroup, OpenCoset};
pub(crate) use incumbent::Incumbent;
pub(crate) use shortest::Shortest;
pub(crate) use structure::Allowance;
