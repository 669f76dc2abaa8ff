//! Counts by move and by symmetry.
//!
//! Some moves are the *head*, and the rest the *tail*. Two settings of the head that an automorphism maps to each
//! other, up to quiet patterns, leave the same counts over all settings of the tail. So the tail is swept once for each
//! orbit. The head grows a few moves at a time, and the settings that are equivalent are merged at each step.

use std::sync::Arc;

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Digit, Sweep, add_digits, combinations, exact_combinations};
use crate::algebra::{Echelon, Group};
use crate::budget::{Budget, Monitor, SolveError, Work};
use crate::calibration::THREADS;
use crate::calibration::heads::{BYTES_PER_ORBIT, LEADER_STEP, REFINING_PER_ENTRY};
use crate::method::{Estimated, Terms};
use crate::provenance::Algorithm;
use crate::random::Random;
use crate::retrograde::{GroupCount, PlanKeeper, Start, Tasks};
use crate::search::walk;
use crate::symmetry::{CodeGraph, Colour, Form};
use crate::vector::Vector;
use crate::wiring::{Costs, Dial};

const MOST_MOVES: usize = 160;
const MOST_ORBITS: f64 = (1 << 20) as f64;

/// A setting is known by the least form of its lightest equivalents. With more of those than this, it may not merge.
const MOST_LEADERS: usize = 32;

const SAMPLES: usize = 6;

/// So many settings have their forms made at once.
const BATCH: u64 = 1 << 12;

/// The moves that each step adds to the head.
type Chain = Vec<Vec<usize>>;

#[derive(Debug)]
struct Heads {
    equivalence: Equivalence,
    steps: Chain,
    /// The estimated time of each step.
    step_nanos: Vec<f64>,
    sweep: Sweep,
    growing: Work,
}

/// What tells which settings of a head are equivalent.
#[derive(Debug)]
struct Equivalence {
    graph: CodeGraph,
    /// What tells moves apart before any is in the head.
    colours: Vec<Colour>,
    /// The quiet patterns with the offsets of the goals. A block of the sweep stays within one of its cosets.
    code: Echelon,
    modulus: u32,
}

/// An estimate for one head.
#[derive(Clone, Copy)]
struct Forecast {
    settings: f64,
    orbits: f64,
    /// The time to find which orbit one setting is in.
    nanos_each: f64,
}

impl Forecast {
    const NO_HEAD: Self = Self { settings: 1.0, orbits: 1.0, nanos_each: 0.0 };
}

pub(in crate::retrograde) fn offer(group: &Arc<Group>, terms: Terms) -> Result<Box<dyn GroupCount>, SolveError> {
    let no_gain = SolveError::Method("the sweep would gain nothing from symmetry");
    if terms.nanos_to_beat <= terms.budget.thresholds.symmetry_above_nanos || group.moves.len() > MOST_MOVES {
        return Err(no_gain);
    }
    let graph = CodeGraph::new(&group.patterns, &group.goal_offsets).ok_or(no_gain.clone())?;
    let mut dials: Vec<Dial> = (0..group.moves.len()).map(|at| group.costs.dial(at)).collect();
    dials.sort_unstable();
    let colour = |at: usize| dials.partition_point(|&dial| dial < group.costs.dial(at)) as u64;
    let colours: Vec<Colour> = (0..group.moves.len()).map(colour).collect();
    let code = group.patterns.extended(group.goal_offsets.iter().cloned());

    let equivalence = Equivalence { graph, colours, code, modulus: group.modulus };

    let mut best: Option<(Chain, Vec<f64>, Sweep, Work)> = None;
    let mut nanos_to_beat = terms.nanos_to_beat;
    for chain in chains(&equivalence.graph, &equivalence.colours) {
        let (mut before, mut growing, mut step_nanos) = (Forecast::NO_HEAD, Work::default(), Vec::new());
        for steps in (1..=chain.len()).map(|len| &chain[..len]) {
            terms.budget.monitor.check()?;
            let head = steps.concat();
            let forecast = equivalence.forecast(&head);
            let nanos = before.orbits * forecast.settings / before.settings * forecast.nanos_each / THREADS;
            step_nanos.push(nanos);
            growing.nanos += nanos;
            growing.bytes = forecast.orbits * (BYTES_PER_ORBIT + 4.0 * equivalence.graph.entries() as f64);
            if forecast.orbits > MOST_ORBITS || growing.nanos >= nanos_to_beat {
                break;
            }
            let sweep = (forecast.orbits < forecast.settings).then(|| Sweep::of_tail(group, &head, forecast.orbits));
            if let Some(sweep) = sweep.flatten().filter(|sweep| growing.nanos + sweep.work().nanos < nanos_to_beat) {
                nanos_to_beat = growing.nanos + sweep.work().nanos;
                best = Some((steps.to_vec(), step_nanos.clone(), sweep, growing));
            }
            before = forecast;
        }
    }
    let (steps, step_nanos, sweep, growing) = best.ok_or(no_gain)?;
    Ok(Box::new(Heads { equivalence, steps, step_nanos, sweep, growing }))
}

