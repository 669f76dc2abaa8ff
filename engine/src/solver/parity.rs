//! Proofs without search, for a rule that is not additive.
//!
//! A position is read as a vector of *features*: numbers for its cells, for where the walker stands and for the uses,
//! and the sign of each arrangement of different pieces. Whatever a case can add to that vector is a move of an additive
//! rule. Every way to a goal is then a way in that rule too, so its invariants are proofs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::answer::{Invariant, Mismatch, Parity, Proof};
use super::lazy::Lazy;
use super::proof::Prover;
use super::relaxation::Relaxation;
use crate::algebra::Echelon;
use crate::budget::{Budget, SolveError};
use crate::partial::PartialPosition;
use crate::vector::Vector;
use crate::wiring::{Allowed, Case, Dials, Handling, StateSet, Wiring, pieces};

/// With more features, or more states to try in all the cases, a rule goes without these proofs.
const MOST_FEATURES: usize = 1024;
const MOST_STATES_TRIED: usize = 1 << 21;

/// Of the states that conditions ask for, so many are tried as the one that is counted.
const MOST_COUNTED: usize = 3;

/// The additive rule of a reading, unless it would be too large.
type AdditiveRule = Option<(Relaxation, Prover)>;

/// One way to read a position as features.
#[derive(Clone, Copy, Debug)]
struct Reading {
    modulus: u32,
    counted: Option<u8>,
}

/// The features are in this order: the cells, the walker's places, the uses, and the signs.
struct Features<'a> {
    wiring: &'a Wiring,
    reading: Reading,
    places: usize,
    /// The orbits on which some goal has pieces that are all different.
    signed: Vec<&'a [usize]>,
}

fn are_different(orbit: &[usize], state_of: impl Fn(usize) -> Option<u8>) -> bool {
    orbit.iter().filter_map(|&cell| state_of(cell)).collect::<BTreeSet<_>>().len() == orbit.len()
}

impl<'a> Features<'a> {
    fn new(wiring: &'a Wiring, reading: Reading) -> Self {
        let has_sign = |orbit: &&[usize]| {
            reading.modulus == 2
                && orbit.len() > 1
                && wiring.goals.iter().any(|goal| are_different(orbit, |cell| goal.get(cell)))
        };
        let signed = wiring.orbits().iter().map(Vec::as_slice).filter(has_sign).collect();
        Self { wiring, reading, places: wiring.tokens.walker.map_or(0, |_| wiring.board_cells()), signed }
    }

    fn first_sign(&self) -> usize {
        self.wiring.board_cells() + self.places + self.wiring.counters().len()
    }

    fn len(&self) -> usize {
        self.first_sign() + self.signed.len()
    }

    /// The feature to which a slot in this state adds, and how much.
    fn term(&self, slot: usize, state: u8) -> (usize, i64) {
        let (cells, counters) = (self.wiring.board_cells(), self.wiring.counters());
        if counters.contains(&slot) {
            (cells + self.places + slot - counters.start, state.into())
        } else if slot == cells {
            (cells + usize::from(state), 1)
        } else {
            (slot, self.reading.counted.map_or(state.into(), |counted| (state == counted).into()))
        }
    }

    /// The features that a slot can add to.
    fn of_slot(&self, slot: usize) -> std::ops::RangeInclusive<usize> {
        self.term(slot, 0).0..=self.term(slot, (self.wiring.sizes().of(slot) - 1) as u8).0
    }

    /// A slot whose state is not known leaves its features free.
    fn read(&self, state_of: impl Fn(usize) -> Option<u8>) -> PartialPosition {
        let mut features = vec![Some(0); self.len()];
        for slot in 0..self.wiring.cells() {
            match state_of(slot).map(|state| self.term(slot, state)) {
                Some((feature, amount)) => features[feature] = Some(amount as u32 % self.reading.modulus),
                None => features[self.of_slot(slot)].fill(None),
            }
        }
        for (sign, orbit) in features[self.first_sign()..].iter_mut().zip(&self.signed) {
            let mut order = Vec::from_iter(0..orbit.len());
            order.sort_by_key(|&at| state_of(orbit[at]));
            *sign = are_different(orbit, &state_of).then(|| pieces::swaps_of(order) as u32 % 2);
        }
        PartialPosition::from_fn(self.reading.modulus, features.len(), |feature| features[feature])
    }

