//! The parts, and the orders in which they are fixed. This depends on the quiet patterns alone, so it serves every position.

use super::listing::{self, Part};
use super::partitions::Blocks;
use crate::algebra::{Echelon, Group};
use crate::calibration::parts::PAIR;
use crate::search::digits::Fields;
use crate::search::walk;
use crate::vector::Vector;

/// A split is of use only if no part keeps more than this share of the rank.
const MOST_SHARE_OF_RANK: f64 = 0.75;

const MOST_PARTS: usize = 32;
const MOST_STEPS: usize = 2000;

/// No more parts are fixed once the members that are left are this few.
const MOST_LEFT: f64 = 16.0;

/// A member of the coset is held as a *row*: its word in each of the parts.
#[derive(Debug)]
pub(super) struct Split {
    pub parts: Vec<Part>,
    /// One for each part that may be the cheapest.
    pub first_steps: Vec<Step>,
    /// The most parts that are fixed in turn.
    pub depth: usize,
}

/// Fixing the word of one more part.
#[derive(Debug)]
pub(super) struct Step {
    pub part: usize,
    /// Each digit of that word that is still free, with the row that adds one to it and keeps all that is fixed.
    pub free_digits: Vec<(usize, Vec<u64>)>,
    /// The parts that are still not fixed.
    pub rest: Vec<usize>,
    pub then: Then,
}

#[derive(Debug)]
pub(super) enum Then {
    Fix(Vec<Step>),
    /// All the rows that keep what is fixed, of which the first is zero.
    Try(Vec<Vec<u64>>),
}

impl Split {
    /// `None` unless the blocks are few, and each has a low rank.
    pub fn new(whole: &Group, blocks: &Blocks) -> Option<Self> {
        let (fields, members) = (Fields::new(whole.modulus), blocks.part(&Vec::from_iter(0..whole.moves.len())));
        let most_rank = ((MOST_SHARE_OF_RANK * whole.patterns.rows.len() as f64) as usize).min(fields.most_digits());
        if members.len() > MOST_PARTS {
            return None;
        }
        let groups = members.into_iter().map(|members| whole.restricted_to(members, most_rank));
        let groups: Vec<Group> = groups.collect::<Option<_>>()?;
        let (first_steps, depth) = Steps::new(whole, &groups, fields).first()?;
        Some(Self { parts: groups.into_iter().map(Part::new).collect(), first_steps, depth })
    }

    /// The estimated time, on one thread, to list the words of all the parts.
    pub fn listing_nanos(&self) -> f64 {
        self.parts.iter().map(|part| listing::nanos(&part.group)).sum()
    }

    /// The same to join them, for a random position of a coset of this size.
    pub fn joining_nanos(&self, size: f64) -> f64 {
        // The cheapest member is about as rare as one in `size`. If its costs are normal, then the parts that fix it are
        // as rare together as that to the power of their share of all the parts.
        let log_sizes: f64 = self.parts.iter().map(|part| part.group.patterns.rough_size().ln()).sum();
        PAIR * size.powf(1.0 - size.ln() / log_sizes)
    }
}

/// Plans the steps of a split. A row is a vector here, with the digits of one word after another.
struct Steps {
    fields: Fields,
    /// Where the digits of each word lie.
    spans: Vec<std::ops::Range<usize>>,
    patterns: Vec<Vector>,
    count: usize,
    depth: usize,
}

impl Steps {
    fn new(whole: &Group, parts: &[Group], fields: Fields) -> Self {
        let (mut pivots, mut spans) = (Vec::new(), Vec::new());
        for Group { moves, patterns, .. } in parts {
            spans.push(pivots.len()..pivots.len() + patterns.rows.len());
            pivots.extend(patterns.rows.iter().map(|row| moves[row.pivot]));
        }
        let patterns = whole.patterns.vectors().map(|pattern| pattern.select(&pivots)).collect();
        Self { fields, spans, patterns, count: 0, depth: 0 }
    }

    fn first(mut self) -> Option<(Vec<Step>, usize)> {
        let (patterns, parts) = (std::mem::take(&mut self.patterns), Vec::from_iter(0..self.spans.len()));
        Some((self.steps(&patterns, &parts)?, self.depth))
    }

    /// A step for each of `parts`, given the patterns that keep the others.
    fn steps(&mut self, patterns: &[Vector], parts: &[usize]) -> Option<Vec<Step>> {
        self.depth = self.depth.max(self.spans.len() + 1 - parts.len());
        self.count += parts.len();
        if self.count > MOST_STEPS {
            return None;
        }
        let step = |&part: &usize| {
            // With the part's digits put first, elimination parts the patterns that change its word from those that do not.
            let (own, len) = (self.spans[part].clone(), patterns.first().map_or(0, Vector::len));
            let (own_first, back) =
                (Vec::from_iter(own.clone().chain(0..len)), Vec::from_iter(own.len()..own.len() + len));
            let mut changing = Echelon::of(patterns.iter().map(|pattern| pattern.select(&own_first))).rows;
            let keeping = changing.split_off(changing.partition_point(|row| row.pivot < own.len()));

            let rest = Vec::from_iter(parts.iter().copied().filter(|&other| other != part));
            let then = if crate::algebra::rough_size(&keeping) > MOST_LEFT {
                Then::Fix(self.steps(&Vec::from_iter(keeping.iter().map(|row| row.vector.select(&back))), &rest)?)
            } else {
                let mut rows = Vec::new();
                let zero = Vector::zero(self.fields.modulus, own_first.len());
                walk::each(&keeping, zero, |member| rows.push(self.pack(&member.select(&back))));
                Then::Try(rows)
            };
            let free_digits = changing.iter().map(|row| (row.pivot, self.pack(&row.vector.select(&back)))).collect();
            Some(Step { part, free_digits, rest, then })
        };
        parts.iter().map(step).collect()
    }

    fn pack(&self, row: &Vector) -> Vec<u64> {
        self.spans.iter().map(|span| self.fields.pack(row, span.clone())).collect()
    }
}
