//! The search of a coset that is too large to walk.
//!
//! Which search suits it depends on the position: a short answer falls to the subsets, a long one to branch and bound,
//! and the local search finds good ones for both to prune by. So they take turns, for longer each time, until the best
//! solution meets the bound or the time is up.

use std::sync::OnceLock;
use std::time::Duration;

use super::branch::TwoStates;
use super::bundles::Bundles;
use super::local::{LocalSearch, least_cost};
use super::race::Race;
use super::subsets::{self, Subsets};
use super::{Cosets, Found, Quest, Search, Shortest, walk};
use crate::budget::{Budget, Deadline, SolveError, Work};
use crate::calibration::THREADS;
use crate::calibration::branch::{GAIN_OF_BUNDLES, GAIN_OVER_WALK};
use crate::method::{Estimated, Terms};
use crate::vector::Vector;
use crate::wiring::Motion;

const FIRST_TURN: Duration = Duration::from_millis(10);

/// The local search starts with a fixed number of rounds, so that an answer that is soon proven is the same everywhere.
const FIRST_ROUNDS: usize = 200;
const FIRST_ROUNDS_NANOS: f64 = 1e7;

/// A search whose estimate is within this many times the time limit gets all the time, since pruning often does better.
const WORTH_TRYING: f64 = 4.0;

/// Branch and bound picks its own solution among equals, and users may have kept that. So it goes first and alone, unless
/// it takes longer than this, or this many times longer than the subsets.
const LONGEST_ALONE: f64 = 6e10;
const GAIN_TO_LEAVE_BRANCHING: f64 = 1e3;

const BRIEF_TRY: Duration = Duration::from_secs(1);

/// The bound rises towards the best cost in steps of about this share of the way.
const BOUND_STEPS: usize = 32;

/// Past its deadline, the search still works out a bound, unless the group is so large that even that takes a while.
const MOST_MOVES_WHEN_LATE: usize = 50_000;

/// The subsets are not tried among more moves than this.
const MOST_SIFTED: usize = 50_000;

#[derive(Debug)]
struct Relay {
    cosets: Cosets,
    /// What each search is estimated to take to prove a typical answer.
    branching_nanos: f64,
    subsets_nanos: f64,
    // Each is prepared for the first position that needs it.
    two_states: Option<TwoStates>,
    bundles: OnceLock<Bundles>,
    subsets: OnceLock<Subsets>,
}

pub(super) fn offer(cosets: &Cosets, terms: Terms) -> Result<Box<dyn Search>, SolveError> {
    let group = &cosets.group;
    let two_states = TwoStates::new(group);
    let gain = if two_states.is_some() { GAIN_OVER_WALK } else { GAIN_OF_BUNDLES };
    let relay = Relay {
        cosets: cosets.clone(),
        branching_nanos: walk::nanos(&group.patterns.rows, &group.costs) / gain,
        subsets_nanos: subsets_nanos(cosets),
        two_states,
        bundles: OnceLock::new(),
        subsets: OnceLock::new(),
    };
    // Pruning cannot be foreseen, so with more states a walk that is sure to end in time is not given up for it.
    if relay.two_states.is_none() && terms.nanos_to_beat.is_finite() && relay.subsets_nanos > terms.nanos_to_beat {
        return Err(SolveError::Method("a walk is surer"));
    }
    Ok(Box::new(relay))
}

/// Where a solution costs just its number of moves, the sets are tried up to the size at which they can reach everything.
fn subsets_nanos(Cosets { group, .. }: &Cosets) -> f64 {
    let (moves, amounts) = (group.moves.len(), f64::from(group.modulus - 1));
    let turns_freely = |at: usize| matches!(group.costs.dial(at).motion, Motion::Any { .. }) || group.modulus == 2;
    if group.costs.highest_price() > group.costs.lowest_price(moves) || !(0..moves).all(turns_freely) {
        return f64::INFINITY;
    }
    let effects: f64 = group.free_values().into_iter().map(f64::from).product();
    let (mut size, mut reached) = (0, 1.0);
    while reached < effects && size < moves / 2 && size < 64 {
        reached *= amounts * (moves - size) as f64 / (size + 1) as f64;
        size += 1;
    }
    if reached < effects || effects.is_infinite() {
        f64::INFINITY
    } else {
        subsets::nanos(group.modulus, moves, size + 1) / THREADS
    }
}

impl Estimated for Relay {
    fn work(&self) -> Work {
        Work::time(self.branching_nanos.min(self.subsets_nanos))
    }

    fn always_answers(&self) -> bool {
        true
    }
}

impl Relay {
    fn subsets(&self) -> Option<&Subsets> {
        let Cosets { group, matrix } = &self.cosets;
        let is_small = group.moves.len() <= MOST_SIFTED && !matrix.has_lines();
        is_small.then(|| self.subsets.get_or_init(|| Subsets::new(matrix, group.moves.clone(), group.costs.clone())))
    }

    fn bundles(&self, deadline: Deadline) -> Option<&Bundles> {
        self.bundles
            .get()
            .or_else(|| Bundles::new(&self.cosets.group, deadline).map(|planned| self.bundles.get_or_init(|| planned)))
    }

    /// What the presses of the group do to the cells.
    fn effect(&self, presses: &Vector) -> Vector {
        let mut all = self.cosets.matrix.no_presses();
        all.add_spread(presses, &self.cosets.group.moves);
        self.cosets.matrix.effect_of(&all)
    }

