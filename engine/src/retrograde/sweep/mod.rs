//! Counts by move, in blocks that stay in cache, with no table.
//!
//! Each quiet pattern makes one move redundant: the move at its pivot. Without those *pivot moves* every position has
//! exactly one solution, its reduced presses, so its distance is just their cost. The pivot moves are then allowed
//! one at a time, each in one *pass* of `d[s] = min(d[s], cost + d[s - move])`.
//!
//! A *block* is a set of positions that the pivot moves lead between. No pass links two blocks, so each is finished on
//! its own, and all have the same shape, so many run side by side in the lanes of a vector.

pub(super) mod heads;
mod kernel;
mod layout;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, u8x32, u16x16};
use num_bigint::BigUint;
use rayon::prelude::*;

use super::histogram::AT_ONCE;
use super::tally::{Deepest, Tally};
use super::{GroupCount, Start, TASK_IN_WORDS, Tasks};
use crate::algebra::{Echelon, Group};
use crate::budget::{Budget, Meter, SolveError, Work};
use crate::calibration::{self, THREADS};
use crate::method::{Estimated, Terms};
use crate::provenance::Algorithm;
use crate::vector::Vector;
use layout::Layout;

/// The most vectors that one task relaxes, which takes a few hundredths of a second.
const TASK: f64 = (1 << 21) as f64;

/// Enough blocks are left to the outer digits to fill the lanes and to share among threads.
const LEAST_OUTER_BLOCKS: f64 = 256.0;

/// A sweep of one group, planned but with nothing allocated.
#[derive(Debug)]
struct Sweep {
    group: Arc<Group>,
    /// Where the moves have been put in another order, the place that each had.
    old_places: Option<Vec<usize>>,
    /// The moves that each start sets, and about how many starts there are.
    head: Range<usize>,
    starts: f64,
    block_len: f64,
    /// The digits that pick a task and its lane.
    outer: Vec<Digit>,
    /// The digits that one task runs through.
    inner: Vec<Digit>,
    /// The greatest cost of reduced presses.
    dearest: usize,
    /// How many blocks fit in a vector: 32 where every value in a pass fits in a byte, and else 16.
    lanes: usize,
}

/// A move whose amount, below `radix`, helps to name a block.
#[derive(Clone, Copy, Debug)]
struct Digit {
    column: usize,
    radix: u32,
}

fn combinations(digits: &[Digit]) -> f64 {
    digits.iter().map(|digit| f64::from(digit.radix)).product()
}

fn exact_combinations(digits: &[Digit]) -> u64 {
    digits.iter().map(|digit| u64::from(digit.radix)).product()
}

/// Adds the presses that `number` spells, with the first digit lowest.
fn add_digits(presses: &mut Vector, digits: &[Digit], mut number: u64) {
    for digit in digits {
        presses.add_at(digit.column, (number % u64::from(digit.radix)) as u32);
        number /= u64::from(digit.radix);
    }
}

pub(super) fn offer(group: &Arc<Group>, terms: Terms) -> Result<Box<dyn GroupCount>, SolveError> {
    Ok(Box::new(Sweep::new(group, 0..0, 1.0, terms.budget)?))
}

