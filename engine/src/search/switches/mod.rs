//! Cosets whose quiet patterns invert whole rows and whole columns, as the switches of Gale and Berlekamp do.
//!
//! Once it is settled which rows are inverted, the columns fall apart: each is inverted if that makes its *balance*
//! positive, but for a parity or two that tie them. The balance of some moves is the price of the unpressed less that of
//! the pressed, and the cheapest solution has the greatest sum of balances, its *score*.
//!
//! The rows are taken in two halves. The score of a setting is at most the sum of what its halves would score alone. So
//! the settings of each half are sorted by that, and pairs of them are tried by falling sum, until that is below the best.

mod grid;

#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

use fearless_simd::{Level, dispatch, i16x32, prelude::*};
use rayon::prelude::*;

use super::incumbent::Incumbent;
use super::shortest::Shortest;
use super::structure::{Allowance, Structure};
use crate::algebra::Group;
use crate::budget::{Deadline, SolveError};
use crate::calibration::THREADS;
use crate::calibration::switches::*;
use crate::provenance::Algorithm;
use crate::vector::Vector;
use grid::Grid;

const LANES: usize = 32;

/// The settings of one half that are tried together, against each of the other. Their balances stay in the first cache.
const SETTINGS_IN_A_TASK: usize = 8 * LANES;

/// A half of more rows has too many settings to list.
const MOST_ROWS_IN_A_HALF: usize = 26;

#[derive(Debug)]
pub(super) struct Switches {
    group: Arc<Group>,
    grid: Grid,
    level: Level,
}

impl Switches {
    pub fn new(group: &Arc<Group>, level: Level) -> Option<Self> {
        let scores_fit = group.moves.len().saturating_mul(group.costs.highest_price()) <= i16::MAX as usize;
        let grid = scores_fit.then(|| Grid::find(group)).flatten()?;
        (grid.rows / 2 <= MOST_ROWS_IN_A_HALF).then(|| Self { group: group.clone(), grid, level })
    }

    fn settings_of_a_half(&self) -> f64 {
        2f64.powi((self.grid.rows / 2) as i32)
    }

    /// About how many solutions tie for the cheapest. Each column whose balance is 0 doubles them.
    fn ties(&self) -> f64 {
        let mut moves_and_prices = vec![(0.0, 0); self.grid.columns];
        for (at, &(_, column)) in self.grid.places.iter().enumerate() {
            moves_and_prices[column].0 += 1.0;
            moves_and_prices[column].1 += self.group.costs.dial(at).price;
        }
        // This is the chance that a random walk of so many steps ends where it began.
        let chance_of_no_balance = |moves: f64| (std::f64::consts::FRAC_2_PI / moves).sqrt();
        let may_have_none = moves_and_prices.into_iter().filter(|&(_, price)| price % 2 == 0);
        may_have_none.map(|(moves, _)| 1.0 + chance_of_no_balance(moves)).product()
    }
}

/// The settings of some rows. A setting has a bit for each, which says that it is inverted.
struct Half {
    columns: usize,
    /// A setting's balances are the sum of those of its low bits and those of its high bits.
    low_bits: usize,
    quarters: [Vec<i16>; 2],
    /// The settings that have each score.
    by_score: Vec<Vec<u32>>,
}

impl Half {
    /// `fixed` are the balances of the rows that are never inverted.
    fn new(fixed: &[i16], rows: &[Vec<i16>], level: Level, deadline: Deadline) -> Result<Self, SolveError> {
        let (columns, low_bits) = (fixed.len(), rows.len() / 2);
        let all_settings = |start: &[i16], rows: &[Vec<i16>]| {
            let with_row = |sums: Vec<i16>, row: &Vec<i16>| {
                let signed = |sign: i16| sums.iter().zip(row.iter().cycle()).map(move |(sum, own)| sum + sign * own);
                signed(1).chain(signed(-1)).collect()
            };
            rows.iter().fold(start.to_vec(), with_row)
        };
        let quarters = [all_settings(fixed, &rows[..low_bits]), all_settings(&vec![0; columns], &rows[low_bits..])];
        let mut by_score = Vec::new();
        for (high, high_balances) in quarters[1].chunks(columns).enumerate() {
            deadline.check()?;
            dispatch!(level, _ => for (low, low_balances) in quarters[0].chunks(columns).enumerate() {
                let score = low_balances.iter().zip(high_balances).map(|(a, b)| (a + b).abs()).sum::<i16>() as usize;
                by_score.resize(by_score.len().max(score + 1), Vec::new());
                by_score[score].push((high << low_bits | low) as u32);
            });
        }
        Ok(Self { columns, low_bits, quarters, by_score })
    }

