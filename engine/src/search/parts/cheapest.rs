//! Keeps the cheapest of the words that a walk or a transform comes across.

use super::words::Costed;
use crate::budget::SolveError;

pub(super) const TOO_MANY_WORDS: SolveError = SolveError::OutOfReach("list so many words");

/// Which words of a part to list.
#[derive(Clone, Copy)]
pub(super) struct Order {
    /// Every word that costs less than this is needed.
    pub needed_below: u32,
    /// So many of the cheapest are wanted in any case, as a later round may need them.
    pub wanted: usize,
    /// There is no room for more.
    pub most: usize,
}

pub(super) struct Cheapest {
    order: Order,
    /// These are all the words so far that cost less than `unlisted`.
    pub words: Vec<Costed>,
    pub unlisted: u32,
    /// The length at which the dearer words are next dropped.
    next_cull: usize,
}

impl Cheapest {
    /// No word is wanted that costs `dearest` or more, unless it is needed.
    pub fn new(order: Order, dearest: u32) -> Self {
        let order = Order { wanted: order.wanted.min(order.most / 2).max(1), ..order };
        Self { order, words: Vec::new(), unlisted: dearest.max(order.needed_below), next_cull: 2 * order.wanted }
    }

    #[inline]
    pub fn offer(&mut self, word: Costed) -> Result<(), SolveError> {
        if word.cost < self.unlisted {
            self.words.push(word);
        }
        if self.words.len() < self.next_cull { Ok(()) } else { self.cull() }
    }

    fn cull(&mut self) -> Result<(), SolveError> {
        let (_, first_unwanted, _) = self.words.select_nth_unstable_by_key(self.order.wanted, |word| word.cost);
        self.unlisted = first_unwanted.cost.max(self.order.needed_below);
        self.words.retain(|word| word.cost < self.unlisted);
        self.next_cull = 2 * self.words.len().max(self.order.wanted);
        if self.next_cull > self.order.most.max(2) { Err(TOO_MANY_WORDS) } else { Ok(()) }
    }
}
