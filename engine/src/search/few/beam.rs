//! A beam of the presses that leave the fewest wrong cells. It serves wherever presses seldom hide each other.

use rustc_hash::FxHashSet;

use super::target::{Presses, Target};
use crate::budget::Deadline;
use crate::calibration::few::{AMOUNT, HIT, LEVELS};
use crate::vector::Vector;
use crate::wiring::System;

/// A press of the lowest price counts against a board as this many wrong cells.
const WEIGHT_OF_A_PRESS: f32 = 0.5;

/// A search ends after this many presses, or when so many in a row have left no fewer wrong cells.
const MOST_LEVELS: usize = 32;
const IDLE_LEVELS: usize = 5;

/// The same presses come in many orders, so this many times the width are kept until those are weeded out.
const SPARE_CHOICES: usize = 6;

/// What the beam holds for each of its places: two sets of presses, and up to twice its spare choices.
pub(super) const BYTES_PER_PLACE: usize = 2000;

pub(super) struct Beam<'a> {
    pub target: &'a Target<'a>,
    /// The moves that are near a wrong cell. No others are tried.
    near: Vec<usize>,
    /// The presses of the best rank so far, which may leave some cells wrong.
    closest: (f32, Presses),
}

/// One more press for one of the sets in the beam.
struct Choice {
    rank: f32,
    parent: usize,
    index: usize,
    amount: u32,
}

/// The best choices so far, of which it keeps at least `wanted`.
struct Choices {
    all: Vec<Choice>,
    wanted: usize,
    rank_to_beat: f32,
}

impl Choices {
    fn offer(&mut self, choice: Choice) {
        self.all.push(choice);
        if self.all.len() > 2 * self.wanted {
            self.rank_to_beat = self.all.select_nth_unstable_by(self.wanted, |a, b| a.rank.total_cmp(&b.rank)).1.rank;
            self.all.truncate(self.wanted);
        }
    }
}

impl<'a> Beam<'a> {
    pub fn new(target: &'a Target<'a>) -> Self {
        let system = target.system;
        let touching = |cells: &[bool]| {
            let touches = |&index: &usize| system.hits(index).iter().any(|hit| cells[hit.cell()]);
            Vec::from_iter(
                (0..system.moves()).filter(|index| touches(index) || !system.lines.of_move(*index).is_empty()),
            )
        };
        // Other presses may hide all the cells of one, so the neighbours of the moves at wrong cells are tried too.
        let mut cells = Vec::from_iter(target.lack.iter().map(|lack| lack != 0));
        for index in touching(&cells) {
            system.hits(index).iter().for_each(|hit| cells[hit.cell()] = true);
        }
        Self { target, near: touching(&cells), closest: (f32::INFINITY, Presses::default()) }
    }

    /// The estimated time of a search, for each place in the beam.
    pub fn nanos_per_place(&self) -> f64 {
        let system = self.target.system;
        let hits = self.near.iter().map(|&index| system.hits(index).len()).sum::<usize>() + system.cells;
        LEVELS * (HIT * hits as f64 + AMOUNT * self.near.len() as f64 * f64::from(system.modulus))
    }

    /// The cheapest solution that it meets, if that costs less than `ceiling`.
    pub fn search(&mut self, width: usize, mut ceiling: usize, deadline: Option<Deadline>) -> Option<Presses> {
        let (mut beam, mut best) = (vec![Presses::default()], None);
        let (mut fewest_wrong, mut idle_levels) = (usize::MAX, 0);
        while beam.first().is_some_and(|presses| presses.turns.len() <= MOST_LEVELS) && idle_levels < IDLE_LEVELS {
            idle_levels += 1;
            let mut choices = Choices { all: Vec::new(), wanted: SPARE_CHOICES * width, rank_to_beat: f32::INFINITY };
            for (parent, presses) in beam.iter().enumerate() {
                if deadline.is_some_and(Deadline::passed) {
                    return best;
                }
                let lack = self.target.lack_after(presses).to_bytes();
                let wrong = lack.iter().filter(|&&lack| lack != 0).count();
                if wrong < fewest_wrong {
                    (fewest_wrong, idle_levels) = (wrong, 0);
                }
                let rank = wrong as f32 + self.weight() * presses.cost as f32;
                if rank < self.closest.0 {
                    self.closest = (rank, presses.clone());
                }
                if wrong == 0 && presses.cost < ceiling {
                    (ceiling, best) = (presses.cost, Some(presses.clone()));
                }
                self.add_choices(parent, presses, &lack, wrong, ceiling, &mut choices);
            }
            beam = self.next_level(&beam, choices.all, width);
        }
        best
    }

