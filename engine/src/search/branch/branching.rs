//! The forks of the search tree. They depend on the quiet patterns alone, so one plan serves every position.

use rustc_hash::FxHashMap;

use crate::algebra::Group;
use crate::budget::Deadline;

/// A direction is chosen from the differences among this many columns, which keeps planning linear.
const WINDOW: usize = 600;

#[derive(Debug)]
pub(super) struct Branching {
    /// The members of each class. A class's balance has the slot of the same number.
    pub(super) classes: Vec<Vec<usize>>,
    /// The fork at each level of the tree.
    pub(super) levels: Vec<Fork>,
    /// How many balances there are, merged ones included.
    pub(super) slots: usize,
}

/// One decision: the parity of the chosen patterns within `direction`.
#[derive(Debug)]
pub(super) struct Fork {
    direction: u128,
    /// The slot that the first merge writes. The others follow it, so nothing needs undoing.
    pub first_slot: usize,
    pub merges: Vec<Merge>,
    /// The balance whose sign this decision fixes for good.
    pub settled: Option<Signed>,
}

/// Two balances that a decision adds or subtracts.
#[derive(Debug)]
pub(super) struct Merge {
    pub kept: usize,
    pub absorbed: Signed,
}

/// A balance that is negated once for each of these levels that decides 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signed {
    pub slot: usize,
    pub negated_by: u128,
}

/// Classes that the decisions so far have tied together.
#[derive(Clone, Copy)]
struct Bundle {
    /// The undecided patterns that negate them, as bits.
    column: u128,
    balance: Signed,
    moves: usize,
}

/// The members of each class, and a bundle for each different column.
fn first_bundles(group: &Group) -> (Vec<Vec<usize>>, Vec<Bundle>) {
    let (mut classes, mut bundles) = (Vec::<Vec<usize>>::new(), Vec::<Bundle>::new());
    let mut slot_of_column = FxHashMap::default();
    // Classes that differ only in their price have one balance.
    for class in group.classes() {
        let column = class.column.support().fold(0, |column, pattern| column | 1 << pattern);
        let slot = *slot_of_column.entry(column).or_insert(classes.len());
        if slot == classes.len() {
            classes.push(Vec::new());
            bundles.push(Bundle { column, balance: Signed { slot, negated_by: 0 }, moves: 0 });
        }
        bundles[slot].moves += class.members.len() * class.dial.price as usize;
        classes[slot].extend(class.members);
    }
    (classes, bundles)
}

/// The parities that are most worth deciding first, with the best first.
pub(super) fn best_directions(group: &Group) -> Vec<u128> {
    const MOST: usize = 200;
    let mut bundles = first_bundles(group).1;
    bundles.sort_unstable_by_key(|bundle| bundle.column);
    let mut stakes: Vec<_> = stakes(&bundles).into_iter().collect();
    stakes.sort_unstable_by_key(|&(direction, stake)| (std::cmp::Reverse(stake), direction));
    stakes.into_iter().take(MOST).map(|(direction, _)| direction).collect()
}

impl Branching {
    /// `None` if the deadline comes first.
    pub fn new(group: &Group, deadline: Deadline) -> Option<Self> {
        let (classes, mut bundles) = first_bundles(group);
        let mut plan = Self { slots: classes.len(), classes, levels: Vec::new() };
        while !bundles.is_empty() {
            if deadline.passed() {
                return None;
            }
            bundles.sort_unstable_by_key(|bundle| bundle.column);
            bundles = plan.decide(best_direction(&bundles), bundles);
        }
        Some(plan)
    }

    /// Adds a level, and returns the bundles that are left. `bundles` is sorted by column.
    fn decide(&mut self, direction: u128, bundles: Vec<Bundle>) -> Vec<Bundle> {
        let mut level = Fork { direction, first_slot: self.slots, merges: Vec::new(), settled: None };
        // Once the parity within `direction` is known, its highest pattern follows from the others. So each column
        // that holds that pattern is rewritten without it, and may then equal another column, or be empty.
        let pivot = 1 << direction.ilog2();
        let (mut kept, turned): (Vec<_>, Vec<_>) = bundles.into_iter().partition(|bundle| bundle.column & pivot == 0);
        let mut alone = Vec::new();
        for mut bundle in turned {
            bundle.column ^= direction;
            bundle.balance.negated_by |= 1 << self.levels.len();
            match kept.binary_search_by_key(&bundle.column, |other| other.column) {
                Ok(partner) => {
                    let partner = &mut kept[partner];
                    bundle.balance.negated_by ^= partner.balance.negated_by;
                    level.merges.push(Merge { kept: partner.balance.slot, absorbed: bundle.balance });
                    (partner.balance.slot, partner.moves) = (self.slots, partner.moves + bundle.moves);
                    self.slots += 1;
                }
                Err(_) if bundle.column == 0 => level.settled = Some(bundle.balance),
                Err(_) => alone.push(bundle),
            }
        }
        self.levels.push(level);
        kept.append(&mut alone);
        kept
    }

    /// The patterns, as bits, whose sum has these parities.
    pub(super) fn patterns_chosen_by(&self, decisions: u128) -> u128 {
        let mut chosen = 0u128;
        // Each fork settles its highest pattern, given the patterns that the later forks settle.
        for (at, fork) in self.levels.iter().enumerate().rev() {
            let wanted_parity = (decisions >> at) as u32 & 1;
            let parity_so_far = (chosen & fork.direction).count_ones() & 1;
            chosen |= u128::from(wanted_parity ^ parity_so_far) << fork.direction.ilog2();
        }
        chosen
    }
}

/// The direction that puts the most moves at stake, since only a merge raises the bound.
///
/// Two bundles merge when the direction is the XOR of their columns. Only the first few are compared. They are sorted,
/// so they share their high bits, and are likelier than others to have differences in common.
fn best_direction(bundles: &[Bundle]) -> u128 {
    let best = stakes(bundles).into_iter().max_by_key(|&(direction, stake)| (stake, std::cmp::Reverse(direction)));
    best.expect("there is a bundle").0
}

fn stakes(bundles: &[Bundle]) -> FxHashMap<u128, usize> {
    let window = &bundles[..bundles.len().min(WINDOW)];
    let mut stakes = FxHashMap::<u128, usize>::with_capacity_and_hasher(window.len().pow(2) / 2, Default::default());
    for (at, bundle) in window.iter().enumerate() {
        *stakes.entry(bundle.column).or_default() += bundle.moves;
        for other in &window[..at] {
            *stakes.entry(bundle.column ^ other.column).or_default() += bundle.moves.min(other.moves);
        }
    }
    stakes
}
