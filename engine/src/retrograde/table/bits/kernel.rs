//! The inner loop of the table of bits: which entries of a tile have a move to an entry that is reached.

use fearless_simd::{Select, mask8x64, prelude::*, u8x16, u8x64};

const BLOCK_BYTES: usize = 512;
pub(super) const BLOCK_BITS: usize = 8 * BLOCK_BYTES;

/// The number of the mask that has no bit set.
pub(super) const NO_ENTRIES: u32 = 0;

/// A bit for each of some entries. It is as much as the widest vectors can hold in their registers while moves are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub(super) struct Block([u8; BLOCK_BYTES]);

impl Block {
    pub const EMPTY: Self = Self([0; BLOCK_BYTES]);

    pub fn from_bits(bits: &[bool]) -> Self {
        let mut block = Self::EMPTY;
        for (byte, bits) in block.0.iter_mut().zip(bits.chunks(8)) {
            *byte = bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        }
        block
    }

    pub fn set(&mut self, bit: usize) {
        self.0[bit / 8] |= 1 << (bit % 8);
    }
}

/// Where a move takes an entry, by its number within its tile.
#[derive(Clone, Copy)]
pub(super) enum Displacement {
    /// It inverts these bits of the number.
    Flip(usize),
    /// It adds this to the number.
    Shift(i32),
}

/// One displacement, and for each block of a tile the number of the mask of the entries that may make it.
pub(super) struct Pass {
    pub displacement: Displacement,
    pub masks: Vec<u32>,
}

/// One tile in one round.
pub(super) struct TileRound<'a> {
    /// The bitmap of all that was reached before. A shift may read up to a block past its first tile or its last.
    pub reached: &'a [u8],
    /// The byte of that at which this tile begins.
    pub start: usize,
    /// Each pass to make, with the byte at which the tile that it leads to begins.
    pub passes: &'a [(&'a Pass, usize)],
    pub masks: &'a [Block],
    /// This tile's entries that are never reached, if the rule has any.
    pub avoided: Option<&'a [u8]>,
    pub distance: u8,
}

impl TileRound<'_> {
    /// Writes all that is now reached of the tile to `next`, and the distance of what is new to `distances`, unless
    /// that is empty. Returns how many are new.
    #[inline(always)]
    pub fn make<S: Simd>(&self, simd: S, next: &mut [u8], distances: &mut [u8]) -> u32 {
        let mut found = 0;
        for (number, next) in next.as_chunks_mut::<BLOCK_BYTES>().0.iter_mut().enumerate() {
            let before = block_at(self.reached, self.start + number * BLOCK_BYTES);
            if words(before).fold(u64::MAX, |all, word| all & word) == u64::MAX {
                *next = *before;
                continue;
            }
            let mut new = self.with_a_move_to_the_reached(simd, number).0;
            if let Some(avoided) = self.avoided {
                new.iter_mut().zip(block_at(avoided, number * BLOCK_BYTES)).for_each(|(new, avoided)| *new &= !avoided);
            }
            for ((new, next), before) in new.iter_mut().zip(next).zip(before) {
                (*next, *new) = (before | *new, !before & *new);
            }
            let count: u32 = words(&new).map(u64::count_ones).sum();
            if count > 0 && !distances.is_empty() {
                record(simd, &new, &mut distances[number * BLOCK_BITS..], self.distance);
            }
            found += count;
        }
        found
    }

    #[inline(always)]
    fn with_a_move_to_the_reached<S: Simd>(&self, simd: S, number: usize) -> Block {
        let (mut entries, own) = (Block::EMPTY, number * BLOCK_BYTES);
        for &(pass, start) in self.passes {
            if pass.masks[number] == NO_ENTRIES {
                continue;
            }
            let mask = &self.masks[pass.masks[number] as usize];
            match pass.displacement {
                Displacement::Flip(bits) => {
                    let targets = block_at(self.reached, start + (own ^ (bits / BLOCK_BITS * BLOCK_BYTES)));
                    add_flipped(simd, &mut entries, mask, targets, bits % BLOCK_BITS);
                }
                Displacement::Shift(gain) => {
                    let first = (start + own).wrapping_add_signed(gain.div_euclid(8) as isize);
                    let targets = [block_at(self.reached, first), block_at(self.reached, first + 1)];
                    add_shifted(simd, &mut entries, mask, targets, gain.rem_euclid(8) as u32);
                }
            }
        }
        entries
    }
}

#[inline(always)]
fn block_at(bitmap: &[u8], start: usize) -> &[u8; BLOCK_BYTES] {
    bitmap[start..].first_chunk().expect("a bitmap has a block to spare at each end")
}

