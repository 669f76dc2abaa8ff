//! What counting gives.

use num_bigint::BigUint;

use crate::vector::Vector;

/// How many of the hardest positions are kept.
pub(crate) const HARDEST: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Tally {
    /// How many there are at each distance. The last is not zero.
    pub counts: Vec<BigUint>,
    /// Some at the greatest distance: positions from a table, else presses.
    pub hardest: Vec<Vector>,
}

impl Tally {
    pub(super) fn new(counts: impl IntoIterator<Item: Into<BigUint>>, hardest: Vec<Vector>) -> Self {
        let mut counts: Vec<BigUint> = counts.into_iter().map(Into::into).collect();
        while counts.last() == Some(&BigUint::ZERO) {
            counts.pop();
        }
        Self { counts, hardest }
    }

    /// Adding in the order of the work keeps the hardest the same, however the work was shared out.
    pub fn append(mut self, later: Self) -> Self {
        if later.counts.len() > self.counts.len() {
            self.hardest.clear();
            self.counts.resize(later.counts.len(), BigUint::ZERO);
        }
        if later.counts.len() == self.counts.len() {
            self.hardest.extend(later.hardest);
            self.hardest.truncate(HARDEST);
        }
        self.counts.iter_mut().zip(later.counts).for_each(|(count, more)| *count += more);
        self
    }

    pub fn divided_by(mut self, times: &BigUint) -> Self {
        self.counts.iter_mut().for_each(|count| *count /= times);
        self
    }
}

/// The first few items offered at the greatest distance so far.
#[derive(Debug)]
pub(super) struct Deepest<T> {
    distance: usize,
    pub found: Vec<T>,
}

impl<T> Deepest<T> {
    pub fn new() -> Self {
        Self { distance: 0, found: Vec::new() }
    }

    #[inline(always)]
    pub fn wants(&self, distance: usize) -> bool {
        distance >= self.wanted_from()
    }

    #[inline(always)]
    pub fn wanted_from(&self) -> usize {
        self.distance + usize::from(self.found.len() == HARDEST)
    }

    pub fn offer(&mut self, distance: usize, item: T) {
        if distance > self.distance {
            *self = Self { distance, found: Vec::new() };
        }
        if self.wants(distance) {
            self.found.push(item);
        }
    }

    /// Merging in the order of the work keeps the result the same on any number of threads.
    pub fn append(&mut self, later: Self) {
        for item in later.found {
            self.offer(later.distance, item);
        }
    }
}
