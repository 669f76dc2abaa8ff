//! A few digits in one 64-bit word, so that they are added and compared at once.

use crate::vector::Vector;

/// How digits lie in a word. With more than two states each has a spare bit, so that all add at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fields {
    pub modulus: u32,
    pub digit_bits: usize,
    /// The lowest bit of each digit.
    ones: u64,
}

impl Fields {
    pub fn new(modulus: u32) -> Self {
        let digit_bits = if modulus == 2 { 1 } else { modulus.ilog2() as usize + 2 };
        Self { modulus, digit_bits, ones: (0..64 / digit_bits).map(|at| 1 << (at * digit_bits)).sum() }
    }

    pub fn most_digits(self) -> usize {
        64 / self.digit_bits
    }

    /// The word whose digits are these entries of `vector`.
    pub fn pack(self, vector: &Vector, entries: impl Iterator<Item = usize>) -> u64 {
        entries.enumerate().map(|(at, entry)| u64::from(vector.get(entry)) << (at * self.digit_bits)).sum()
    }

    #[inline(always)]
    pub fn digit(self, word: u64, at: usize) -> u32 {
        (word >> (at * self.digit_bits)) as u32 & ((1 << self.digit_bits) - 1)
    }

    /// The lowest so many digits, read as a number.
    #[inline(always)]
    pub fn number(self, word: u64, digits: usize) -> usize {
        match self.modulus {
            2 => word as usize % (1 << digits),
            _ => (0..digits).rfold(0, |number, at| number * self.modulus + self.digit(word, at)) as usize,
        }
    }

    #[inline(always)]
    pub fn add(self, a: u64, b: u64) -> u64 {
        if self.modulus == 2 { a ^ b } else { self.wrap(a + b) }
    }

    #[inline(always)]
    pub fn subtract(self, a: u64, b: u64) -> u64 {
        if self.modulus == 2 { a ^ b } else { self.wrap(a + self.ones * u64::from(self.modulus) - b) }
    }

    /// Reduces digits that are below twice the modulus. The bias carries each that has reached it into its spare bit.
    #[inline(always)]
    fn wrap(self, sum: u64) -> u64 {
        let (spare, modulus) = (self.digit_bits - 1, u64::from(self.modulus));
        let has_reached = ((sum + self.ones * ((1 << spare) - modulus)) >> spare) & self.ones;
        sum - has_reached * modulus
    }
}
