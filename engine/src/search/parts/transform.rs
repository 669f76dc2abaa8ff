//! The cost of every word of a part with two states, by the Walsh–Hadamard transform.
//!
//! A word's *score* is the price of the moves that it leaves alone, less that of those it presses. Each move adds its
//! price to the score or takes it away, by the parity of the word's bits in the move's *column*. So the scores of all
//! the words are the transform of the prices, set out by column.
//!
//! The lowest bits of a word number the vectors of a block, the next number their lanes, and the rest the blocks.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch, prelude::*};
use rayon::prelude::*;

use super::cheapest::Cheapest;
use super::words::Costed;
use crate::algebra::Group;
use crate::budget::{Deadline, SolveError};
use crate::vector::Vector;

/// One pass transforms this many vectors together, which stay in registers.
const RADIX: usize = 16;

/// Two passes transform a slice, which stays in the first cache. A third joins the slices of a block.
const SLICE: usize = RADIX * RADIX;
const BLOCK: usize = RADIX * SLICE;

/// One thread takes this many words between looks at the clock.
const WORDS_IN_A_TASK: u64 = 1 << 23;

/// A larger part would take years.
const MOST_RANK: usize = 56;

/// Whether a part has two states, and its scores fit the lanes.
pub(super) fn serves(part: &Group) -> bool {
    let greatest_score = part.moves.len().saturating_mul(part.costs.highest_price());
    part.modulus == 2 && greatest_score < i16::MAX as usize && part.patterns.rows.len() <= MOST_RANK
}

/// The moves that have one column, with what they add to the score of the word zero.
struct Term {
    column: u64,
    score: i16,
}

pub(super) struct Transform {
    /// In the order of the vectors at which they are set out.
    terms: Vec<Term>,
    /// The cost of pressing every move.
    dearest: i32,
    words: u64,
}

impl Transform {
    /// `origin` is the member whose word is zero.
    pub fn new(part: &Group, origin: &Vector) -> Self {
        let (mut terms, mut dearest) = (Vec::new(), 0);
        for at in 0..part.moves.len() {
            let price = part.costs.dial(at).price as i16;
            terms.push(Term { column: 0, score: if origin.get(at) == 0 { price } else { -price } });
            dearest += i32::from(price);
        }
        for (bit, pattern) in part.patterns.vectors().enumerate() {
            pattern.support().for_each(|at| terms[at].column |= 1 << bit);
        }
        terms.sort_unstable_by_key(|term| (term.column % BLOCK as u64, term.column));
        terms.dedup_by(|later, earlier| {
            earlier.score += if later.column == earlier.column { later.score } else { 0 };
            later.column == earlier.column
        });
        Self { terms, dearest, words: 1 << part.patterns.rows.len() }
    }

    /// Offers every word that `cheapest` may want.
    pub fn list(&self, cheapest: Cheapest, level: Level, deadline: Deadline) -> Result<Cheapest, SolveError> {
        let cheapest = Mutex::new(cheapest);
        let tasks = usize::try_from(self.words.div_ceil(WORDS_IN_A_TASK)).unwrap_or(usize::MAX);
        (0..tasks).into_par_iter().try_for_each(|task| {
            deadline.check()?;
            let first = task as u64 * WORDS_IN_A_TASK;
            dispatch!(level, simd => self.list_some(simd, first..self.words.min(first + WORDS_IN_A_TASK), &cheapest))
        })?;
        Ok(cheapest.into_inner().expect("no thread panics with the lock"))
    }