impl Sweep {
    /// The head, if there is one, comes straight after the pivots.
    fn new(group: &Arc<Group>, head: Range<usize>, starts: f64, budget: &Budget) -> Result<Self, SolveError> {
        let free_values = group.free_values();
        let positions: f64 = free_values.iter().copied().map(f64::from).product();
        let in_head: f64 = free_values[head.clone()].iter().copied().map(f64::from).product();
        // They could not even be numbered, however much time there is.
        let too_many = || budget.decline(calibration::sweep::LEAST_PER_POSITION * positions, TASK_IN_WORDS);
        if positions / in_head > i64::MAX as f64 {
            return Err(too_many());
        }
        let dearest = group.dearest_reduced();
        let lanes = match dearest + group.costs.highest_price() {
            ..=0xff => 32,
            0x100..=0xffff => 16,
            _ => return Err(SolveError::Method("the sweep needs distances below 65,536")),
        };

        // Presses name the same block if they differ by pivot moves, goal offsets and quiet patterns.
        let links = layout::pivot_moves(group).chain(group.goal_offsets.iter().cloned());
        let radices = group.patterns.extended(links).free_values(group.modulus, group.moves.len());
        let digits = radices.into_iter().enumerate().map(|(column, radix)| Digit { column, radix });
        let mut outer: Vec<Digit> = digits.filter(|digit| digit.radix > 1).collect();
        let block_len = (positions / combinations(&outer)).round();
        outer.retain(|digit| !head.contains(&digit.column));
        if starts * combinations(&outer) * block_len > i64::MAX as f64 {
            return Err(too_many());
        }

        let mut inner = Vec::new();
        while let [rest @ .., last] = &outer[..]
            && starts * combinations(rest) >= LEAST_OUTER_BLOCKS
            && combinations(&inner) * f64::from(last.radix) * block_len <= TASK
        {
            inner.extend(outer.pop());
        }
        Ok(Self { group: group.clone(), old_places: None, head, starts, block_len, outer, inner, dearest, lanes })
    }

    /// The sweep of the moves outside `head`. `None` unless those can hold all the pivots.
    fn of_tail(group: &Group, head: &[usize], starts: f64) -> Option<Self> {
        let reordered = |order: &[usize]| Echelon::of(group.patterns.vectors().map(|pattern| pattern.select(order)));
        let tail: Vec<usize> = (0..group.moves.len()).filter(|at| !head.contains(at)).collect();
        let tail_first = reordered(&[&tail, head].concat());
        let pivots: Vec<usize> =
            tail_first.rows.iter().map(|row| tail.get(row.pivot).copied()).collect::<Option<_>>()?;
        let rest = tail.iter().filter(|at| !pivots.contains(at));
        let order: Vec<usize> = pivots.iter().chain(head).chain(rest).copied().collect();
        let group = Group {
            modulus: group.modulus,
            moves: (0..order.len()).collect(),
            costs: group.costs.select(&order),
            patterns: reordered(&order),
            goal_offsets: group.goal_offsets.iter().map(|offset| offset.select(&order)).collect(),
        };
        let head = pivots.len()..pivots.len() + head.len();
        Some(Self { old_places: Some(order), ..Self::new(&Arc::new(group), head, starts, &Budget::default()).ok()? })
    }

    fn work_from(&self, starts: f64) -> Work {
        use calibration::sweep::*;
        let (group, tasks) = (&self.group, (starts * combinations(&self.outer) / self.lanes as f64).ceil());
        let passes = (group.patterns.rows.len() + group.goal_offsets.len()) as f64;
        let free_moves = group.free_values().iter().filter(|&&values| values > 1).count() as f64;

        let per_pass = if group.modulus == 2 { BIT_PASS } else { CYCLE_PASS };
        let counting = if self.dearest < NARROW_SPAN { NARROW_COUNT } else { WIDE_COUNT };
        let slowdown = if self.block_len > BLOCK_IN_CACHE { OUT_OF_CACHE } else { 1.0 };
        let per_vector = (counting + passes * per_pass) * slowdown;
        let per_task = self.block_len * (START_PER_MOVE * free_moves + combinations(&self.inner) * per_vector);
        let layout = self.block_len * (LAYOUT + LAYOUT_PER_PASS * passes);

        // Each thread has three vectors of 32 bytes for each member of a block. The estimate allows for eight threads.
        let buffer_bytes = 96.0 * tasks.min(8.0);
        let member_bytes = Vector::footprint(group.modulus, group.moves.len()) as f64;
        Work {
            nanos: layout + per_task * (tasks / THREADS).max(1.0),
            bytes: self.block_len * (member_bytes + 8.0 * passes + buffer_bytes),
        }
    }