    /// Tries each further size of set that is estimated to take at most `nanos`.
    fn sift(&self, race: &mut Race, size: &mut usize, nanos: f64, deadline: Deadline) {
        let Some(subsets) = self.subsets() else { return };
        while !race.is_over() && subsets.nanos(*size) / THREADS <= nanos {
            let enough = race.lower_bound.max(subsets.least_cost(*size));
            let Ok(found) = subsets.of_size(&self.effect(&race.presses), *size, 1, Some(enough), deadline) else {
                return;
            };
            if found.count > 0 {
                race.offer(found.into_first(race.costs));
            }
            *size += 1;
            race.raise(subsets.least_cost(*size));
        }
    }

    /// Searches all that costs less than both `ceiling` and the best. Returns whether it finished.
    fn branch(&self, race: &mut Race, ceiling: usize, deadline: Deadline) -> bool {
        let (group, start, ceiling) = (&self.cosets.group, race.presses.clone(), ceiling.min(race.cost));
        let (better, finished) = match &self.two_states {
            Some(search) => search.below(&start, ceiling, deadline),
            None => self.bundles(deadline).map_or((None, false), |bundles| {
                let (found, finished) = bundles.search(group, &start, ceiling.saturating_sub(1), 1, deadline);
                ((found.count > 0).then(|| found.into_first(&group.costs)), finished)
            }),
        };
        better.into_iter().for_each(|presses| race.offer(presses));
        race.raise(if finished { ceiling } else { 0 });
        finished
    }

    fn take_turns(&self, race: &mut Race, quest: &Quest, budget: &Budget) {
        let (group, deadline) = (&self.cosets.group, quest.deadline);
        if !deadline.passed() || group.moves.len() <= MOST_MOVES_WHEN_LATE {
            race.raise(group.classes_under(&[]).iter().map(|class| least_cost(class, quest.start)).sum());
        }
        if race.is_over() {
            return;
        }
        let mut local = LocalSearch::new(group, quest.start);
        let round_nanos =
            walk::nanos(&group.patterns.rows[..1], &group.costs) * (group.patterns.rows.len() + 64) as f64;
        race.offer(local.improve(
            race.presses.clone(),
            FIRST_ROUNDS.min(1 + (FIRST_ROUNDS_NANOS / round_nanos) as usize),
            deadline,
        ));

        let (mut size, is_likely) = (0, |nanos: f64| nanos <= WORTH_TRYING * budget.nanos());
        let leads = self.subsets_nanos < self.branching_nanos && is_likely(self.subsets_nanos);
        self.sift(race, &mut size, if leads { budget.nanos() } else { FIRST_TURN.as_nanos() as f64 }, deadline);
        if let Some(search) = self.two_states.as_ref().filter(|_| !race.is_over()) {
            // A brief try comes first, as pruning may end it at once.
            self.branch(race, usize::MAX, deadline.share(0.02).within(BRIEF_TRY));
            search.use_symmetries(race, quest, self.branching_nanos / (WORTH_TRYING * budget.nanos()));
        }
        if !race.is_over() && is_likely(self.branching_nanos) {
            self.branch(race, quest.pointless_from, deadline.share(0.85));
        }

        let mut turn = FIRST_TURN;
        while !race.is_over() {
            // The last round is cut to fit, so that each search still has its turn.
            turn = turn.min(deadline.left() / 4).max(Duration::from_micros(100));
            race.offer(local.improve(race.presses.clone(), usize::MAX, deadline.within(turn)));
            self.sift(race, &mut size, turn.as_nanos() as f64, deadline.within(2 * turn));
            if !race.is_over() && !self.branch(race, quest.pointless_from, deadline.within(turn)) {
                let raising = deadline.within(turn);
                let step = |race: &Race| (race.cost - race.lower_bound).div_ceil(BOUND_STEPS);
                while !race.is_over() && self.branch(race, race.lower_bound + step(race), raising) {}
            }
            turn *= 3;
        }
    }
}

impl Search for Relay {
    fn shortest(&self, quest: &Quest, budget: &Budget) -> Result<Found, SolveError> {
        let mut race = Race::new(quest, &self.cosets.group.costs);
        let longest_alone = budget.nanos().min(LONGEST_ALONE).min(self.subsets_nanos * GAIN_TO_LEAVE_BRANCHING);
        let alone = self.two_states.as_ref().filter(|_| self.branching_nanos <= longest_alone);
        if let Some(Found { presses, lower_bound }) = alone.and_then(|search| search.shortest(quest)) {
            race.offer(presses);
            race.raise(lower_bound);
        }
        if !race.is_over() || race.lower_bound == 0 {
            self.take_turns(&mut race, quest, budget);
        }
        budget.monitor.check()?;
        Ok(race.finish())
    }

    fn all(&self, start: &Vector, keep: usize, budget: &Budget, deadline: Deadline) -> Result<Shortest, SolveError> {
        let group = &self.cosets.group;
        let Found { presses, lower_bound } = self.shortest(&Quest::plain(start, deadline), budget)?;
        let cost = group.costs.of(&presses);
        let by_subsets = |subsets: &Subsets| {
            let sizes = 1..=(cost / subsets.least_cost(1)).min(group.moves.len());
            let nanos = sizes.map(|size| subsets.nanos(size)).sum::<f64>() / THREADS;
            let is_quicker = nanos < self.branching_nanos.min(WORTH_TRYING * budget.nanos());
            is_quicker
                .then(|| subsets.all(&[self.effect(start)], keep, |_| true, deadline.share(0.8)).ok()?.pop())
                .flatten()
        };
        let by_branching = || match &self.two_states {
            Some(search) => search.all(start, cost, keep, deadline),
            None => Some(self.bundles(deadline)?.search(group, start, cost, keep, deadline))
                .filter(|(_, finished)| *finished)
                .map(|(all, _)| all),
        };
        let all = (lower_bound == cost).then(|| self.subsets().and_then(by_subsets).or_else(by_branching)).flatten();
        budget.monitor.check()?;
        all.ok_or(SolveError::Unfinished(budget.time))
    }
}