    #[inline(always)]
    fn list_some<S: Simd>(&self, simd: S, words: Range<u64>, cheapest: &Mutex<Cheapest>) -> Result<(), SolveError> {
        let (lanes, zero) = (S::i16s::LEN, S::i16s::splat(simd, 0));
        let signs_of_lanes = |bits: usize| S::i16s::from_fn(simd, |lane| sign((bits & lane) as u64));
        let signs = Vec::from_iter((0..lanes).map(signs_of_lanes));
        let mut block = Vec::from_iter(std::iter::repeat_n(zero, BLOCK));
        let mut least_score = self.least_score(&cheapest.lock().expect("no thread panics with the lock"));
        for first_word in words.step_by(BLOCK * lanes) {
            let mut terms = self.terms.as_slice();
            for (number, slice) in block.as_chunks_mut::<SLICE>().0.iter_mut().enumerate() {
                slice.fill(zero);
                while let [Term { column, score }, rest @ ..] = terms
                    && *column as usize / SLICE % RADIX == number
                {
                    let own = signs[*column as usize / BLOCK % lanes] * (score * sign(column & first_word));
                    slice[*column as usize % SLICE] += own;
                    terms = rest;
                }
                transform_slice::<S>(slice);
            }
            for within in 0..SLICE {
                let scores = butterflies::<S>(gather::<S>(&block[within..], SLICE));
                if greatest::<S>(&scores).simd_ge(least_score).any_true() {
                    least_score = self.offer::<S>(&scores, first_word + within as u64, cheapest)?;
                }
            }
        }
        Ok(())
    }

    /// Offers the words at one place of all the slices. Returns the least score that is wanted from now on.
    #[inline(always)]
    fn offer<S: Simd>(
        &self,
        scores: &[S::i16s; RADIX],
        first_word: u64,
        to: &Mutex<Cheapest>,
    ) -> Result<i16, SolveError> {
        let mut cheapest = to.lock().expect("no thread panics with the lock");
        let least_score = self.least_score(&cheapest);
        for (slice, scores) in scores.iter().enumerate() {
            if !scores.simd_ge(least_score).any_true() {
                continue;
            }
            for (lane, &score) in scores.as_slice().iter().enumerate() {
                let word = first_word + (lane * BLOCK + slice * SLICE) as u64;
                // A small part repeats its words to fill a block.
                if score >= least_score && word < self.words {
                    cheapest.offer(Costed { cost: (self.dearest - i32::from(score)) as u32 / 2, word })?;
                }
            }
        }
        Ok(self.least_score(&cheapest))
    }

    fn least_score(&self, cheapest: &Cheapest) -> i16 {
        let dearest_wanted = (i64::from(cheapest.unlisted) - 1).min(self.dearest.into()) as i32;
        (self.dearest - 2 * dearest_wanted).min(i16::MAX.into()) as i16
    }
}

#[inline(always)]
fn sign(bits: u64) -> i16 {
    1 - 2 * (bits.count_ones() % 2) as i16
}

#[inline(always)]
fn transform_slice<S: Simd>(slice: &mut [S::i16s; SLICE]) {
    for run in slice.as_chunks_mut::<RADIX>().0 {
        *run = butterflies::<S>(*run);
    }
    for first in 0..RADIX {
        for (at, vector) in butterflies::<S>(gather::<S>(&slice[first..], RADIX)).into_iter().enumerate() {
            slice[first + at * RADIX] = vector;
        }
    }
}

#[inline(always)]
fn gather<S: Simd>(vectors: &[S::i16s], stride: usize) -> [S::i16s; RADIX] {
    let mut gathered = [vectors[0]; RADIX];
    for (at, vector) in gathered.iter_mut().enumerate() {
        *vector = vectors[at * stride];
    }
    gathered
}

/// The transform of a few vectors. Each round pairs neighbours, and moves the bit that it has dealt with to the top.
#[inline(always)]
fn butterflies<S: Simd>(mut vectors: [S::i16s; RADIX]) -> [S::i16s; RADIX] {
    for _ in 0..RADIX.ilog2() {
        let before = vectors;
        for pair in 0..RADIX / 2 {
            vectors[pair] = before[2 * pair] + before[2 * pair + 1];
            vectors[pair + RADIX / 2] = before[2 * pair] - before[2 * pair + 1];
        }
    }
    vectors
}

#[inline(always)]
fn greatest<S: Simd>(vectors: &[S::i16s; RADIX]) -> S::i16s {
    let mut greatest = vectors[0];
    for &vector in &vectors[1..] {
        greatest = greatest.max(vector);
    }
    greatest
}