    fn plan_from(&self, starts: Vec<Start>, budget: &Budget) -> Result<SweepTasks<'_>, SolveError> {
        let nanos = self.work_from(starts.len() as f64).nanos;
        let (mut by_weight, head) = (BTreeMap::<BigUint, Vec<Vector>>::new(), Vec::from_iter(self.head.clone()));
        for Start { presses: of_head, weight } in starts {
            let mut presses = self.group.no_presses();
            presses.add_spread(&of_head, &head);
            by_weight.entry(weight).or_default().push(presses);
        }
        let mut batches: Vec<Batch> = Vec::new();
        for (weight, starts) in by_weight {
            let first = batches.last().map_or(0, |batch| batch.tasks.end);
            let tasks = (starts.len() as u64 * exact_combinations(&self.outer)).div_ceil(self.lanes as u64);
            batches.push(Batch { weight, starts, tasks: first..first + tasks });
        }
        let layout = Layout::new(&self.group, &self.inner, budget)?;
        Ok(SweepTasks { sweep: self, level: Level::new(), layout, batches, nanos })
    }

    fn plan_of_all(&self, budget: &Budget) -> Result<SweepTasks<'_>, SolveError> {
        self.plan_from(vec![Start { presses: Vector::zero(self.group.modulus, 0), weight: 1u8.into() }], budget)
    }
}

struct SweepTasks<'a> {
    sweep: &'a Sweep,
    level: Level,
    layout: Layout,
    batches: Vec<Batch>,
    nanos: f64,
}

/// The starts of one weight. Lanes are counted together, so a task has starts of one batch only.
#[derive(Debug)]
struct Batch {
    weight: BigUint,
    starts: Vec<Vector>,
    tasks: Range<u64>,
}

impl SweepTasks<'_> {
    fn run(&self, batch: &Batch, task: u64) -> Counted {
        let (sweep, layout, ways) = (self.sweep, &self.layout, exact_combinations(&self.sweep.outer));
        let start = |number: u64| {
            let mut presses = batch.starts[(number / ways) as usize].clone();
            add_digits(&mut presses, &sweep.outer, number % ways);
            presses
        };
        let numbers = (task - batch.tasks.start) * sweep.lanes as u64..batch.starts.len() as u64 * ways;
        let starts: Vec<Vector> = numbers.take(sweep.lanes).map(start).collect();
        match sweep.lanes {
            32 => dispatch!(self.level, simd => kernel::run::<_, u8x32<_>>(simd, sweep, layout, &starts)),
            _ => dispatch!(self.level, simd => kernel::run::<_, u16x16<_>>(simd, sweep, layout, &starts)),
        }
    }

    fn in_old_order(&self, presses: Vector) -> Vector {
        let Some(places) = &self.sweep.old_places else { return presses };
        let mut restored = self.sweep.group.no_presses();
        restored.add_spread(&presses, places);
        restored
    }
}

impl Tasks for SweepTasks<'_> {
    fn len(&self) -> u64 {
        self.batches.last().map_or(0, |batch| batch.tasks.end)
    }

    fn nanos(&self) -> f64 {
        self.nanos
    }

    fn signature(&self) -> String {
        let Sweep { old_places, outer, lanes, .. } = self.sweep;
        let outer: Vec<usize> = outer.iter().map(|digit| digit.column).collect();
        let mut signature = format!("sweep {:?} {outer:?} {lanes}", old_places.as_deref().unwrap_or_default());
        for Batch { weight, starts, .. } in &self.batches {
            signature += &format!(" {weight} {:?}", Vec::from_iter(starts.iter().map(Vector::to_bytes)));
        }
        signature
    }

    fn count(&self, tasks: Range<u64>, meter: &Meter) -> Result<Tally, SolveError> {
        let count_batch = |batch: &Batch| {
            let run = |task| meter.advance(1).map(|()| self.run(batch, task));
            let own_tasks = tasks.start.max(batch.tasks.start)..tasks.end.min(batch.tasks.end);
            let all = own_tasks.into_par_iter().map(run).try_reduce(|| Counted::new(self.sweep), Counted::append)?;
            let hardest = all.deepest.found.into_iter().map(|presses| self.in_old_order(presses)).collect();
            Ok(Tally::new(all.counts.into_iter().map(|count| &batch.weight * count), hardest))
        };
        self.batches.par_iter().map(count_batch).try_reduce(Tally::default, |a, b| Ok(a.append(b)))
    }
}

