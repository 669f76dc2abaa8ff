//! One round of a proof: the lists are made as long as a limit needs, and joined.

use rayon::prelude::*;

use super::join::{Accept, Join};
use super::listing::{Listing, Spread};
use super::plan::Split;
use crate::budget::{Deadline, SolveError};
use crate::calibration::parts::ROUND_STEP;
use crate::search::digits::Fields;
use crate::vector::Vector;

/// The lists of all the parts, for one coset.
pub(super) struct Lists<'a> {
    split: &'a Split,
    listings: Vec<Listing<'a>>,
    /// Any member of the coset.
    start: Vector,
    /// The lists have half of these, and the join has the rest.
    bytes: usize,
    deadline: Deadline<'a>,
}

impl<'a> Lists<'a> {
    pub fn new(split: &'a Split, start: &Vector, bytes: usize, deadline: Deadline<'a>) -> Self {
        let listings = split.parts.iter().map(|part| Listing::new(part, start)).collect();
        Self { split, listings, start: start.clone(), bytes, deadline }
    }

    fn spread(&self) -> Spread {
        self.listings.iter().map(|listing| listing.spread).fold(Spread::default(), Spread::plus)
    }

    /// A limit for the next round, at which it takes a few times as long as the last.
    pub fn limit_after(&self, limit: usize) -> usize {
        let Spread { mean, variance } = self.spread();
        limit + (ROUND_STEP * variance / (mean - limit as f64).max(variance.sqrt()).max(1.0)) as usize
    }

    /// Makes the lists as long as a limit needs. Returns a cost that no member is below.
    pub fn list(&mut self, limit: usize) -> Result<usize, SolveError> {
        let pars = self.pars(limit as i32);
        self.deepen(&pars)?;
        let least_excesses = Vec::from_iter(self.listings.iter().zip(&pars).map(|(own, par)| own.least_cost() - par));
        if least_excesses.iter().sum::<i32>() <= 0 {
            // The parts that are fixed before one leave it at most an equal share of what they have saved.
            let limit_of = |part: usize| {
                let mut others = least_excesses.clone();
                others.remove(part);
                others.sort_unstable();
                let share = |fixed: usize| -others[..fixed].iter().sum::<i32>() / (pars.len() - fixed) as i32;
                pars[part] + (0..self.split.depth).map(share).max().unwrap_or(0)
            };
            self.deepen(&Vec::from_iter((0..pars.len()).map(limit_of)))?;
        }
        Ok(self.listings.iter().map(|listing| listing.least_cost() as usize).sum())
    }

    fn deepen(&mut self, limits: &[i32]) -> Result<(), SolveError> {
        let (bytes, deadline) = (self.bytes / 2 / limits.len(), self.deadline);
        self.listings.par_iter_mut().zip(limits).try_for_each(|(own, &limit)| own.deepen(limit, bytes, deadline))
    }

    /// Shows `accept` each member that costs at most `limit`, once. The lists must have been made for that limit.
    pub fn join(&self, limit: usize, accept: Accept) -> Result<(), SolveError> {
        let (fields, pars, deadline) = (Fields::new(self.start.modulus()), self.pars(limit as i32), self.deadline);
        let join = Join { parts: &self.listings, fields, pars: &pars, limit: limit as i32, deadline, accept };
        let start = Vec::from_iter(self.listings.iter().map(|listing| listing.word_in(&self.start)));
        join.run(&self.split.first_steps, &start, self.bytes / 2)
    }

    /// Shares a limit out among the parts. Any shares would be right, but the lists are shortest where each is
    /// equally rare.
    fn pars(&self, limit: i32) -> Vec<i32> {
        // The constant gives a share to parts whose words all cost the same.
        let deviation = |listing: &Listing| (listing.spread.variance + 1.0).sqrt();
        let rarity = (self.spread().mean - f64::from(limit)) / self.listings.iter().map(deviation).sum::<f64>();
        let (mut pars, mut sum, mut given) = (Vec::new(), 0.0, 0);
        for listing in &self.listings[1..] {
            sum += listing.spread.mean - rarity * deviation(listing);
            pars.push(sum.round() as i32 - given);
            given = sum.round() as i32;
        }
        pars.insert(0, limit - given);
        pars
    }

    /// The presses that a row stands for.
    pub fn presses(&self, row: &[u64]) -> Vector {
        let mut presses = self.start.clone();
        self.listings.iter().zip(row).for_each(|(listing, &word)| listing.set_word(&mut presses, word));
        presses
    }
}