    #[inline(always)]
    fn balances(&self, setting: u32) -> impl Iterator<Item = i16> {
        let (low, high) = (setting as usize % (1 << self.low_bits), setting as usize >> self.low_bits);
        let of = |quarter: usize, setting: usize| &self.quarters[quarter][setting * self.columns..][..self.columns];
        of(0, low).iter().zip(of(1, high)).map(|(a, b)| a + b)
    }
}

/// The search of one coset.
struct Search<'a> {
    switches: &'a Switches,
    start: &'a Vector,
    halves: [Half; 2],
    /// The row that the lowest bit of the second half's settings stands for.
    middle_row: usize,
    /// The cost of pressing every move.
    dearest: i32,
    /// Nothing that costs more is wanted.
    limit: usize,
    found: Mutex<Shortest>,
    deadline: Deadline<'a>,
}

impl Search<'_> {
    fn least_score(&self) -> i32 {
        self.dearest - 2 * self.limit.min(self.found.lock().expect("no thread panics with the lock").cost) as i32
    }

    /// Tries the pairs of settings whose halves' scores have this sum.
    fn try_sum(&self, sum: usize) -> Result<(), SolveError> {
        let mut tasks = Vec::new();
        for (score, firsts) in self.halves[0].by_score.iter().enumerate().take(sum + 1) {
            let Some(seconds) = self.halves[1].by_score.get(sum - score) else { continue };
            // The longer list fills the lanes better.
            let (lists, in_lanes) = ([firsts, seconds], usize::from(seconds.len() > firsts.len()));
            if !lists[1 - in_lanes].is_empty() {
                tasks.extend(
                    lists[in_lanes].chunks(SETTINGS_IN_A_TASK).map(|some| (in_lanes, some, lists[1 - in_lanes])),
                );
            }
        }
        tasks.into_par_iter().try_for_each(|(in_lanes, some, others)| {
            dispatch!(self.switches.level, simd => self.try_pairs(simd, in_lanes, some, others))
        })
    }

    #[inline(always)]
    fn try_pairs<S: Simd>(&self, simd: S, in_lanes: usize, some: &[u32], others: &[u32]) -> Result<(), SolveError> {
        let columns = self.switches.grid.columns;
        let mut vectors = vec![[0; LANES]; columns * some.len().div_ceil(LANES)];
        for (at, &setting) in some.iter().enumerate() {
            let own = vectors[at / LANES * columns..].iter_mut().zip(self.halves[in_lanes].balances(setting));
            own.for_each(|(vector, balance)| vector[at % LANES] = balance);
        }
        let mut balances = Vec::new();
        for others in others.chunks(SETTINGS_IN_A_TASK) {
            self.deadline.check()?;
            let mut least_score = self.least_score();
            for &other in others {
                balances.clear();
                balances.extend(self.halves[1 - in_lanes].balances(other));
                for (settings, vectors) in some.chunks(LANES).zip(vectors.chunks(columns)) {
                    let mut scores = i16x32::splat(simd, 0);
                    for (vector, &balance) in vectors.iter().zip(&balances) {
                        scores += (i16x32::load_array_ref(simd, vector) + balance).abs();
                    }
                    if scores.simd_ge(least_score as i16).any_true() {
                        for (&setting, _) in
                            settings.iter().zip(scores.to_array()).filter(|&(_, score)| i32::from(score) >= least_score)
                        {
                            self.settle_columns(if in_lanes == 0 { [setting, other] } else { [other, setting] });
                        }
                        least_score = self.least_score();
                    }
                }
            }
        }
        Ok(())
    }

    /// Offers each best way to invert the columns that keeps the ties, if it is cheap enough.
    #[inline(never)]
    fn settle_columns(&self, settings: [u32; 2]) {
        const PARITIES: usize = 4;
        let grid = &self.switches.grid;
        let inverted_rows = u64::from(settings[0]) << 1 | u64::from(settings[1]) << self.middle_row;
        let is_inverted = |row: usize| inverted_rows >> row & 1 == 1;
        let parities = (0..grid.rows).filter(|&row| is_inverted(row)).fold(0, |all, row| all ^ grid.row_ties[row]);
        let balances = self.halves[0].balances(settings[0]).zip(self.halves[1].balances(settings[1]));
        let balances = Vec::from_iter(balances.map(|(first, second)| i32::from(first + second)));

        // This is the best score of the first so many columns, for each way in which they may change the parities.
        let mut best = vec![std::array::from_fn(|parities| if parities == 0 { 0 } else { i32::MIN / 2 })];
        for (column, (&balance, &ties)) in balances.iter().zip(&grid.column_ties).enumerate() {
            let before: [i32; PARITIES] = best[column];
            best.push(std::array::from_fn(|own| {
                (before[own] + balance).max(before[own ^ usize::from(ties)] - balance)
            }));
        }
        if best[grid.columns][usize::from(parities)] < self.least_score() {
            return;
        }
        // Each entry has the columns that are left, the parities that they must give, and the later ones that are inverted.
        let mut open = vec![(grid.columns, usize::from(parities), Vector::zero(2, grid.columns))];
        while let Some((left, parities, mut inverted)) = open.pop().filter(|_| !self.deadline.passed()) {
            let Some(column) = left.checked_sub(1) else {
                let change = |at: usize| u32::from(is_inverted(grid.places[at].0)) ^ inverted.get(grid.places[at].1);
                let presses = Vector::from_fn(2, self.start.len(), change).plus(self.start);
                self.found.lock().expect("no thread panics with the lock").offer(&presses, &self.switches.group.costs);
                continue;
            };
            let (score, turned) = (best[left][parities], parities ^ usize::from(grid.column_ties[column]));
            if best[column][parities] + balances[column] == score {
                open.push((column, parities, inverted.clone()));
            }
            if best[column][turned] - balances[column] == score {
                inverted.set(column, 1);
                open.push((column, turned, inverted));
            }
        }
    }
}

