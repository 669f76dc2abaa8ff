//! Counts vectors of distances by their values. It must be inlined into the caller's `dispatch!`.

use fearless_simd::prelude::*;

/// Distances counted in one pass over a chunk.
pub(super) const AT_ONCE: usize = 5;

/// The most vectors that a byte lane can count.
pub(super) const CHUNK: usize = 255;

/// Past this many different distances in a chunk, counting lane by lane is faster.
const WIDEST_RANGE: usize = 30;

/// The type of one distance.
pub(super) trait Lane: Copy + Into<usize> {
    /// The sweep has checked that every cost fits.
    fn of(cost: usize) -> Self;
}

impl Lane for u8 {
    #[inline(always)]
    fn of(cost: usize) -> Self {
        cost as u8
    }
}

impl Lane for u16 {
    #[inline(always)]
    fn of(cost: usize) -> Self {
        cost as u16
    }
}

#[inline(always)]
pub(super) fn splat<S: Simd, V: SimdInt<S, Element: Lane>>(simd: S, cost: usize) -> V {
    V::splat(simd, Lane::of(cost))
}

/// Adds the first `live` lanes of `chunk` to `counts`, and returns the greatest distance among them.
#[inline(always)]
pub(super) fn count<S: Simd, V: SimdInt<S, Element: Lane>, Stored>(
    simd: S,
    chunk: &[Stored],
    load: impl Fn(&Stored) -> V,
    live: usize,
    counts: &mut [u64],
) -> usize {
    let (mut least, mut greatest) = (load(&chunk[0]), load(&chunk[0]));
    for distances in chunk {
        let distances = load(distances);
        (least, greatest) = (least.min(distances), greatest.max(distances));
    }
    let mut wanted = V::splat(simd, least.reduce_min());
    let (least, greatest): (usize, usize) = (least.reduce_min().into(), greatest.reduce_max().into());
    if greatest - least >= WIDEST_RANGE {
        for distances in chunk {
            for &distance in &load(distances).as_slice()[..live] {
                counts[distance.into()] += 1;
            }
        }
        return greatest;
    }
    let (zero, one) = (splat::<S, V>(simd, 0), splat::<S, V>(simd, 1));
    // Each lane counts its own matches with a few distances, and the lanes are summed at the end.
    for first in (least..=greatest).step_by(AT_ONCE) {
        let (mut targets, mut found) = ([zero; AT_ONCE], [zero; AT_ONCE]);
        for target in &mut targets {
            (*target, wanted) = (wanted, wanted + one);
        }
        for distances in chunk {
            let distances = load(distances);
            for at in 0..AT_ONCE {
                found[at] += distances.simd_eq(targets[at]).select(one, zero);
            }
        }
        for (count, found) in counts[first..].iter_mut().zip(found) {
            let mut sum = 0u16;
            for (lane, &found) in found.as_slice().iter().enumerate() {
                sum += if lane < live { found.into() as u16 } else { 0 };
            }
            *count += u64::from(sum);
        }
    }
    greatest
}
