//! Numbers the positions that have the pieces of some goal. **Databases and seeded deals depend on this order.**

use std::sync::Arc;

use num_bigint::BigUint;

use super::arrangement::{Arrangement, MOST_CELLS};
use crate::budget::{Budget, SolveError};
use crate::limits::TABLE_BITS;
use crate::random::Random;
use crate::wiring::{Allowed, Wiring, pieces};

/// Where the goals have more different sets of pieces than this, every cell is a plain digit.
const MOST_STOCKS: usize = 64;

/// So it is where the sets have more orbits than this in all, as each takes some hundreds of bytes to describe.
const MOST_ORBITS: usize = 1 << 14;

/// The arrangements of one set of pieces.
#[derive(Clone, Debug)]
pub(super) struct Stock {
    /// One for each orbit. The last is the largest, and the least significant.
    pub orbits: Vec<Arrangement>,
    len: u64,
}

/// From the most significant part of an entry to the least: the uses, the stock, the other slots, and the orbits.
#[derive(Clone, Debug)]
pub(crate) struct SlotIndex {
    pub wiring: Arc<Wiring>,
    pub(super) stocks: Vec<Stock>,
    /// Slots with their sizes.
    counters: Vec<(usize, u64)>,
    digits: Vec<(usize, u64)>,
    /// How many entries there are for each setting of the counters.
    boards: u64,
}

/// The states that some condition, or some position to avoid, tells from the others on these cells.
pub(super) fn watched(wiring: &Wiring, cells: &[usize]) -> [bool; 256] {
    let mut is_watched = [false; 256];
    for condition in wiring.all_cases().flat_map(|case| case.conditions.iter().chain(&case.limits)) {
        match condition.allowed {
            _ if cells.binary_search(&condition.cell.index()).is_err() => {}
            Allowed::Is(state) | Allowed::IsNot(state) => is_watched[usize::from(state)] = true,
            Allowed::Room { .. } => return [true; 256],
        }
    }
    let avoided = wiring.avoided.iter().flat_map(|avoided| cells.iter().filter_map(|&cell| avoided.get(cell)));
    avoided.for_each(|state| is_watched[usize::from(state)] = true);
    is_watched
}

/// The watched kinds come first, so that neighbouring entries allow the same moves. The commonest of the rest fills.
fn arrangement(cells: &[usize], sorted_pieces: &[u8], is_watched: &[bool; 256]) -> Arrangement {
    let mut kinds = Vec::from_iter(sorted_pieces.chunk_by(u8::eq).map(|alike| (alike[0], alike.len())));
    kinds.sort_by_key(|&(state, pieces)| (!is_watched[usize::from(state)], pieces));
    Arrangement::new(cells.into(), kinds)
}

fn stocks(wiring: &Wiring) -> Vec<Vec<Arrangement>> {
    let is_indexed = |orbit: &&Vec<usize>| {
        orbit.len() <= MOST_CELLS && wiring.goals.iter().all(|goal| pieces::is_whole_on(orbit, goal))
    };
    let orbits = Vec::from_iter(wiring.orbits().iter().rev().filter(is_indexed));
    let mut sets: Vec<Vec<Vec<u8>>> = Vec::new();
    for goal in &wiring.goals {
        let sorted_pieces = |orbit: &&Vec<usize>| {
            let mut pieces = Vec::from_iter(orbit.iter().filter_map(|&cell| goal.get(cell)));
            pieces.sort_unstable();
            pieces
        };
        let own = orbits.iter().map(sorted_pieces).collect();
        if !sets.contains(&own) {
            sets.push(own);
        }
        if sets.len() > MOST_STOCKS || sets.len() * orbits.len() > MOST_ORBITS {
            return vec![Vec::new()];
        }
    }
    // The set with the fewest pieces of the lowest state comes first.
    sets.sort_unstable_by(|a, b| b.cmp(a));
    // A piece that never moves has one place, whatever is watched.
    let watched =
        Vec::from_iter(orbits.iter().map(|orbit| if orbit.len() > 1 { watched(wiring, orbit) } else { [false; 256] }));
    let stock =
        |own: &Vec<Vec<u8>>| (0..orbits.len()).map(|at| arrangement(orbits[at], &own[at], &watched[at])).collect();
    sets.iter().map(stock).collect()
}

#[inline]
fn append(digits: &[(usize, u64)], states: &[u8]) -> u64 {
    digits.iter().fold(0, |number, &(slot, size)| number * size + u64::from(states[slot]))
}

#[inline]
fn lay(digits: &[(usize, u64)], mut number: u64, states: &mut [u8]) {
    for &(slot, size) in digits.iter().rev() {
        (number, states[slot]) =
            if size == 2 { (number / 2, number as u8 % 2) } else { (number / size, (number % size) as u8) };
    }
}

