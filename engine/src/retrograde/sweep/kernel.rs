//! The inner loops of the sweep. Each lane of a vector belongs to a different block.
//!
//! Everything here must be inlined into the caller's `dispatch!`, which is what enables the vector
//! instructions. So the hot loops avoid closures.

use fearless_simd::prelude::*;

use super::layout::{Layout, Pass};
use super::{Counted, Sweep, add_digits, exact_combinations};
use crate::retrograde::histogram::{CHUNK, Lane, count, splat};
use crate::vector::Vector;
use crate::wiring::Motion;

/// Counts the blocks of one task. Each lane has one of `starts`, and there may be fewer of those than lanes.
#[inline(always)]
pub(super) fn run<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    sweep: &Sweep,
    layout: &Layout,
    starts: &[Vector],
) -> Counted {
    let live = starts.len();
    let outer: Vec<V> = outer_costs(simd, sweep, layout, starts);
    let mut inner = Odometer::<V::Element>::new(layout);

    // Short blocks are gathered in a tile, so that they are counted a whole chunk at a time.
    let (block_len, blocks) = (outer.len(), exact_combinations(&sweep.inner) as usize);
    let blocks_per_tile = (CHUNK / block_len).clamp(1, blocks);
    let mut tile = vec![outer[0]; blocks_per_tile * block_len];
    let mut scratch = Vec::new();
    let mut counted = Counted::new(sweep);

    for first_block in (0..blocks).step_by(blocks_per_tile) {
        let tile = &mut tile[..blocks_per_tile.min(blocks - first_block) * block_len];
        for block in tile.chunks_exact_mut(block_len) {
            for ((distance, &outer), &inner) in block.iter_mut().zip(&outer).zip(&inner.costs) {
                *distance = outer + V::splat(simd, inner);
            }
            inner.advance();
            relax(simd, block, layout, &mut scratch);
        }
        for (number, chunk) in tile.chunks(CHUNK).enumerate() {
            let greatest = count(
                simd,
                chunk,
                #[inline(always)]
                |&distances| distances,
                live,
                &mut counted.counts,
            );
            // Only where the chunk may hold one of the hardest positions is it searched for them.
            for (at, distances) in chunk.iter().enumerate() {
                if !counted.deepest.wants(greatest) {
                    break;
                }
                for lane in (0..live).filter(|&lane| distances.as_slice()[lane].into() == greatest) {
                    let in_tile = number * CHUNK + at;
                    let mut presses = layout.members[in_tile % block_len].plus(&starts[lane]);
                    add_digits(&mut presses, &sweep.inner, (first_block + in_tile / block_len) as u64);
                    counted.deepest.offer(greatest, presses);
                }
            }
        }
    }
    counted
}

/// For each member of a block, the cost of its moves outside the inner digits. Lanes past the starts repeat the last.
#[inline(always)]
fn outer_costs<S: Simd, V: SimdInt<S, Element: Lane>>(
    simd: S,
    sweep: &Sweep,
    layout: &Layout,
    starts: &[Vector],
) -> Vec<V> {
    let (group, live) = (&sweep.group, starts.len());
    let mut costs: Vec<V> = vec![splat(simd, 0); layout.members.len()];
    for (column, values) in group.free_values().into_iter().enumerate() {
        if values == 1 || sweep.inner.iter().any(|digit| digit.column == column) {
            continue;
        }
        let dial = group.costs.dial(column);
        let cost_in_lane = |value: u32, lane: usize| {
            let amount = (starts[lane.min(live - 1)].get(column) + value) % group.modulus;
            Lane::of(dial.cost(amount))
        };
        let by_value: Vec<V> = (0..values).map(|value| V::from_fn(simd, |lane| cost_in_lane(value, lane))).collect();
        for (cost, member) in costs.iter_mut().zip(&layout.members) {
            *cost += by_value[member.get(column) as usize];
        }
    }
    costs
}

/// Runs through the values of the inner digits, and keeps what their moves cost in each member of the block.
struct Odometer<T> {
    wheels: Vec<Wheel<T>>,
    costs: Vec<T>,
}

struct Wheel<T> {
    value: usize,
    /// For each value, the cost of this digit's move in each member.
    costs_by_value: Vec<Vec<T>>,
}

impl<T: Lane + SimdElement> Odometer<T> {
    fn new(layout: &Layout) -> Self {
        let narrowed = |costs: &Vec<u16>| costs.iter().map(|&cost| T::of(cost.into())).collect::<Vec<T>>();
        let mut odometer = Self { wheels: Vec::new(), costs: vec![T::of(0); layout.members.len()] };
        for by_value in &layout.inner_costs {
            let wheel = Wheel { value: 0, costs_by_value: by_value.iter().map(narrowed).collect() };
            for (cost, &at_zero) in odometer.costs.iter_mut().zip(&wheel.costs_by_value[0]) {
                *cost += at_zero;
            }
            odometer.wheels.push(wheel);
        }
        odometer
    }