/// Ways to grow a head so that many automorphisms keep it.
fn chains(graph: &CodeGraph, colours: &[Colour]) -> Vec<Chain> {
    // One takes the tail from whole patterns, each time from the one that adds least.
    let (mut in_head, mut by_patterns) = (vec![true; colours.len()], Chain::new());
    loop {
        let left = graph.supports().map(|word| Vec::from_iter(word.into_iter().filter(|&at| in_head[at])));
        let Some(step) = left.filter(|moves| !moves.is_empty()).min_by_key(Vec::len) else { break };
        step.iter().for_each(|&at| in_head[at] = false);
        by_patterns.insert(0, step);
    }
    // The others take whole orbits, the largest first: of all the automorphisms, and of those that keep one move.
    let (mut refined, all) = (graph.refined(colours), Vec::from_iter(0..colours.len()));
    let by_orbits = |refined: &[Colour]| {
        let mut moves = all.clone();
        moves.sort_by_key(|&at| refined[at]);
        let mut orbits: Chain = moves.chunk_by(|&a, &b| refined[a] == refined[b]).map(<[usize]>::to_vec).collect();
        orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.len()));
        orbits.retain(|orbit| orbit.len() > 1);
        orbits
    };
    let mut chains = vec![by_patterns, by_orbits(&refined)];
    if graph.single_out(&mut refined, &all).is_none() {
        return Vec::new();
    }
    chains.push(by_orbits(&refined));
    chains
}

fn projected(code: &Echelon, head: &[usize]) -> Echelon {
    Echelon::of(code.vectors().map(|pattern| pattern.select(head)))
}

/// The digits of the head's settings, up to its patterns, among the moves from `start` on.
fn digits(patterns: &Echelon, modulus: u32, start: usize, len: usize) -> Vec<Digit> {
    let radices = patterns.free_values(modulus, len).into_iter().enumerate().skip(start);
    radices.map(|(column, radix)| Digit { column, radix }).collect()
}

/// Colours that also tell the head from the tail, and its moves by their amounts.
fn coloured(colours: &[Colour], head: &[usize], setting: Option<&Vector>) -> Vec<Colour> {
    let mut coloured = colours.to_vec();
    for (place, &at) in head.iter().enumerate() {
        coloured[at] += (1 + u64::from(setting.map_or(0, |setting| setting.get(place)))) * MOST_MOVES as u64;
    }
    coloured
}

/// The lightest of the settings that differ from one by quiet patterns.
fn leaders(patterns: &Echelon, setting: Vector) -> Vec<Vector> {
    let unit = Costs::default();
    walk::shortest(&patterns.rows, setting, MOST_LEADERS, &unit).into_sorted(&unit)
}

