//! Follows every move from a position, and settles the chances of each strongly connected component once all that it
//! leads to is settled. The components are found by Gabow's path-based search.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::chain::{self, Row};
use crate::budget::{Budget, SolveError};
use crate::calibration::risk::{BYTES_PER_MOVE, BYTES_PER_OPEN_ENTRY, BYTES_PER_SETTLED_ENTRY};
use crate::retrograde::{Successors, Table};

/// Rounding must not hide that a position can be lost.
const NEARLY_SURE: f64 = 1.0 - f64::EPSILON;

/// The memory is checked once for so many entries.
const ENTRIES_BETWEEN_CHECKS: usize = 1024;

/// The chances of entries that are solvable and not won. One is 1 only if no dead end can be reached.
pub(super) type Settled = FxHashMap<usize, f64>;

pub(super) struct Search<'a> {
    table: &'a Table,
    successors: &'a Successors,
    settled: &'a mut Settled,
    /// The entries that are met and not settled, in that order, each with its part of `ends`.
    open: Vec<(usize, Range<usize>)>,
    place_in_open: FxHashMap<usize, usize>,
    /// The entries that their moves lead to.
    ends: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(table: &'a Table, successors: &'a Successors, settled: &'a mut Settled) -> Self {
        Self { table, successors, settled, open: Vec::new(), place_in_open: FxHashMap::default(), ends: Vec::new() }
    }

    pub fn chance(mut self, start: usize, budget: &Budget) -> Result<f64, SolveError> {
        if let Some(chance) = self.known(start) {
            return Ok(chance);
        }
        // Each step of the path has a place in `open` and the moves that it has still to follow.
        let mut path = vec![self.enter(start, budget)?];
        // These are the places in `open` at which a component may begin.
        let mut roots = vec![0];
        while let Some((place, moves)) = path.last_mut() {
            let Some(next) = moves.next().map(|end| self.ends[end]) else {
                if let Some(root) = roots.pop_if(|root| root == place) {
                    self.settle(root, budget)?;
                }
                path.pop();
                continue;
            };
            if let Some(&earlier) = self.place_in_open.get(&next) {
                while roots.pop_if(|root| *root > earlier).is_some() {}
            } else if self.known(next).is_none() {
                roots.push(self.open.len());
                path.push(self.enter(next, budget)?);
            }
        }
        Ok(self.settled[&start])
    }

    fn known(&self, entry: usize) -> Option<f64> {
        match self.table.distances.get(entry) {
            None => Some(0.0),
            Some(0) => Some(1.0),
            Some(_) => self.settled.get(&entry).copied(),
        }
    }

    fn enter(&mut self, entry: usize, budget: &Budget) -> Result<(usize, Range<usize>), SolveError> {
        let (place, first) = (self.open.len(), self.ends.len());
        if (place + self.settled.len()).is_multiple_of(ENTRIES_BETWEEN_CHECKS) {
            budget.monitor.check()?;
            let of_entries = BYTES_PER_OPEN_ENTRY * place + BYTES_PER_SETTLED_ENTRY * self.settled.len();
            if of_entries + BYTES_PER_MOVE * first > budget.room() {
                return Err(SolveError::Outgrown(budget.memory));
            }
        }
        // A move that changes nothing only puts off the choice among the others.
        self.successors
            .each_legal(&self.table.space, entry, |next, _| self.ends.extend((next != entry).then_some(next)));
        self.open.push((entry, first..self.ends.len()));
        self.place_in_open.insert(entry, place);
        Ok((place, first..self.ends.len()))
    }

    /// Settles the component that is all of `open` from `root` on.
    fn settle(&mut self, root: usize, budget: &Budget) -> Result<(), SolveError> {
        let (mut rows, mut can_be_lost) = (Vec::new(), false);
        for (_, moves) in &self.open[root..] {
            let mut row = Row::default();
            for next in &self.ends[moves.clone()] {
                if let Some(place) = self.place_in_open.get(next) {
                    row.within.push((place - root) as u32);
                } else {
                    let chance = self.known(*next).expect("all that a component leads to is settled before it");
                    (row.exits, row.wins) = (row.exits + 1.0, row.wins + chance);
                    can_be_lost |= chance < 1.0;
                }
            }
            rows.push(row);
        }
        // Only a database that is wrong can call a position solvable from which no move leads on.
        if rows.iter().all(|row| row.wins == 0.0) {
            return Err(SolveError::DamagedTable);
        }
        let chances = can_be_lost.then(|| chain::chances(&rows, &budget.monitor)).transpose()?;
        self.ends.truncate(self.open[root].1.start);
        for (at, (entry, _)) in self.open.drain(root..).enumerate() {
            self.place_in_open.remove(&entry);
            self.settled
                .insert(entry, chances.as_ref().map_or(1.0, |all| all[at].clamp(f64::MIN_POSITIVE, NEARLY_SURE)));
        }
        Ok(())
    }
}
