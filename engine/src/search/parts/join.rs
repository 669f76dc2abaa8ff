//! Puts the cheap words of a few parts together, which fixes the other parts.
//!
//! Each part has a *par*, and the pars add up to the limit. A part's *excess* is its cost less its par, so in a member
//! within the limit the excesses add up to zero or less. The parts are fixed by rising excess. Each then has at most an
//! equal share of the *slack*, which is what those before it have saved.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::cheapest::TOO_MANY_WORDS;
use super::listing::Listing;
use super::plan::{Step, Then};
use crate::budget::{Deadline, SolveError};
use crate::search::digits::Fields;

/// The candidates that one thread tries between looks at the clock.
const TRIES_BETWEEN_CHECKS: usize = 1 << 16;

/// Is shown a member within the limit, as its row and its cost.
pub(super) type Accept<'a> = &'a (dyn Fn(&[u64], usize) + Sync);

pub(super) struct Join<'a> {
    pub parts: &'a [Listing<'a>],
    pub fields: Fields,
    pub pars: &'a [i32],
    pub limit: i32,
    pub deadline: Deadline<'a>,
    pub accept: Accept<'a>,
}

/// A member of which some parts are fixed.
struct Partial {
    row: Vec<u64>,
    slack: i32,
    /// The excess and the number of the last of them. No later part comes before that.
    last: (i32, usize),
}

/// The words that one step may choose, as columns. They are sorted by residue, and then by excess.
struct Candidates {
    /// What the free digits cannot change of a word. A partial member can take only words with its own.
    residues: Vec<u64>,
    excesses: Vec<i32>,
    /// For each word of a row, what choosing each candidate adds to it.
    changes: Vec<Vec<u64>>,
}