    #[inline(always)]
    fn advance(&mut self) {
        for Wheel { value, costs_by_value } in &mut self.wheels {
            let old = &costs_by_value[*value];
            *value = if *value + 1 == costs_by_value.len() { 0 } else { *value + 1 };
            for ((cost, &old), &new) in self.costs.iter_mut().zip(old).zip(&costs_by_value[*value]) {
                *cost = *cost - old + new;
            }
            if *value != 0 {
                return;
            }
        }
    }
}

/// Turns the costs of reduced presses into distances.
#[inline(always)]
fn relax<S: Simd, V: SimdInt<S, Element: Lane>>(simd: S, block: &mut [V], layout: &Layout, scratch: &mut Vec<V>) {
    for pass in &layout.passes {
        match *pass {
            Pass::Cubes { ref corners, prices: [a, b, c] } => {
                relax_cubes(block, corners, [splat(simd, a), splat(simd, b), splat(simd, c)]);
            }
            Pass::Cycles { len, ref members, dial } => {
                let price = splat(simd, dial.price as usize);
                match (dial.motion, len) {
                    (_, 2) => relax_short_cycles::<S, V, 2>(block, members, price, false),
                    (Motion::Forward, 3) => relax_short_cycles::<S, V, 3>(block, members, price, false),
                    (Motion::Forward, 4) => relax_short_cycles::<S, V, 4>(block, members, price, false),
                    (Motion::Forward, _) => relax_long_cycles(block, members, len, price, false),
                    // On a cycle of three, each member is one step from both the others.
                    (_, 3) => relax_by_any_amount(block, members, 3, price),
                    (Motion::Both { .. }, 4) => relax_short_cycles::<S, V, 4>(block, members, price, true),
                    (Motion::Both { .. }, _) => relax_long_cycles(block, members, len, price, true),
                    (Motion::Any { .. }, _) => relax_by_any_amount(block, members, len, price),
                }
            }
        }
    }
    // So far the distances are to the first goal. Another goal's are the same, shifted by its offset.
    if !layout.goal_offsets.is_empty() {
        block.clone_into(scratch);
        for shift in &layout.goal_offsets {
            for (distance, &other) in block.iter_mut().zip(shift) {
                *distance = distance.min(scratch[other as usize]);
            }
        }
    }
}

#[inline(always)]
fn relax_cubes<S: Simd, V: SimdInt<S>>(block: &mut [V], cubes: &[[u32; 8]], prices: [V; 3]) {
    for corners in cubes {
        let (corners, mut cube) = (*corners, [prices[0]; 8]);
        for at in 0..8 {
            cube[at] = block[corners[at] as usize];
        }
        for (edge, price) in [(1, prices[0]), (2, prices[1]), (4, prices[2])] {
            let before = cube;
            for at in 0..8 {
                cube[at] = before[at].min(before[at ^ edge] + price);
            }
        }
        for at in 0..8 {
            block[corners[at] as usize] = cube[at];
        }
    }
}

/// Wherever the least distance lies on a cycle, two laps carry it all the way round.
#[inline(always)]
fn relax_long_cycles<S: Simd, V: SimdInt<S>>(block: &mut [V], members: &[u32], len: usize, price: V, both_ways: bool) {
    for cycle in members.chunks_exact(len) {
        let mut carried = block[cycle[len - 1] as usize];
        for &member in cycle.iter().chain(cycle) {
            carried = block[member as usize].min(carried + price);
            block[member as usize] = carried;
        }
        if both_ways {
            for &member in cycle.iter().chain(cycle).rev() {
                carried = block[member as usize].min(carried + price);
                block[member as usize] = carried;
            }
        }
    }
}

/// The same for cycles that fit in registers.
#[inline(always)]
fn relax_short_cycles<S: Simd, V: SimdInt<S>, const LEN: usize>(
    block: &mut [V],
    members: &[u32],
    price: V,
    both_ways: bool,
) {
    for members in members.as_chunks::<LEN>().0 {
        let (members, mut cycle) = (*members, [price; LEN]);
        for at in 0..LEN {
            cycle[at] = block[members[at] as usize];
        }
        for at in 1..2 * LEN - 1 {
            cycle[at % LEN] = cycle[at % LEN].min(cycle[(at - 1) % LEN] + price);
        }
        if both_ways {
            for at in (1..2 * LEN - 1).rev() {
                cycle[(at - 1) % LEN] = cycle[(at - 1) % LEN].min(cycle[at % LEN] + price);
            }
        }
        for at in 0..LEN {
            block[members[at] as usize] = cycle[at];
        }
    }
}

/// One move leads from any member of a cycle to the one with the least distance.
#[inline(always)]
fn relax_by_any_amount<S: Simd, V: SimdInt<S>>(block: &mut [V], members: &[u32], len: usize, price: V) {
    for cycle in members.chunks_exact(len) {
        let mut least = block[cycle[0] as usize];
        for &member in &cycle[1..] {
            least = least.min(block[member as usize]);
        }
        for &member in cycle {
            block[member as usize] = block[member as usize].min(least + price);
        }
    }
}
