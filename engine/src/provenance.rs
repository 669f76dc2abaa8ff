//! Which methods gave a result.

use std::fmt;

/// Every method that can give a solution, a closest position or a count. `docs/algorithm.md` describes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Algorithm {
    Elimination,
    TableByDepth,
    TableOfBits,
    TableByCost,
    TableByMove,
    Database,

    Sweep,
    Classes,
    Balances,
    Heads,
    Bounds,

    Words,
    Walk,
    Residues,
    Trellis,
    Forest,
    Subsets,
    FewPresses,
    Parts,
    Switches,
    BranchAndBound,
    Symmetry,
    LocalSearch,
    Nearby,
    Beam,
    AStar,
    Annealing,
    Patterns,
    Packing,

    Comparison,
    Repairs,
    Outward,
}

/// A set of those. Two results are equal however they were found, so this takes no part in comparing them.
#[derive(Clone, Copy, Default, Eq)]
pub(crate) struct Provenance(u32);

const _: () = assert!(<Algorithm as strum::VariantArray>::VARIANTS.len() <= u32::BITS as usize);

impl PartialEq for Provenance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl From<Algorithm> for Provenance {
    #[inline]
    fn from(algorithm: Algorithm) -> Self {
        Self(1 << algorithm as u32)
    }
}

impl Provenance {
    #[inline]
    pub fn add(&mut self, more: impl Into<Self>) {
        self.0 |= more.into().0;
    }

    pub fn includes(self, algorithm: Algorithm) -> bool {
        self.0 & Self::from(algorithm).0 != 0
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = <Algorithm as strum::VariantArray>::VARIANTS.iter();
        f.write_str(&Vec::from_iter(all.filter(|&&each| self.includes(each)).map(Algorithm::to_string)).join("+"))
    }
}

impl fmt::Debug for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