/// The slots that are in no arrangement and count no uses.
fn plain_slots(wiring: &Wiring, orbits: &[Arrangement]) -> Vec<usize> {
    let mut is_arranged = vec![false; wiring.cells()];
    orbits.iter().flat_map(|orbit| &orbit.cells).for_each(|&cell| is_arranged[cell] = true);
    (0..wiring.counters().start).rev().filter(|&slot| !is_arranged[slot]).collect()
}

fn stock_len(wiring: &Wiring, orbits: &[Arrangement], plain: &[usize]) -> BigUint {
    let radices = orbits.iter().flat_map(Arrangement::radices).filter(|&radix| radix > 1);
    radices.product::<BigUint>() * wiring.sizes().settings_of(plain.iter().copied())
}

impl SlotIndex {
    pub fn new(wiring: &Arc<Wiring>, budget: &Budget) -> Result<Self, SolveError> {
        let stocks = stocks(wiring);
        let plain = plain_slots(wiring, &stocks[0]);
        let lens = Vec::from_iter(stocks.iter().map(|orbits| stock_len(wiring, orbits, &plain)));
        let len = lens.iter().sum::<BigUint>() * wiring.sizes().settings_of(wiring.counters());
        if len.bits() > TABLE_BITS {
            return Err(budget.out_of_memory(&len));
        }
        budget.admit_preparation(wiring.machine_bytes())?;
        let stock = |(orbits, len)| Stock { orbits, len: u64::try_from(len).expect("their sum is small") };
        let stocks = Vec::from_iter(stocks.into_iter().zip(lens).map(stock));
        let with_size = |slot: usize| (slot, wiring.sizes().of(slot).into());
        Ok(Self {
            wiring: wiring.clone(),
            boards: stocks.iter().map(|stock| stock.len).sum(),
            stocks,
            counters: wiring.counters().map(with_size).collect(),
            digits: plain.into_iter().map(with_size).collect(),
        })
    }

    /// How many positions with nothing used have the pieces of some goal, however many that is.
    pub fn arrangements(wiring: &Wiring) -> BigUint {
        let stocks = stocks(wiring);
        let plain = plain_slots(wiring, &stocks[0]);
        stocks.iter().map(|orbits| stock_len(wiring, orbits, &plain)).sum()
    }

    pub fn len(&self) -> u64 {
        self.counters.iter().fold(self.boards, |len, (_, size)| len * size)
    }

    /// How many entries have nothing used. They come first.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// The slots that are digits of a board's entry, from the lowest, unless some pieces can be arranged in several ways.
    pub fn plain_digits(&self) -> Option<impl Iterator<Item = usize>> {
        let settings: u64 = self.digits.iter().map(|&(_, size)| size).product();
        self.stocks.iter().all(|stock| stock.len == settings).then(|| self.digits.iter().rev().map(|&(slot, _)| slot))
    }

    #[inline]
    pub fn locate(&self, states: &[u8]) -> Option<usize> {
        let (mut first, digits) = (append(&self.counters, states) * self.boards, append(&self.digits, states));
        for stock in &self.stocks {
            match stock.orbits.iter().try_fold(digits, |number, orbit| orbit.append(number, states)) {
                Some(number) => return Some((first + number) as usize),
                None => first += stock.len,
            }
        }
        None
    }

    #[inline]
    pub fn lay(&self, entry: u64, states: &mut [u8]) {
        let mut number = entry;
        if !self.counters.is_empty() {
            lay(&self.counters, entry / self.boards, states);
            number %= self.boards;
        }
        for stock in &self.stocks {
            if number < stock.len {
                return lay(
                    &self.digits,
                    stock.orbits.iter().rev().fold(number, |number, orbit| orbit.lay(number, states)),
                    states,
                );
            }
            number -= stock.len;
        }
    }

    /// How many moves an entry has, and how many cases are tested to find them, judged from a few entries.
    pub(super) fn edges_and_tests_per_entry(&self) -> (f64, f64) {
        const SAMPLES: usize = 16;
        let (machine, mut random) = (self.wiring.machine(), Random::new(0));
        let [mut states, mut room] = [0; 2].map(|_| vec![0; self.wiring.cells()]);
        let (mut edges, mut tests) = (0, 0);
        for _ in 0..SAMPLES {
            self.lay(random.below_u64(self.len()), &mut states);
            machine.successors(&states, &mut room, |after, _| edges += usize::from(after != states));
            tests += machine.cases_tested(&states);
        }
        (edges as f64 / SAMPLES as f64, tests as f64 / SAMPLES as f64)
    }
}
