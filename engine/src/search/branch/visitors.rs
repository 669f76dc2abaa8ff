//! What is done with the leaves that the kernel reaches.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::kernel::{Leaf, Visitor};

/// The best leaf so far. Among equally short ones the task of the lowest rank wins, so the result does not depend on
/// which thread is first.
pub(super) struct BestLeaf<'a> {
    /// The length in the high half and the rank in the low half, so that comparing keys compares both.
    key: AtomicU64,
    leaf: Mutex<Option<Leaf>>,
    /// The least difference between two lengths.
    spacing: usize,
    /// No leaf is shorter than this.
    pub least: usize,
    /// Is told each better length.
    report: &'a (dyn Fn(usize) + Sync),
}

fn key(length: usize, rank: usize) -> u64 {
    (length as u64) << 32 | rank as u64
}

impl<'a> BestLeaf<'a> {
    /// No leaf yet, but a known solution of this length.
    pub fn new(length: usize, spacing: usize, report: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { key: AtomicU64::new(key(length, 0)), leaf: Mutex::new(None), spacing, least: 0, report }
    }

    fn length_and_rank(&self) -> (usize, usize) {
        let key = self.key.load(Relaxed);
        ((key >> 32) as usize, key as u32 as usize)
    }

    pub fn length(&self) -> usize {
        self.length_and_rank().0
    }

    pub fn leaf(&self) -> Option<Leaf> {
        *self.leaf.lock().expect("no thread panics with the lock")
    }

    pub fn offer(&self, leaf: Leaf, rank: usize) {
        let key = key(leaf.length, rank);
        let mut best = self.leaf.lock().expect("no thread panics with the lock");
        if self.key.fetch_min(key, Relaxed) > key {
            *best = Some(leaf);
            (self.report)(leaf.length);
        }
    }
}

/// Takes the best of the first leaves that are reached, and then wants no more.
#[derive(Default)]
pub(super) struct Dive {
    pub leaf: Option<Leaf>,
}

impl Visitor for Dive {
    fn wanted_below(&self) -> usize {
        if self.leaf.is_some() { 0 } else { usize::MAX }
    }

    fn visit(&mut self, leaf: Leaf) {
        self.leaf = Some(self.leaf.map_or(leaf, |known| known.min(leaf)));
    }
}

/// Looks for leaves that beat the incumbent and are shorter than `ceiling`.
pub(super) struct Improving<'a> {
    pub best: &'a BestLeaf<'a>,
    pub rank: usize,
    pub ceiling: usize,
}

impl Visitor for Improving<'_> {
    fn wanted_below(&self) -> usize {
        let (length, best_rank) = self.best.length_and_rank();
        let least_gain = if self.rank < best_rank { 0 } else { self.best.spacing };
        let wanted_below = (length + 1).saturating_sub(least_gain).min(self.ceiling);
        if wanted_below > self.best.least { wanted_below } else { 0 }
    }

    fn visit(&mut self, leaf: Leaf) {
        self.best.offer(leaf, self.rank);
    }
}

/// Hands on every leaf that is no longer than `length`.
pub(super) struct Collecting<'a> {
    pub length: usize,
    pub collect: &'a (dyn Fn(Leaf) + Sync),
}

impl Visitor for Collecting<'_> {
    fn wanted_below(&self) -> usize {
        self.length + 1
    }

    fn visit(&mut self, leaf: Leaf) {
        (self.collect)(leaf);
    }
}
