//! The cheap words of one part, for one position.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

use super::cheapest::{Cheapest, Order};
use super::transform::{self, Transform};
use super::words::{Costed, Floors};
use crate::algebra::{Class, Group, Row};
use crate::budget::{Deadline, SolveError};
use crate::calibration::parts::*;
use crate::search::digits::Fields;
use crate::search::walk;
use crate::vector::Vector;

/// A walk takes at most this many words between looks at the clock.
const WORDS_IN_A_WALK: f64 = 7e4;

const MOST_SUMS: u32 = 256;

/// Some of a group's moves, with the quiet patterns as they are there.
#[derive(Debug)]
pub(super) struct Part {
    /// Its moves are numbered as the entries of the whole group are.
    pub group: Group,
    classes: Vec<Class>,
    /// For each run of digits of a word, what each of its values adds to the presses. They are made on first use.
    sums: OnceLock<Vec<Vec<Vector>>>,
}

impl Part {
    pub fn new(group: Group) -> Self {
        Self { classes: group.classes_under(&[]), group, sums: OnceLock::new() }
    }

    /// What each run of this many digits adds is looked up at once.
    fn digits_in_a_run(&self) -> usize {
        MOST_SUMS.ilog(self.group.modulus) as usize
    }

    fn sums(&self) -> &[Vec<Vector>] {
        let Group { patterns, modulus, .. } = &self.group;
        let sums_of = |rows: &[Row]| {
            let values = 0..u64::from(*modulus).pow(rows.len() as u32);
            values.map(|value| walk::nth(rows, self.group.no_presses(), value)).collect()
        };
        self.sums.get_or_init(|| patterns.rows.chunks(self.digits_in_a_run()).map(sums_of).collect())
    }

    /// The bytes of those sums.
    pub fn bytes(&self) -> usize {
        let runs = self.group.patterns.rows.len().div_ceil(self.digits_in_a_run());
        runs * MOST_SUMS as usize * Vector::footprint(self.group.modulus, self.group.moves.len())
    }
}

/// The estimated time to go through all the words of a part, on one thread.
pub(super) fn nanos(part: &Group) -> f64 {
    let words = part.patterns.rough_size();
    if part.patterns.rows.len() > Fields::new(part.modulus).most_digits() {
        f64::INFINITY
    } else if transform::serves(part) {
        SETTING_UP_A_TRANSFORM + words * (TRANSFORMING_A_WORD + TRANSFORMING_PER_MOVE * part.moves.len() as f64)
    } else {
        walk::nanos(&part.patterns.rows, &part.costs) + words * LISTING_A_WORD
    }
}

/// The mean and the variance of the costs in a coset.
#[derive(Clone, Copy, Default)]
pub(super) struct Spread {
    pub mean: f64,
    pub variance: f64,
}

impl Spread {
    /// Different classes are turned independently of each other, two at a time, so their variances add.
    fn of(Part { group, classes, .. }: &Part, member: &Vector) -> Self {
        let (mut spread, modulus) = (Self::default(), group.modulus);
        for class in classes {
            let cost_after = |shift: u32| {
                let amounts = class.members.iter().map(|&at| (member.get(at) + shift) % modulus);
                amounts.map(|amount| class.dial.cost(amount)).sum::<usize>() as f64
            };
            let mean = (0..modulus).map(cost_after).sum::<f64>() / f64::from(modulus);
            let squares: f64 = (0..modulus).map(|shift| (cost_after(shift) - mean).powi(2)).sum();
            spread = spread.plus(Self { mean, variance: squares / f64::from(modulus) });
        }
        spread
    }

    pub fn plus(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, variance: self.variance + other.variance }
    }

    /// A cost that a little more than this share of the words are below, if their costs are normal.
    fn above_the_cheapest(self, share: f64) -> u32 {
        // The exponential alone overstates the tail several times.
        const MARGIN: f64 = 32.0;
        match (MARGIN * share).ln() {
            0.0.. => u32::MAX,
            log => (self.mean - (-2.0 * log * self.variance).sqrt()) as u32 + 1,
        }
    }
}

pub(super) struct Listing<'a> {
    part: &'a Part,
    group: &'a Group,
    fields: Fields,
    /// The member whose word is zero.
    origin: Vector,
    pub spread: Spread,
    /// Every word that costs less than `unlisted`, with the cheapest first.
    words: Vec<Costed>,
    unlisted: u32,
    pub floors: Floors,
}

