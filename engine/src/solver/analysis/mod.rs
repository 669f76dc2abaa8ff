//! How many positions there are at each distance.

mod bounds;
mod by_bits;
mod by_groups;
mod by_table;
mod combine;
mod decomposition;
mod piece;
mod plan;
mod sharing;
mod store;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;
use num_integer::Integer;

use super::lazy::Lazy;
use super::problem::Problem;
use crate::budget::{Budget, SolveError, Work};
use crate::count::Count;
use crate::limits;
use crate::method::{Candidate, Estimated, Method, Terms, choose};
use crate::position::Position;
use crate::provenance::{Algorithm, Provenance};
use crate::retrograde::{HARDEST, SlotIndex, Tally};
use crate::sizes::is_prime;
use crate::vector::Vector;
use crate::wiring::Additive;
use decomposition::Decomposition;
use sharing::Shared;

pub use sharing::{Shard, Share};
pub use store::PieceStore;

const CENSUSES: [Candidate<Subject, dyn Census>; 3] = [
    Candidate::new(by_groups::offer, &[Method::Sweep, Method::Classes]),
    Candidate::new(by_table::offer, &[Method::Depth, Method::Sweep]),
    Candidate::new(by_bits::offer, &[Method::Depth]),
];

/// With no time limit, a count that cannot be saved is begun only if it takes no longer than this.
const LONGEST_UNSAVED: Duration = Duration::from_secs(60);

/// What is known about all the positions of a puzzle. Every figure is exact or a proven bound.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// How many positions there are: boards with any walker on each cell, and with nothing used.
    pub positions: Count,
    /// How many of those have the pieces of some goal, if the moves carry pieces and so others have not.
    pub arrangements: Option<Count>,
    /// How many can reach a goal. Without a count, it is unknown for an ordered rule, and for goals that leave
    /// different cells free.
    pub solvable: Option<Count>,
    /// How many press combinations change nothing, the empty one included. Where moves do more than add, only that
    /// one is counted.
    pub quiet_patterns: Count,
    /// How many of those are independent, if the cells are alike and their number of states is prime.
    pub nullity: Option<usize>,
    /// Whether every position was counted.
    pub is_exact: bool,
    /// How many positions are at distance 0, 1, 2 and so on. It is `None` unless the analysis is
    /// exact, and also where it would pass ten million digits.
    pub distribution: Option<Vec<Count>>,
    /// The least and the most that the greatest distance can be.
    pub gods_number_bounds: Option<[usize; 2]>,
    /// Up to three positions whose distance is the lower of those bounds.
    pub hardest: Vec<Position>,
    /// Why the positions were not counted, if the budget is the reason.
    pub shortfall: Option<SolveError>,
    pub(crate) provenance: Provenance,
}

impl Analysis {
    /// The greatest distance of any solvable position, if it is proven.
    pub fn gods_number(&self) -> Option<usize> {
        self.gods_number_bounds.and_then(|[low, high]| (low == high).then_some(low))
    }

    /// The methods that gave it, for people to read, such as `sweep+classes`. A later release may choose others.
    pub fn method(&self) -> String {
        self.provenance.to_string()
    }
}

/// A method that counts all the positions of a puzzle by distance.
trait Census: Estimated {
    fn count(&self, problem: &Problem, budget: &Budget) -> Result<Findings, SolveError>;
}

/// What is known of the distances of the solvable positions.
struct Findings {
    solvable: BigUint,
    /// The least and the most that the greatest distance can be.
    low: usize,
    high: usize,
    /// Some positions at the distance `low`.
    hardest: Vec<Vector>,
    distribution: Option<Vec<BigUint>>,
    provenance: Provenance,
}

impl Findings {
    /// A count of every position.
    fn of(Tally { counts, hardest }: Tally, counted_by: Algorithm) -> Self {
        let (solvable, greatest) = (counts.iter().sum(), counts.len().saturating_sub(1));
        let distribution = is_printable(counts.len(), &solvable).then_some(counts);
        Self { solvable, low: greatest, high: greatest, hardest, distribution, provenance: counted_by.into() }
    }