    /// What a cost of one counts against a board.
    fn weight(&self) -> f32 {
        let system = self.target.system;
        WEIGHT_OF_A_PRESS / system.costs.lowest_price(system.moves()) as f32
    }

    /// About `count` moves that may well hold a solution. Where rays cross, the beam finds the right lines but often the
    /// wrong crossings. So these are its own presses, the best on the first board, and the best on what it left of that.
    pub fn shortlist(&self, count: usize) -> Vec<usize> {
        let (system, closest) = (self.target.system, &self.closest.1);
        let left = self.target.lack_after(closest);
        let mut moves = Vec::from_iter(closest.turns.iter().map(|turn| turn.0));
        moves.extend(self.by_gain(&self.target.lack, |_| 1).take(count / 3));
        moves.extend(self.by_gain(&left, |_| 1).take(count / 3));
        // A small move gains little even when all its cells are wrong.
        let width = |index: usize| system.hits(index).len() + system.lines.of_move(index).len() * system.cells.isqrt();
        moves.extend(self.by_gain(&left, width).take(count / 3));
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// The moves, by how many fewer wrong cells they can leave, divided by something.
    fn by_gain(&self, lack: &Vector, divisor: impl Fn(usize) -> usize) -> impl Iterator<Item = usize> {
        let lack = lack.to_bytes();
        let mut votes = Votes::new(self.target.system, &lack);
        let gain = |&index: &usize| {
            let right_after = votes.right_after(index);
            let gain = right_after[1..].iter().max().unwrap_or(&0) - right_after[0];
            (gain as f32 / divisor(index).max(1) as f32, index)
        };
        let mut gains = Vec::from_iter(self.near.iter().map(gain));
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        gains.into_iter().map(|(_, index)| index)
    }

    fn add_choices(
        &self,
        parent: usize,
        presses: &Presses,
        lack: &[u8],
        wrong: usize,
        ceiling: usize,
        to: &mut Choices,
    ) {
        let (system, weight) = (self.target.system, self.weight());
        let mut votes = Votes::new(system, lack);
        for &index in &self.near {
            let (right_after, dial) = (votes.right_after(index), system.costs.dial(index));
            for (amount, &right) in (0..).zip(right_after).skip(1).filter(|&(_, &right)| right > 0) {
                let cost = presses.cost + dial.cost(amount);
                let rank = (wrong as i32 + right_after[0] - right) as f32 + weight * cost as f32;
                if rank < to.rank_to_beat && cost < ceiling && presses.turns.iter().all(|turn| turn.0 != index) {
                    to.offer(Choice { rank, parent, index, amount });
                }
            }
        }
    }

    fn next_level(&self, beam: &[Presses], mut choices: Vec<Choice>, width: usize) -> Vec<Presses> {
        choices.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        let mut seen = FxHashSet::default();
        let longer = choices.into_iter().map(|Choice { parent, index, amount, .. }| {
            let mut presses = beam[parent].clone().and(index, amount, self.target.system);
            presses.turns.sort_unstable();
            presses
        });
        longer.filter(|presses| seen.insert(presses.turns.clone())).take(width).collect()
    }
}

/// Counts the cells of a move that each amount of it would leave right.
struct Votes<'a> {
    system: &'a System,
    lack: &'a [u8],
    of_lines: Vec<Vec<i32>>,
    counts: Vec<i32>,
}

impl<'a> Votes<'a> {
    fn new(system: &'a System, lack: &'a [u8]) -> Self {
        let counts = vec![0; system.modulus as usize];
        let of_line = |line: usize| {
            let mut counts = counts.clone();
            system.lines.cells(line).iter().for_each(|&cell| counts[usize::from(lack[cell as usize])] += 1);
            counts
        };
        Self { system, lack, of_lines: (0..system.lines.len()).map(of_line).collect(), counts }
    }

    /// A cell on several lines of the move is counted for each, which is near enough to choose by.
    #[inline]
    fn right_after(&mut self, index: usize) -> &[i32] {
        self.counts.fill(0);
        for &line in self.system.lines.of_move(index) {
            self.counts.iter_mut().zip(&self.of_lines[line as usize]).for_each(|(count, more)| *count += more);
        }
        for hit in self.system.hits(index) {
            let lack = self.lack[hit.cell()];
            if hit.step() == 1 {
                self.counts[usize::from(lack)] += 1;
                continue;
            }
            for (amount, count) in (0..).zip(&mut self.counts) {
                *count += i32::from(amount * hit.step() % self.system.modulus == u32::from(lack));
            }
        }
        &self.counts
    }
}