impl Join<'_> {
    /// `start` is the row of any member.
    pub fn run(&self, first_steps: &[Step], start: &[u64], bytes: usize) -> Result<(), SolveError> {
        self.take(first_steps, &[Partial { row: start.to_vec(), slack: 0, last: (i32::MIN / 2, 0) }], bytes)
    }

    fn take(&self, steps: &[Step], partials: &[Partial], bytes: usize) -> Result<(), SolveError> {
        // The list of partial members may be half empty.
        let bytes_of_a_partial = 2 * size_of::<Partial>() + size_of::<u64>() * (self.parts.len() + 2);
        for step in steps {
            let ranges = partials.iter().map(|partial| excesses_for(partial, step));
            let Some((least, most)) = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { break };
            let candidates = self.candidates(step, least, most, bytes)?;
            let Then::Fix(next_steps) = &step.then else {
                self.finish_all(step, &candidates, partials)?;
                continue;
            };
            let (mut longer, mut bytes) = (Vec::new(), bytes - candidates.excesses.len() * self.bytes_of_a_candidate());
            for partial in self.deadline.cut(partials.iter()) {
                let (base, range) = self.matching(step, &candidates, partial);
                bytes = bytes.checked_sub(range.len() * bytes_of_a_partial).ok_or(TOO_MANY_WORDS)?;
                longer.extend(range.map(|at| self.extend(step, &candidates, partial, &base, at)));
            }
            self.deadline.check()?;
            self.take(next_steps, &longer, bytes)?;
        }
        Ok(())
    }

    /// A candidate is held twice while they are sorted.
    fn bytes_of_a_candidate(&self) -> usize {
        2 * size_of::<u64>() * (self.parts.len() + 2)
    }

    /// Writes the row that changes the step's free digits from zero to those of `word`, and returns the residue.
    #[inline]
    fn lift(&self, step: &Step, word: u64, change: &mut [u64]) -> u64 {
        change.fill(0);
        for (digit, row) in &step.free_digits {
            for _ in 0..self.fields.digit(word, *digit) {
                change.iter_mut().zip(row).for_each(|(sum, &more)| *sum = self.fields.add(*sum, more));
            }
        }
        self.fields.subtract(word, change[step.part])
    }

    fn candidates(&self, step: &Step, least: i32, most: i32, bytes: usize) -> Result<Candidates, SolveError> {
        let (par, width) = (self.pars[step.part], self.parts.len());
        let words = self.parts[step.part].between(par + least, par + most);
        let left = if let Then::Try(rows) = &step.then { rows.clone() } else { vec![vec![0; width]] };
        if words.len() > bytes / left.len() / self.bytes_of_a_candidate() {
            return Err(TOO_MANY_WORDS);
        }

        let mut rows = vec![0; words.len() * width];
        let lifted = self.deadline.cut(words.iter().zip(rows.chunks_mut(width)).enumerate());
        let mut order = Vec::from_iter(lifted.map(|(at, (costed, row))| (self.lift(step, costed.word, row), at)));
        self.deadline.check()?;
        order.sort_unstable();
        let all = || order.iter().flat_map(|&(residue, at)| left.iter().map(move |more| (residue, at, more)));
        let column =
            |word: usize| all().map(|(_, at, more)| self.fields.add(rows[at * width + word], more[word])).collect();
        Ok(Candidates {
            residues: all().map(|(residue, ..)| residue).collect(),
            excesses: all().map(|(_, at, _)| words[at].cost as i32 - par).collect(),
            changes: (0..width).map(column).collect(),
        })
    }

    /// The row of a partial member with the step's free digits at zero, and the candidates that it may take.
    fn matching(&self, step: &Step, candidates: &Candidates, partial: &Partial) -> (Vec<u64>, std::ops::Range<usize>) {
        let mut base = partial.row.clone();
        let residue = self.lift(step, partial.row[step.part], &mut base);
        base.iter_mut().zip(&partial.row).for_each(|(change, &word)| *change = self.fields.subtract(word, *change));

        let (least, most) = excesses_for(partial, step);
        let first = candidates.residues.partition_point(|&other| other < residue);
        let alike = candidates.residues[first..].partition_point(|&other| other == residue);
        let excesses = &candidates.excesses[first..][..alike];
        let end = excesses.partition_point(|&excess| excess <= most);
        (base, first + excesses[..end].partition_point(|&excess| excess < least)..first + end)
    }

    fn extend(&self, step: &Step, candidates: &Candidates, partial: &Partial, base: &[u64], at: usize) -> Partial {
        let row = base.iter().zip(&candidates.changes).map(|(&word, changes)| self.fields.add(word, changes[at]));
        let excess = candidates.excesses[at];
        Partial { row: row.collect(), slack: partial.slack - excess, last: (excess, step.part) }
    }

    fn finish_all(&self, step: &Step, candidates: &Candidates, partials: &[Partial]) -> Result<(), SolveError> {
        let level = Level::new();
        partials.par_iter().with_max_len(64).try_for_each_init(
            || 0,
            |tries, partial| {
                let (base, range) = self.matching(step, candidates, partial);
                for first in range.clone().step_by(TRIES_BETWEEN_CHECKS) {
                    let piece = first..range.end.min(first + TRIES_BETWEEN_CHECKS);
                    if *tries == 0 {
                        self.deadline.check()?;
                    }
                    *tries = if *tries + piece.len() < TRIES_BETWEEN_CHECKS { *tries + piece.len() } else { 0 };
                    dispatch!(level, _ => self.finish(step, candidates, partial, &base, piece));
                }
                Ok(())
            },
        )
    }

    /// Tries candidates that fix the whole member. Nearly all fail on the floor of the first other part.
    #[inline(always)]
    fn finish(
        &self,
        step: &Step,
        candidates: &Candidates,
        partial: &Partial,
        base: &[u64],
        range: std::ops::Range<usize>,
    ) {
        let Some(&other) = step.rest.first() else {
            return range.into_iter().for_each(|at| self.check(step, candidates, partial, base, at));
        };
        let (floors, ceiling, parts_at_least) =
            (&self.parts[other].floors, self.pars[other] + partial.slack, step.rest.len() as i32);
        let columns = candidates.changes[other][range.clone()].iter().zip(&candidates.excesses[range.clone()]);
        for (at, (&change, &excess)) in range.zip(columns) {
            if floors.of(self.fields.add(base[other], change)) + parts_at_least * excess <= ceiling {
                self.check(step, candidates, partial, base, at);
            }
        }
    }

    /// Accepts a member if it is within the limit, and the parts that were fixed are its first by excess.
    #[inline(always)]
    fn check(&self, step: &Step, candidates: &Candidates, partial: &Partial, base: &[u64], at: usize) {
        let excess = candidates.excesses[at];
        let word = |part: usize| self.fields.add(base[part], candidates.changes[part][at]);
        let least_excess = |part: usize| excess.max(self.parts[part].floors.of(word(part)) - self.pars[part]);
        let mut slack = partial.slack - excess - step.rest.iter().map(|&part| least_excess(part)).sum::<i32>();
        for &part in &step.rest {
            if slack < 0 {
                return;
            }
            let own = self.parts[part].cost(word(part)) - self.pars[part];
            if (own, part) < (excess, step.part) {
                return;
            }
            slack -= own - least_excess(part);
        }
        if slack < 0 {
            return;
        }
        (self.accept)(&self.extend(step, candidates, partial, base, at).row, (self.limit - slack) as usize);
    }
}

/// The least and the most excess that the step's part may have.
fn excesses_for(Partial { slack, last: (excess, part), .. }: &Partial, step: &Step) -> (i32, i32) {
    (excess + i32::from(step.part < *part), slack.div_euclid(step.rest.len() as i32 + 1))
}