impl Structure for Switches {
    fn nanos(&self) -> f64 {
        let (settings, columns) = (self.settings_of_a_half(), self.grid.columns as f64);
        let pairs = (settings * settings).powf(EXPONENT_OF_PAIRS);
        columns * (SETTING_PER_COLUMN * settings + PAIR_PER_COLUMN * pairs) / THREADS
            + TIE_PER_MOVE * self.group.moves.len() as f64 * self.ties()
    }

    fn search(&self, best: &mut Incumbent<Vector>, keep: usize, allowance: Allowance) -> Option<Shortest> {
        let (Self { group, grid, level }, Allowance { deadline, ceiling, report, .. }) = (self, allowance);
        if BYTES_PER_SETTING * self.settings_of_a_half() > allowance.bytes as f64 {
            return None;
        }
        let (start, mut rows, mut dearest) = (best.solution.clone(), vec![vec![0; grid.columns]; grid.rows], 0);
        for (at, &(row, column)) in grid.places.iter().enumerate() {
            let price = group.costs.dial(at).price as i16;
            rows[row][column] += if start.get(at) == 0 { price } else { -price };
            dearest += i32::from(price);
        }
        let middle_row = grid.rows.div_ceil(2);
        let (first, second) = rayon::join(
            || Half::new(&rows[0], &rows[1..middle_row], *level, deadline),
            || Half::new(&vec![0; grid.columns], &rows[middle_row..], *level, deadline),
        );
        let (halves, limit) = ([first.ok()?, second.ok()?], best.cost.min(ceiling.saturating_sub(1)));
        let greatest_sum = halves[0].by_score.len() + halves[1].by_score.len() - 2;
        let found = Mutex::new(Shortest::new(keep));
        let search = Search { switches: self, start: &start, halves, middle_row, dearest, limit, found, deadline };
        for sum in (0..=greatest_sum).rev().take_while(|&sum| sum as i32 >= search.least_score()) {
            let outcome = search.try_sum(sum).and_then(|()| deadline.check());
            best.offer_first(
                &search.found.lock().expect("no thread panics with the lock"),
                &group.costs,
                Algorithm::Switches,
            );
            outcome.ok()?;
            // Every solution that scores this much has been met, unless it is past the limit.
            best.raise(((dearest as usize + 2 - sum) / 2).min(limit + 1), Algorithm::Switches);
            report(best.cost, best.lower_bound);
        }
        best.raise(limit + 1, Algorithm::Switches);
        search.found.into_inner().ok().filter(|found| found.count > 0)
    }
}