#[inline(always)]
fn words(block: &[u8; BLOCK_BYTES]) -> impl Iterator<Item = u64> {
    block.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

#[inline(always)]
fn vector_at<S: Simd>(simd: S, block: &[u8; BLOCK_BYTES], start: usize) -> S::u8s {
    S::u8s::from_slice(simd, &block[start..][..S::u8s::LEN])
}

/// Sets the bits that are in both the mask and the vectors that `moved` gives for each byte at which one begins.
#[inline(always)]
fn add_masked<S: Simd>(simd: S, entries: &mut Block, mask: &Block, moved: impl Fn(usize) -> S::u8s) {
    let lanes = S::u8s::LEN;
    for vector in 0..BLOCK_BYTES / lanes {
        let start = vector * lanes;
        let sum = vector_at(simd, &entries.0, start) | (moved(start) & vector_at(simd, &mask.0, start));
        sum.store_slice(&mut entries.0[start..][..lanes]);
    }
}

/// For each way to invert the number of a bit within its byte, what becomes of each low half of a byte and each high half.
const FLIPPED_HALVES: [[[u8; 16]; 2]; 8] = {
    let mut tables = [[[0; 16]; 2]; 8];
    let mut at = 0;
    while at < 8 * 8 * 16 {
        let (flips, bit, half) = (at / 128, at / 16 % 8, at % 16);
        tables[flips][bit / 4][half] |= (half as u8 >> (bit % 4) & 1) << (bit ^ flips);
        at += 1;
    }
    tables
};

/// The highest of `flips` pick another vector, the next shuffle its bytes, and the lowest three the bits of each byte.
#[inline(always)]
fn add_flipped<S: Simd>(simd: S, entries: &mut Block, mask: &Block, targets: &[u8; BLOCK_BYTES], flips: usize) {
    let lanes = S::u8s::LEN;
    let (of_vectors, of_bytes, of_bits) = (flips / 8 / lanes * lanes, flips / 8 % lanes, flips % 8);
    let order = S::u8s::from_fn(simd, |lane| lane as u8) ^ of_bytes as u8;
    if of_bits == 0 && of_bytes == 0 {
        add_masked(
            simd,
            entries,
            mask,
            #[inline(always)]
            |start| vector_at(simd, targets, start ^ of_vectors),
        );
    } else if of_bits == 0 {
        add_masked(
            simd,
            entries,
            mask,
            #[inline(always)]
            |start| vector_at(simd, targets, start ^ of_vectors).swizzle_dyn(order),
        );
    } else {
        let low = S::u8s::block_splat(u8x16::load_array(simd, FLIPPED_HALVES[of_bits][0]));
        let high = S::u8s::block_splat(u8x16::load_array(simd, FLIPPED_HALVES[of_bits][1]));
        add_masked(
            simd,
            entries,
            mask,
            #[inline(always)]
            |start| {
                let bytes = vector_at(simd, targets, start ^ of_vectors).swizzle_dyn(order);
                low.swizzle_dyn_within_blocks(bytes & 15) | high.swizzle_dyn_within_blocks(bytes >> 4)
            },
        );
    }
}

/// The second of `targets` begins one byte after the first, and supplies the bits that a shift brings in.
#[inline(always)]
fn add_shifted<S: Simd>(simd: S, entries: &mut Block, mask: &Block, targets: [&[u8; BLOCK_BYTES]; 2], bits: u32) {
    add_masked(
        simd,
        entries,
        mask,
        #[inline(always)]
        |start| {
            let [own, following] = [vector_at(simd, targets[0], start), vector_at(simd, targets[1], start)];
            // Wide lanes shift in one instruction, and where the two overlap they agree.
            let (own, following) = (S::u64s::from_bytes(own), S::u64s::from_bytes(following));
            ((own >> bits) | (following << (8 - bits))).to_bytes()
        },
    );
}

#[inline(always)]
fn record<S: Simd>(simd: S, new: &[u8; BLOCK_BYTES], distances: &mut [u8], distance: u8) {
    for (word, distances) in words(new).zip(distances.chunks_mut(64)).filter(|&(word, _)| word != 0) {
        if let Some(whole) = distances.first_chunk_mut() {
            let is_new = mask8x64::from_bitmask(simd, word);
            *whole = is_new.select(u8x64::splat(simd, distance), u8x64::load_array(simd, *whole)).to_array();
        } else {
            (0..distances.len()).filter(|bit| word >> bit & 1 == 1).for_each(|bit| distances[bit] = distance);
        }
    }
}