    /// Takes note of positions that are proven to be at `distance`.
    fn offer(&mut self, distance: usize, positions: impl IntoIterator<Item = Vector>) {
        if distance > self.low {
            self.low = distance;
            self.hardest.clear();
        }
        for position in positions {
            if distance == self.low && self.hardest.len() < HARDEST && !self.hardest.contains(&position) {
                self.hardest.push(position);
            }
        }
    }
}

/// Whether a distribution of this length stays within its limit of digits.
fn is_printable(distances: usize, solvable: &BigUint) -> bool {
    let digits_each = solvable.bits() * 3 / 10 + 1;
    distances as u64 * digits_each <= limits::DISTRIBUTION_DIGITS
}

/// A problem to analyse, with the decomposition that counts and bounds share.
#[derive(Debug)]
struct Subject {
    problem: Arc<Problem>,
    decomposition: Lazy<Arc<Decomposition>>,
}

impl Subject {
    fn decomposition(&self, budget: &Budget) -> Result<&Arc<Decomposition>, SolveError> {
        self.decomposition.get_or_prepare(|| {
            let reduction = self.problem.linear()?.reduction(budget)?;
            Ok(Arc::new(Decomposition::new(reduction, self.problem.method, budget)?))
        })
    }
}

/// Analyses one problem, and keeps its plan.
#[derive(Debug)]
pub(super) struct Analyst {
    subject: Subject,
    /// The admitted census, or why there is none.
    census: Lazy<Result<Box<dyn Census>, SolveError>>,
}

impl Analyst {
    pub fn new(problem: Arc<Problem>) -> Self {
        Self { subject: Subject { problem, decomposition: Lazy::default() }, census: Lazy::default() }
    }

    /// The outer error means that there is no analysis at all. The inner one only leaves it with bounds.
    fn census(&self, budget: &Budget) -> Result<&Result<Box<dyn Census>, SolveError>, SolveError> {
        self.census.get_or_prepare(|| {
            let method = self.subject.problem.method;
            match choose(&CENSUSES, &self.subject, Terms::new(budget, method)) {
                Ok(census) => Ok(budget.admit(census.work()).map(|()| census)),
                Err(SolveError::Cancelled) => Err(SolveError::Cancelled),
                Err(refusal @ SolveError::Method(_)) if method != Method::Auto => Err(refusal),
                Err(shortfall) => Ok(Err(shortfall)),
            }
        })
    }

    /// The work of the exact count, if the budget admits it.
    pub fn work(&self, budget: &Budget) -> Result<Option<Work>, SolveError> {
        Ok(self.census(budget)?.as_ref().ok().map(|census| census.work()))
    }

    /// Counts if the budget allows, and otherwise searches for good bounds.
    pub fn analyze(&self, budget: &Budget) -> Result<Analysis, SolveError> {
        let problem = &self.subject.problem;
        let census = self.census(budget)?.as_ref().map_err(Clone::clone);
        match census.map(|census| census.count(problem, budget)) {
            // Distances that prove very long take more than the count was admitted for.
            Err(shortfall) | Ok(Err(shortfall @ (SolveError::Time { .. } | SolveError::Memory { .. }))) => {
                self.fall_short(&shortfall, budget)
            }
            Ok(findings) => Ok(Analysis { is_exact: true, ..self.describe(Some(findings?), budget)? }),
        }
    }

    /// The same, with the pieces of the count saved and taken up again.
    pub fn analyze_with(&self, store: &dyn PieceStore, budget: &Budget) -> Result<Analysis, SolveError> {
        let problem = &self.subject.problem;
        let counted = self.shared(budget).and_then(|shared| {
            let (tallies, _) = shared.count(problem, store, Shard::WHOLE, budget)?;
            by_groups::from_tallies(problem, &shared.decomposition, tallies, budget)
        });
        match counted {
            Ok(findings) => Ok(Analysis { is_exact: true, ..self.describe(Some(findings), budget)? }),
            Err(error @ (SolveError::Cancelled | SolveError::Store(_) | SolveError::Method(_))) => Err(error),
            // The pieces are planned for any machine, and this one may still manage the count in another way.
            Err(shortfall) => {
                let plain = Self::new(problem.clone()).analyze(&budget.or_limited_to(LONGEST_UNSAVED))?;
                Ok(Analysis { shortfall: plain.shortfall.as_ref().map(|_| shortfall), ..plain })
            }
        }
    }

