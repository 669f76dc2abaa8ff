//! Packs of levels, spread over a range of distances.

use std::collections::BTreeMap;

use super::pool::{DealError, Pool};
use super::sieve::Pack;
use super::{Deal, levels};
use crate::solver::{Risk, Solver};

/// An odd number with no pattern in its bits, so that the distances of one seed share no stream with another seed's.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

impl Solver {
    /// Deals `count` levels, with the easiest first. With no range and no filter, this is [`Self::deal`].
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(5, 5).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let (solver, mut pack) = (Solver::new(&puzzle), Pack::default());
    /// (pack.pool, pack.distinct) = (Pool::AtDistance(1), true);
    /// assert_eq!(solver.deal_pack(&pack, 7, 1).unwrap_err().to_string(), "there are only 6 distinct levels at 1 move");
    ///
    /// pack.up_to = Some(3);
    /// let levels = solver.deal_pack(&pack, 6, 1)?.positions;
    /// assert!(levels.iter().map(|level| solver.solve(level).unwrap().lower_bound().unwrap()).eq([1, 1, 2, 2, 3, 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are too few such levels, or they cannot be found within the budget.
    pub fn deal_pack(&self, pack: &Pack, count: usize, seed: u64) -> Result<Deal, DealError> {
        let timed = self.timed();
        let needs_a_dead_end = pack.pool != Pool::Any && !pack.admits(&Risk::NONE);
        if needs_a_dead_end && timed.table_with_dead_ends()?.is_none() {
            return Err(DealError::NoDeadEnd);
        }
        let dealt = match (pack.pool.distance(), pack.up_to) {
            (Some(least), Some(most)) if least != most => timed.spread(pack, least..=most, count, seed),
            _ if !pack.has_filters() => return self.deal(pack.pool, count, seed),
            _ => timed.check_distance(pack.pool).and_then(|()| levels::deal(&timed, pack, count, seed)),
        };
        dealt.map_err(|error| match error {
            DealError::TooFew { available, .. } => {
                let levels = pack.describe(available.to_u64().unwrap_or(0));
                DealError::TooFewLevels { available, levels }
            }
            error => error,
        })
    }

    /// Fails if no position is that far from a goal, as far as is quick to tell.
    fn check_distance(&self, pool: Pool) -> Result<(), DealError> {
        let plain = pool.without_uniqueness();
        match pool.distance().map(|_| self.deal(plain, 0, 0)) {
            Some(Err(error @ DealError::NoSuchDistance { .. })) => Err(error),
            _ => Ok(()),
        }
    }

    fn spread(
        &self,
        pack: &Pack,
        distances: std::ops::RangeInclusive<usize>,
        count: usize,
        seed: u64,
    ) -> Result<Deal, DealError> {
        let at = |distance: usize| Pack { pool: pack.pool.at(distance), up_to: None, ..pack.clone() };
        for end in [*distances.start(), *distances.end()] {
            self.check_distance(at(end).pool)?;
        }
        crate::limits::JOINED_COST.check(*distances.end()).map_err(crate::budget::SolveError::from)?;
        // Distances that have turned out to have fewer levels than their share, with how many they have.
        let mut short = BTreeMap::<usize, usize>::new();
        let mut deals = BTreeMap::<usize, Deal>::new();
        loop {
            let open: Vec<usize> = distances.clone().filter(|distance| !short.contains_key(distance)).collect();
            let available: usize = short.values().sum();
            if open.is_empty() && available < count {
                return Err(DealError::TooFew { pool: pack.pool, available: (available as u64).into(), nearest: None });
            }
            let mut shares = shares(&open, count.saturating_sub(available));
            shares.extend(short.iter().filter(|&(_, &levels)| levels > 0));
            let known_short = short.len();
            for (&distance, &share) in &shares {
                if deals.get(&distance).is_some_and(|deal| deal.positions.len() == share) {
                    continue;
                }
                let seed = seed.wrapping_add(SEED_STRIDE.wrapping_mul(distance as u64));
                match levels::deal(self, &at(distance), share, seed) {
                    Ok(deal) => drop(deals.insert(distance, deal)),
                    Err(DealError::TooFew { available, .. }) => {
                        short.insert(distance, available.to_u64().map_or(0, |levels| levels as usize).min(share - 1));
                    }
                    Err(error) => return Err(error),
                }
            }
            if short.len() == known_short
                && shares
                    .iter()
                    .all(|(distance, &share)| deals.get(distance).is_some_and(|deal| deal.positions.len() == share))
            {
                deals.retain(|distance, _| shares.contains_key(distance));
                let is_uniform = deals.values().all(|deal| deal.is_uniform);
                return Ok(Deal {
                    positions: deals.into_values().flat_map(|deal| deal.positions).collect(),
                    is_uniform,
                });
            }
        }
    }
}

/// How many of `count` levels each of some distances gets, if it gets any. Fewer levels than distances reach both ends.
fn shares(distances: &[usize], count: usize) -> BTreeMap<usize, usize> {
    let len = distances.len();
    if count < len {
        let spaced =
            |level: usize| (level as u64 * (len as u64 - 1) + (count as u64 - 1) / 2).checked_div(count as u64 - 1);
        return (0..count).map(|level| (distances[spaced(level).map_or(0, |at| at as usize)], 1)).collect();
    }
    distances
        .iter()
        .enumerate()
        .map(|(at, &distance)| (distance, count / len + usize::from(at < count % len)))
        .collect()
}