impl Equivalence {
    /// By Burnside's lemma, the orbits are the settings over the automorphisms, times how many of those keep a setting
    /// on average. A few settings that very many keep raise that average, and a sample may miss them, so it has a
    /// floor that grows with the group.
    fn forecast(&self, head: &[usize]) -> Forecast {
        let (patterns, mut random) = (projected(&self.code, head), Random::new(0));
        let settings = combinations(&digits(&patterns, self.modulus, 0, head.len()));
        let (order, _) = self.graph.rough_order(&coloured(&self.colours, head, None), head);
        let (mut keeping, mut refinements) = (0.0, 0.0);
        for _ in 0..SAMPLES {
            let leaders = leaders(&patterns, random.vector(self.modulus, head.len()));
            let colours = coloured(&self.colours, head, Some(&leaders[0]));
            keeping += self.graph.rough_order(&colours, head).0 / SAMPLES as f64;
            let (_, depth) = self.graph.rough_order(&colours, &Vec::from_iter(0..colours.len()));
            refinements += (leaders.len() * (1 + depth)) as f64 / SAMPLES as f64;
        }
        let floor = order.sqrt().sqrt().sqrt().sqrt();
        Forecast {
            settings,
            orbits: (settings / order * floor.max(keeping) + head.len() as f64).min(settings),
            nanos_each: REFINING_PER_ENTRY * refinements * self.graph.entries() as f64
                + LEADER_STEP * patterns.rough_size(),
        }
    }

    /// One setting of each orbit of the longer head, from those of a head that it begins with.
    fn grow(&self, known: &[Start], head: &[usize], nanos: f64, monitor: &Monitor) -> Result<Vec<Start>, SolveError> {
        let (modulus, old_len) = (self.modulus, known[0].presses.len());
        let patterns = projected(&self.code, head);
        let digits = digits(&patterns, modulus, old_len, head.len());
        let (ways, places) = (exact_combinations(&digits), Vec::from_iter(0..old_len));
        let extended = |number: u64| {
            let (from, mut setting) = (&known[(number / ways) as usize], Vector::zero(modulus, head.len()));
            setting.add_spread(&from.presses, &places);
            add_digits(&mut setting, &digits, number % ways);
            let leaders = leaders(&patterns, setting.clone());
            let forms = leaders.iter().map(|leader| self.graph.form(&coloured(&self.colours, head, Some(leader))));
            (forms.min().expect("a coset has a leader"), setting, &from.weight)
        };
        let (mut orbits, mut number_of) = (Vec::<Start>::new(), FxHashMap::<Form, usize>::default());
        let settings = known.len() as u64 * ways;
        let meter = monitor.meter(nanos, settings);
        for first in (0..settings).step_by(BATCH as usize) {
            let batch: Vec<_> = (first..settings.min(first + BATCH)).into_par_iter().map(extended).collect();
            meter.advance(batch.len())?;
            for (form, presses, weight) in batch {
                let number = *number_of.entry(form).or_insert(orbits.len());
                if number == orbits.len() {
                    orbits.push(Start { presses, weight: BigUint::ZERO });
                }
                orbits[number].weight += weight;
            }
        }
        Ok(orbits)
    }
}

impl Heads {
    /// One setting of each orbit of the whole head.
    fn orbits(&self, budget: &Budget) -> Result<Vec<Start>, SolveError> {
        let mut orbits = vec![Start { presses: Vector::zero(self.sweep.group.modulus, 0), weight: 1u8.into() }];
        for len in 1..=self.steps.len() {
            let _later = budget.monitor.foresee(self.step_nanos[len..].iter().sum::<f64>() + self.sweep.work().nanos);
            orbits = self.equivalence.grow(
                &orbits,
                &self.steps[..len].concat(),
                self.step_nanos[len - 1],
                &budget.monitor,
            )?;
        }
        Ok(orbits)
    }
}

impl Estimated for Heads {
    fn work(&self) -> Work {
        self.growing.then(self.sweep.work())
    }
}

impl GroupCount for Heads {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Heads
    }

    fn plan(&self, budget: &Budget) -> Result<Box<dyn Tasks + '_>, SolveError> {
        Ok(Box::new(self.sweep.plan_from(self.orbits(budget)?, budget)?))
    }

    fn plan_with(&self, keeper: &dyn PlanKeeper, budget: &Budget) -> Result<Box<dyn Tasks + '_>, SolveError> {
        if self.growing.nanos <= budget.thresholds.save_a_plan_above_nanos {
            return self.plan(budget);
        }
        let made_and_saved = || {
            budget.admit(Work::time(self.growing.nanos))?;
            self.orbits(budget).and_then(|orbits| keeper.save(&self.steps, &orbits).map(|()| orbits))
        };
        let orbits = keeper.load(&self.steps)?.map_or_else(made_and_saved, Ok)?;
        Ok(Box::new(self.sweep.plan_from(orbits, budget)?))
    }
}