    pub fn count_shard(&self, store: &dyn PieceStore, shard: Shard, budget: &Budget) -> Result<Share, SolveError> {
        Ok(self.shared(budget)?.count(&self.subject.problem, store, shard, budget)?.1)
    }

    pub fn counts_in_pieces(&self) -> bool {
        self.subject.problem.linear().is_ok() && self.subject.problem.method != Method::Depth
    }

    fn shared(&self, budget: &Budget) -> Result<Shared, SolveError> {
        if !self.counts_in_pieces() {
            return Err(SolveError::Method("this count takes one whole table, which cannot be cut into pieces"));
        }
        Shared::new(&self.subject.problem, budget)
    }

    /// What is known where the positions cannot be counted.
    fn fall_short(&self, shortfall: &SolveError, budget: &Budget) -> Result<Analysis, SolveError> {
        let problem = &self.subject.problem;
        if problem.wiring.is_ordered() && problem.relaxation.is_some() {
            return Err(shortfall.clone());
        }
        let bounds = problem.linear().is_ok().then(|| by_groups::bound(&self.subject, true, budget)).transpose()?;
        Ok(Analysis { shortfall: Some(shortfall.clone()), ..self.describe(bounds, budget)? })
    }

    /// What is known with no counting and no search.
    pub fn outline(&self, budget: &Budget) -> Result<Analysis, SolveError> {
        let is_linear = self.subject.problem.linear().is_ok();
        self.describe(is_linear.then(|| by_groups::bound(&self.subject, false, budget)).transpose()?, budget)
    }

    /// Adds what elimination knows.
    fn describe(&self, findings: Option<Findings>, budget: &Budget) -> Result<Analysis, SolveError> {
        let problem = &self.subject.problem;
        let wiring = &problem.wiring;
        let positions = wiring.sizes().settings_of(0..wiring.counters().start);
        let arrangements = problem.relaxation.is_none().then(|| SlotIndex::arrangements(wiring));
        let mut analysis = Analysis {
            arrangements: arrangements.filter(|arrangements| *arrangements < positions).map(Count),
            positions: Count(positions),
            solvable: None,
            quiet_patterns: 1.into(),
            nullity: None,
            is_exact: false,
            distribution: None,
            gods_number_bounds: None,
            hardest: Vec::new(),
            shortfall: None,
            provenance: Algorithm::Bounds.into(),
        };
        if let Some(relaxation) = &problem.relaxation {
            analysis.provenance = Algorithm::Elimination.into();
            let (rule, whole_board) = (&relaxation.rule, relaxation.whole_board());
            if rule.sizes().is_uniform() && is_prime(rule.modulus()) {
                analysis.nullity = Some(rule.dials() - whole_board.parts[0].reduction(budget)?.rank());
            }
            if findings.is_none() && !rule.is_ordered() {
                analysis.solvable = relaxation.solvable(budget)?.map(Count);
            }
            analysis.quiet_patterns = Count(press_combinations(rule) / whole_board.reach(budget)?);
        }
        if let Some(Findings { solvable, low, high, hardest, distribution, provenance }) = findings {
            analysis.provenance = provenance;
            analysis.solvable = Some(Count(solvable));
            analysis.gods_number_bounds = Some([low, high]);
            analysis.hardest = hardest.into_iter().map(Position).collect();
            analysis.distribution = distribution.map(|counts| counts.into_iter().map(Count).collect());
        }
        Ok(analysis)
    }
}

/// How many ways there are to set the dials. Where the cells are alike, each has as many amounts as they have states.
/// With mixed sizes, each has those of one whole turn.
fn press_combinations(wiring: &Additive) -> BigUint {
    if wiring.sizes().is_uniform() {
        return BigUint::from(wiring.modulus()).pow(wiring.dials() as u32);
    }
    // An order may be too large for any integer type, so each is taken as its shares of the prime powers.
    let mut dials_by_share = vec![0; wiring.modulus() as usize + 1];
    for power in wiring.sizes().prime_powers() {
        for dial in 0..wiring.dials() {
            let share = wiring.matrix().periods(dial).map(|period| period.gcd(&power)).max().unwrap_or(1);
            dials_by_share[share as usize] += 1;
        }
    }
    (0u32..).zip(dials_by_share).map(|(share, dials)| BigUint::from(share).pow(dials)).product()
}