    fn sum(&self, terms: impl IntoIterator<Item = (usize, i64)>) -> Vec<(usize, i64)> {
        let mut sums = BTreeMap::new();
        terms.into_iter().for_each(|(feature, amount)| *sums.entry(feature).or_insert(0) += amount);
        let residues =
            sums.into_iter().map(|(feature, sum): (usize, i64)| (feature, sum.rem_euclid(self.reading.modulus.into())));
        residues.filter(|&(_, sum)| sum != 0).collect()
    }

    /// The states that each slot may have for a case. Among pieces that are all different, one that is asked for on
    /// some cell is on no other.
    fn allowed(&self, case: &Case) -> BTreeMap<usize, StateSet> {
        let mut allowed = case.allowed(self.wiring.sizes());
        for orbit in &self.signed {
            let mut own = Vec::from_iter(allowed.iter_mut().filter(|(slot, _)| orbit.binary_search(slot).is_ok()));
            let asked_for = StateSet::from_iter(own.iter().filter_map(|(_, states)| states.only()));
            own.iter_mut()
                .filter(|(_, states)| states.len() > 1)
                .for_each(|(_, states)| **states = states.without(asked_for));
        }
        allowed
    }

    /// Vectors whose sums include all that a case can add. The part of each slot depends on its own state alone, so one
    /// vector has every slot in its first state, and each other has the difference that one state of one slot makes.
    fn changes(&self, case: &Case, changes: &mut BTreeSet<Vec<(usize, i64)>>) {
        let negated = |(feature, amount): (usize, i64)| (feature, -amount);
        let mut readers = BTreeMap::<usize, Vec<_>>::new();
        case.writes.iter().for_each(|write| readers.entry(write.source.index()).or_default().push(write));
        let mut first_change = Vec::new();
        for (slot, states) in self.allowed(case) {
            let is_written = case.writes.binary_search_by_key(&slot, |write| write.cell.index()).is_ok();
            let part = |state: u8| {
                let written = readers.get(&slot).into_iter().flatten();
                let arriving =
                    written.map(move |write| self.term(write.cell.index(), write.through[usize::from(state)]));
                arriving.chain(is_written.then(|| negated(self.term(slot, state))))
            };
            let Some(first) = states.iter().next() else { return };
            first_change.extend(part(first));
            changes.extend(states.iter().skip(1).map(|state| self.sum(part(state).chain(part(first).map(negated)))));
        }
        for (sign, orbit) in (self.first_sign()..).zip(&self.signed) {
            let moved =
                Vec::from_iter(case.writes.iter().filter(|write| orbit.binary_search(&write.cell.index()).is_ok()));
            let origins = moved.iter().map(|write| moved.partition_point(|other| other.cell < write.source));
            first_change.push((sign, pieces::swaps_of(origins.collect()) as i64));
        }
        changes.insert(self.sum(first_change));
    }

    fn vector(&self, change: &[(usize, i64)]) -> Vector {
        let mut vector = Vector::zero(self.reading.modulus, self.len());
        change.iter().for_each(|&(feature, amount)| vector.add_at(feature, amount as u32));
        vector
    }

    fn additive_rule(&self, budget: &Budget) -> Result<AdditiveRule, SolveError> {
        let tried = |case: &Case| (case.conditions.len() + case.writes.len()) * self.wiring.modulus() as usize;
        if self.len() > MOST_FEATURES || self.wiring.all_cases().map(tried).sum::<usize>() > MOST_STATES_TRIED {
            return Ok(None);
        }
        let mut changes = BTreeSet::new();
        for case in self.wiring.all_cases() {
            budget.monitor.check()?;
            self.changes(case, &mut changes);
        }
        // Only their span matters, and it has a basis of far fewer vectors.
        let in_time = changes.iter().take_while(|_| budget.monitor.check().is_ok());
        let span = Echelon::of(in_time.map(|change| self.vector(change)));
        budget.monitor.check()?;
        let mut dials = Dials::wrapping(self.reading.modulus, self.len());
        for row in span.vectors() {
            let steps = Vec::from_iter(row.support().map(|feature| (feature, row.get(feature).into())));
            dials.push(&steps, [], Handling::PLAIN);
        }
        let goals = self.wiring.goals.iter().map(|goal| self.read(|slot| goal.get(slot))).collect();
        let relaxation =
            Wiring::new(dials, goals, Vec::new()).additive().map(|rule| Relaxation::new(&rule, Vec::new()));
        let prover = Prover::new(relaxation.as_ref());
        Ok(relaxation.zip(Some(prover)))
    }

