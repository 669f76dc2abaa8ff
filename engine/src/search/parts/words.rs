//! A *word* names one member of a part's coset: its presses at the pivots of the part's patterns, packed into 64 bits.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Costed {
    pub cost: u32,
    pub word: u64,
}

/// For each word of a part, a cost that it is not below. Words that share a slot have the least of their costs.
#[derive(Default)]
pub(super) struct Floors {
    slots: Vec<u16>,
    multiplier: u64,
    shift: u32,
}

impl Floors {
    const SLOTS_FOR_A_WORD: usize = 4;
    /// The multiplier of Fibonacci hashing.
    const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

    /// No word costs less than `unlisted` but those that are listed. Only the lowest `word_bits` of a word are used.
    pub fn new(listed: &[Costed], unlisted: u32, word_bits: usize) -> Self {
        let bits = (Self::SLOTS_FOR_A_WORD * listed.len()).max(2).next_power_of_two().ilog2();
        let shift = 64 - bits.min(word_bits as u32);
        let multiplier = if word_bits as u32 <= bits { 1 << shift } else { Self::SCATTER };
        let narrow = |cost: u32| u16::try_from(cost).unwrap_or(u16::MAX);
        let mut floors = Self { slots: vec![narrow(unlisted); 1 << (64 - shift)], multiplier, shift };
        for &Costed { cost, word } in listed {
            let slot = floors.slot(word);
            floors.slots[slot] = floors.slots[slot].min(narrow(cost));
        }
        floors
    }

    #[inline(always)]
    fn slot(&self, word: u64) -> usize {
        (word.wrapping_mul(self.multiplier) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn of(&self, word: u64) -> i32 {
        self.slots[self.slot(word)].into()
    }

    /// The cost of a word, if it is below `unlisted` and no other word can have its slot.
    #[inline(always)]
    pub fn exactly(&self, word: u64, unlisted: u32) -> Option<i32> {
        let floor = self.of(word);
        (self.multiplier != Self::SCATTER && (floor as u32) < unlisted.min(u16::MAX.into())).then_some(floor)
    }
}