impl<'a> Listing<'a> {
    /// `presses` are those of the whole group.
    pub fn new(part: &'a Part, presses: &Vector) -> Self {
        let origin = part.group.patterns.reduce(presses.select(&part.group.moves));
        let (fields, spread) = (Fields::new(part.group.modulus), Spread::of(part, &origin));
        Self {
            part,
            group: &part.group,
            fields,
            origin,
            spread,
            words: Vec::new(),
            unlisted: 0,
            floors: Floors::default(),
        }
    }

    /// Lists at least the words that cost up to `limit`. It lists more, so that it seldom has to begin again.
    pub fn deepen(&mut self, limit: i32, bytes: usize, deadline: Deadline) -> Result<(), SolveError> {
        let needed_below = (limit + 1).max(1) as u32;
        if needed_below <= self.unlisted {
            return Ok(());
        }
        // A walk takes about as long for a word as keeping it does, and a transform far less.
        let size = self.group.patterns.rough_size();
        let wanted = if transform::serves(self.group) { size.powf(EXPONENT_OF_A_LIST) } else { size };
        let wanted = (wanted as usize).max(self.words.len().saturating_mul(GROWTH_OF_A_LIST));
        self.list(Order { needed_below, wanted, most: bytes / BYTES_PER_WORD }, Level::new(), deadline)
    }

    pub fn list(&mut self, order: Order, level: Level, deadline: Deadline) -> Result<(), SolveError> {
        (self.words, self.floors, self.unlisted) = Default::default();
        let dearest = self.spread.above_the_cheapest(order.wanted as f64 / self.group.patterns.rough_size());
        let cheapest = Cheapest::new(order, dearest);
        let Cheapest { mut words, unlisted, .. } = match transform::serves(self.group) {
            true => Transform::new(self.group, &self.origin).list(cheapest, level, deadline)?,
            false => self.walk(cheapest, deadline)?,
        };
        words.sort_unstable_by_key(|word| word.cost);
        self.floors = Floors::new(&words, unlisted, self.group.patterns.rows.len() * self.fields.digit_bits);
        (self.words, self.unlisted) = (words, unlisted);
        Ok(())
    }

    /// The plain way, which serves any number of states.
    pub fn walk(&self, mut cheapest: Cheapest, deadline: Deadline) -> Result<Cheapest, SolveError> {
        let Group { patterns, costs, modulus, .. } = self.group;
        let inner_rows = (WORDS_IN_A_WALK.log(f64::from(*modulus)) as usize).min(patterns.rows.len());
        let (inner, outer) = patterns.rows.split_at(inner_rows);
        for piece in 0..crate::algebra::rough_size(outer) as u64 {
            let mut outcome = deadline.check();
            let start = walk::nth(outer, self.origin.clone(), piece);
            dispatch!(Level::new(), _ => walk::each(inner, start, #[inline(always)] |member| {
                let cost = costs.of(member) as u32;
                if cost < cheapest.unlisted && outcome.is_ok() {
                    outcome = cheapest.offer(Costed { cost, word: self.word_of(member) });
                }
            }));
            outcome?;
        }
        Ok(cheapest)
    }

    #[inline(always)]
    fn word_of(&self, member: &Vector) -> u64 {
        self.fields.pack(member, self.group.patterns.rows.iter().map(|row| row.pivot))
    }

    /// The word of this part in the presses of the whole group.
    pub fn word_in(&self, presses: &Vector) -> u64 {
        self.word_of(&presses.select(&self.group.moves))
    }

    /// Gives this part a word, in the presses of the whole group.
    pub fn set_word(&self, presses: &mut Vector, word: u64) {
        self.group.set_part(presses, &self.member(word));
    }

    /// The words that cost from `least` to `most`, which must have been listed.
    pub fn between(&self, least: i32, most: i32) -> &[Costed] {
        assert!(i64::from(most) < self.unlisted.into(), "a short list would give a false bound");
        let end = self.words.partition_point(|word| word.cost as i32 <= most);
        &self.words[self.words[..end].partition_point(|word| (word.cost as i32) < least)..end]
    }

    /// No word costs less than this.
    pub fn least_cost(&self) -> i32 {
        self.words.first().map_or(self.unlisted, |word| word.cost) as i32
    }

    #[inline(always)]
    fn member(&self, word: u64) -> Vector {
        let (mut member, digits) = (self.origin.clone(), self.part.digits_in_a_run());
        for (run, sums) in self.part.sums().iter().enumerate() {
            member.add(&sums[self.fields.number(word >> (run * digits * self.fields.digit_bits), digits)]);
        }
        member
    }

    #[inline(always)]
    pub fn cost(&self, word: u64) -> i32 {
        match self.floors.exactly(word, self.unlisted) {
            Some(cost) => cost,
            None => self.group.costs.of(&self.member(word)) as i32,
        }
    }
}