    fn parity(&self, invariant: &Invariant, position: &Vector, goal: &PartialPosition) -> Parity {
        let (weights, cells) = (Vec::from_iter(invariant.weights()), self.wiring.board_cells());
        let signs = self.signed.iter().zip(&weights[self.first_sign()..]);
        let swapped = Vec::from_iter(signs.filter(|&(_, &weight)| weight != 0).map(|(orbit, _)| orbit.to_vec()));
        let swaps = swapped.iter().map(|orbit| pieces::swaps_between(orbit, position, goal.states())).sum();
        let sum = |of: &Vector, swaps: usize| {
            let terms = (0..of.len()).map(|slot| self.term(slot, of.get(slot) as u8));
            let weighted: i64 = terms.map(|(feature, amount)| i64::from(weights[feature]) * amount).sum();
            ((weighted + swaps as i64) % i64::from(self.reading.modulus)) as u8
        };
        Parity {
            goal: goal.clone(),
            modulus: self.reading.modulus as usize,
            counted: self.reading.counted,
            weights: weights[..cells].into(),
            walker: weights[cells..][..self.places].into(),
            uses: weights[cells + self.places..self.first_sign()].into(),
            sums: [sum(position, swaps), sum(goal.states(), 0)],
            swapped,
            swaps,
        }
    }
}

/// How the pieces of a position differ from those of a goal, on the first orbit where they do.
fn mismatch(wiring: &Wiring, position: &Vector, goal: &PartialPosition) -> Option<Mismatch> {
    wiring.orbits().iter().find_map(|orbit| {
        let held = pieces::census(orbit, wiring.sizes(), |cell| Some(position.get(cell) as u8));
        let named = pieces::census(orbit, wiring.sizes(), |cell| goal.get(cell));
        let beyond = |more: &[usize], fewer: &[usize]| {
            Vec::from_iter(
                (0..more.len())
                    .flat_map(|state| std::iter::repeat_n(state as u8, more[state].saturating_sub(fewer[state]))),
            )
        };
        let missing = Some(beyond(&named, &held)).filter(|missing| !missing.is_empty())?;
        Some(Mismatch { cells: orbit.clone(), missing, surplus: beyond(&held, &named) })
    })
}

/// Keeps the additive rule of each reading, once it has been needed.
#[derive(Debug)]
pub(super) struct ParityProver {
    wiring: Arc<Wiring>,
    readings: Vec<(Reading, Lazy<AdditiveRule>)>,
}

impl ParityProver {
    pub fn new(wiring: &Arc<Wiring>) -> Self {
        let on_board = wiring
            .all_cases()
            .flat_map(|case| &case.conditions)
            .filter(|each| each.cell.index() < wiring.board_cells());
        let asked_for = on_board.filter_map(|each| match each.allowed {
            Allowed::Is(state) if wiring.sizes().of(each.cell.index()) > 2 => Some(state),
            _ => None,
        });
        let counted = BTreeSet::from_iter(asked_for).into_iter().take(MOST_COUNTED);
        let board = crate::sizes::Sizes::new(wiring.sizes().iter().take(wiring.board_cells()).collect());
        let moduli = BTreeSet::from_iter(board.prime_powers().into_iter().chain([2]));
        let counting = counted.map(|state| Reading { modulus: 2, counted: Some(state) });
        let readings = counting.chain(moduli.into_iter().map(|modulus| Reading { modulus, counted: None }));
        Self { wiring: wiring.clone(), readings: readings.map(|reading| (reading, Lazy::default())).collect() }
    }

    /// A proof that the position has no solution, if it has the wrong pieces or the wrong parity.
    pub fn prove(&self, position: &Vector, budget: &Budget) -> Result<Option<Proof>, SolveError> {
        let wiring = &*self.wiring;
        let mismatches = Vec::from_iter(wiring.goals.iter().map(|goal| mismatch(wiring, position, goal)));
        if mismatches.iter().all(Option::is_some) {
            return Ok(mismatches.into_iter().flatten().min_by_key(|each| each.missing.len()).map(Proof::Pieces));
        }
        for (reading, known) in &self.readings {
            let features = Features::new(wiring, *reading);
            let Some((relaxation, prover)) = known.get_or_prepare(|| features.additive_rule(budget))? else { continue };
            let read = features.read(|slot| Some(position.get(slot) as u8));
            if !read.is_whole() || relaxation.is_solvable(read.states(), budget)? {
                continue;
            }
            let invariants = prover.invariants(relaxation, read.states(), budget)?;
            let like_goals = (0..invariants.len()).filter(|&goal| mismatches[goal].is_none());
            return Ok(Some(Proof::Parity(
                like_goals.map(|goal| features.parity(&invariants[goal], position, &wiring.goals[goal])).collect(),
            )));
        }
        Ok(None)
    }
}
