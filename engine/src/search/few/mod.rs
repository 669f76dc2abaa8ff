//! Solutions of a few presses, on boards with far too many quiet patterns for any proof.
//!
//! Two searches run side by side, with more work in each round. Their work is counted, and not timed, so a solution that
//! is found early is the same on every machine. Neither needs the quiet patterns.

mod odds;
mod target;

mod bases;
mod beam;

#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::incumbent::Incumbent;
use super::structure::Allowance;
use super::subsets;
use crate::budget::Deadline;
use crate::calibration::few::*;
use crate::vector::Vector;
use crate::wiring::System;
use bases::Bases;
use beam::{BYTES_PER_PLACE, Beam};
use target::{Presses, Target};

/// A goal is passed over if this many presses could not even touch all its wrong cells.
const MOST_PRESSES: usize = 32;

/// Only the goals with the fewest wrong cells are tried.
const MOST_GOALS: usize = 8;

/// A goal is passed over if it has more wrong cells than the nearest by this share of the board, and by this many.
const SHARE_FURTHER: f64 = 0.2;
const CELLS_FURTHER: usize = 200;

/// Larger equations take seconds to solve even once.
const MOST_BYTES_OF_EQUATIONS: f64 = 5e7;

/// There are at least this many walks among the bases of all the moves.
const WALKS: usize = 2;

/// The first shortlist has this many moves, and each later one so many more.
const SHORTLIST: usize = 150;

enum Search<'a> {
    /// A beam, and then a walk among the bases of the moves that it suggests.
    Beam(Beam<'a>),
    /// A walk among the bases of all the moves, with its seed. It begins in the first round that is long enough.
    Bases(&'a Target<'a>, u64, Option<Box<Bases<'a>>>),
}

/// What each search is given in one round.
#[derive(Clone, Copy)]
struct Round<'a> {
    number: usize,
    nanos: f64,
    bytes: f64,
    /// Only a solution that costs less is wanted.
    ceiling: usize,
    deadline: Deadline<'a>,
}

impl Search<'_> {
    fn run(&mut self, round: Round) -> Option<Presses> {
        let Round { number, nanos, bytes, ceiling, deadline } = round;
        let can_begin = |system: &System, moves: usize| {
            bases::bytes(system, moves) <= bytes.min(MOST_BYTES_OF_EQUATIONS)
                && bases::nanos_to_begin(system, moves) <= PATIENCE_TO_BEGIN * nanos
                && !deadline.passed()
        };
        match self {
            Self::Beam(beam) => {
                let (target, width) = (beam.target, (nanos / beam.nanos_per_place()) as usize);
                let is_worth_it = (2..=bytes as usize / BYTES_PER_PLACE).contains(&width);
                let found = is_worth_it.then(|| beam.search(width, ceiling, Some(deadline))).flatten();
                let count = SHORTLIST * number;
                if !(1..target.system.moves() / 2).contains(&count) || !can_begin(target.system, count) {
                    return found;
                }
                let ceiling = found.as_ref().map_or(ceiling, |presses| presses.cost);
                Bases::new(target, beam.shortlist(count), 0).search(nanos, ceiling, deadline).or(found)
            }
            Self::Bases(target, _, None) if !can_begin(target.system, target.system.moves()) => None,
            Self::Bases(target, seed, bases) => {
                let begin = || Box::new(Bases::new(target, (0..target.system.moves()).collect(), *seed));
                bases.get_or_insert_with(begin).search(nanos, ceiling, deadline)
            }
        }
    }
}

/// The cheapest presses that it finds from a position to a goal, below the ceiling. Their bound comes from the cells
/// that they must touch. No round is begun whose work is more than the allowance.
pub(crate) fn search(system: &System, from: &Vector, allowance: Allowance) -> Option<Incumbent<Vector>> {
    let mut goals = Vec::from_iter(system.goals.iter().map(|goal| (goal.minus(from).support().count(), goal)));
    goals.sort_by_key(|&(wrong, _)| wrong);
    let widest_move = system.widest_move();
    let lower_bound = system.costs.to_cover(goals[0].0, widest_move, system.moves());
    let further = CELLS_FURTHER.max((SHARE_FURTHER * system.cells as f64) as usize);
    let most_wrong = (MOST_PRESSES * widest_move).min(goals[0].0 + further);
    let near_goals = goals.iter().take(MOST_GOALS).take_while(|&&(wrong, _)| wrong <= most_wrong);
    let targets = Vec::from_iter(near_goals.map(|(_, goal)| Target { system, lack: goal.minus(from) }));

    let Presses { turns, cost } = in_rounds(&targets, lower_bound, allowance)?;
    let mut presses = system.no_presses();
    turns.into_iter().for_each(|(index, amount)| presses.add_at(index, amount));
    Some(Incumbent { lower_bound, ..Incumbent::new(presses, cost) })
}

fn in_rounds(targets: &[Target], lower_bound: usize, allowance: Allowance) -> Option<Presses> {
    let (system, Allowance { deadline, bytes, mut ceiling, report, .. }) = (targets.first()?.system, allowance);
    let (mut searches, mut best) = (Vec::new(), None);
    // The narrowest beam is mostly brief, so the nearest goal has it even if the time is up.
    for (number, target) in targets.iter().enumerate().take_while(|&(number, _)| number == 0 || !deadline.passed()) {
        let mut beam = Beam::new(target);
        let is_clocked = number > 0 || beam.nanos_per_place() > UNCLOCKED_BEAM;
        if let Some(presses) = beam.search(1, ceiling, is_clocked.then_some(deadline)) {
            (ceiling, best) = (presses.cost, Some(presses));
        }
        searches.push(Search::Beam(beam));
    }
    let walks = targets.iter().cycle().zip(0..).take(WALKS.max(targets.len()));
    searches.extend(walks.map(|(target, seed)| Search::Bases(target, seed, None)));

    let mut round = Round { number: 0, nanos: FIRST_ROUND, bytes: (bytes / searches.len()) as f64, ceiling, deadline };
    while round.ceiling > lower_bound && round.nanos <= allowance.nanos.min(patience(system, round.ceiling)) {
        if deadline.passed() {
            break;
        }
        let found = searches.par_iter_mut().with_max_len(1).filter_map(|search| search.run(round));
        if let Some(presses) = found.min_by_key(|presses| presses.cost) {
            (round.ceiling, best) = (presses.cost, Some(presses));
        }
        best.iter().for_each(|presses| report(presses.cost, lower_bound));
        (round.number, round.nanos) = (round.number + 1, round.nanos * GROWTH);
    }
    best
}

/// The longest round that is worth its time, given a solution of this cost.
fn patience(system: &System, cost: usize) -> f64 {
    let most_moves = ((cost - 1) / system.costs.lowest_price(system.moves())).min(MOST_PRESSES);
    LAST_ROUND
        .min(SHARE_OF_A_PROOF * subsets::nanos(system.modulus, system.moves(), most_moves.min(system.moves() / 2)))
}