impl Estimated for Sweep {
    fn work(&self) -> Work {
        self.work_from(self.starts)
    }
}

impl GroupCount for Sweep {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Sweep
    }

    fn plan(&self, budget: &Budget) -> Result<Box<dyn Tasks + '_>, SolveError> {
        Ok(Box::new(self.plan_of_all(budget)?))
    }
}

/// What some tasks have counted.
struct Counted {
    counts: Vec<u64>,
    deepest: Deepest<Vector>,
}

impl Counted {
    fn new(sweep: &Sweep) -> Self {
        // The kernel counts a few distances at once, and may look past the last.
        Self { counts: vec![0; sweep.dearest + 1 + AT_ONCE], deepest: Deepest::new() }
    }

    fn append(mut self, later: Self) -> Result<Self, SolveError> {
        for (count, more) in self.counts.iter_mut().zip(later.counts) {
            *count += more;
        }
        self.deepest.append(later.deepest);
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::search::walk;
    use crate::testing::{random_costs, random_group};

    fn distance(group: &Group, presses: &Vector) -> usize {
        let starts = group.goal_offsets.iter().map(|detour| presses.plus(detour)).chain([presses.clone()]);
        starts.map(|start| walk::shortest(&group.patterns.rows, start, 1, &group.costs).cost).min().unwrap()
    }

    fn one_position_at_a_time(group: &Group) -> Tally {
        let radices = group.free_values().into_iter().enumerate();
        let digits: Vec<_> = radices.map(|(column, radix)| Digit { column, radix }).collect();
        let mut counts = vec![0u64; group.dearest_reduced() + 1];
        for number in 0..exact_combinations(&digits) {
            let mut presses = group.no_presses();
            add_digits(&mut presses, &digits, number);
            counts[distance(group, &presses)] += 1;
        }
        Tally::new(counts, Vec::new())
    }

    #[test]
    fn the_scalar_and_the_vector_sweep_agree_with_a_walk_of_each_coset() {
        let mut random = Random::new(11);
        let shapes = [(2, 2, 14), (2, 5, 16), (2, 9, 14), (3, 3, 9), (4, 3, 6), (6, 2, 5), (12, 2, 3), (130, 1, 3)];
        for (modulus, rows, moves) in shapes.repeat(6) {
            let mut group = random_group(&mut random, modulus, rows, moves, 1);
            if modulus < 100 {
                group.goal_offsets = (0..random.below(3)).map(|_| random.vector(modulus, moves)).collect();
            }
            group.costs = random_costs(&mut random, &group);
            let (group, budget) = (Arc::new(group), Budget::default());
            let expected = one_position_at_a_time(&group).counts;
            for level in [Level::fallback(), Level::baseline(), Level::new()] {
                let sweep = Sweep::new(&group, 0..0, 1.0, &budget).unwrap();
                let tally = SweepTasks { level, ..sweep.plan_of_all(&budget).unwrap() }.count_all(&budget).unwrap();
                assert_eq!(tally.counts, expected);
                assert!(!tally.hardest.is_empty());
                assert!(tally.hardest.iter().all(|presses| distance(&group, presses) == expected.len() - 1));
            }
        }
    }
}
