//! What presses cost. "Shortest" always means cheapest by this measure.

use std::cmp::Ordering;

use crate::keyword::keywords;
use crate::vector::Vector;

keywords! {
    /// Which ways a move can be turned.
    Turn {
        /// One step forward.
        Forward = "forward",
        /// One step forward, or one back.
        Both = "both",
        /// Any amount, as one move.
        Any = "any",
    }
}

/// The cost function of one move. Where order does not matter, a move is like a dial: all that counts is the
/// *amount* by which it is turned in all. Turning both ways changes what an amount costs, and adds no unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Dial {
    /// The cost of one press.
    pub price: u32,
    pub motion: Motion,
}

/// How presses make up an amount. The *order* of a dial is the least amount that changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Motion {
    Forward,
    Both { order: u16 },
    Any { order: u16 },
}

impl Dial {
    /// Each press goes forward, and counts as one.
    pub const UNIT: Self = Self { price: 1, motion: Motion::Forward };

    pub fn new(price: u32, turn: Turn, order: u32) -> Self {
        // Amounts are costed only modulo 256 or less, so a greater order is never needed exactly.
        let order = u16::try_from(order).unwrap_or(u16::MAX);
        let motion = match turn {
            // A dial that undoes itself has no other way to turn, so it keeps the fast paths.
            _ if order <= 2 => Motion::Forward,
            Turn::Forward => Motion::Forward,
            Turn::Both => Motion::Both { order },
            Turn::Any => Motion::Any { order },
        };
        Self { price, motion }
    }

    /// The cost of turning it by `amount` in all.
    ///
    /// A whole turn changes nothing, so amounts that differ by one are the same solution. An amount past a whole turn
    /// is made dearer than its remainder, which keeps it from being counted a second time.
    #[inline]
    pub fn cost(self, amount: u32) -> usize {
        let presses = match self.motion {
            Motion::Forward => amount,
            Motion::Both { order } => {
                let within = amount % u32::from(order);
                within.min(u32::from(order) - within) + u32::from(amount >= order.into())
            }
            Motion::Any { order } => {
                u32::from(!amount.is_multiple_of(order.into())) + u32::from(amount >= order.into())
            }
        };
        (self.price * presses) as usize
    }

    /// The amount below `bound` that costs most.
    pub fn dearest_amount(self, bound: u32) -> u32 {
        (0..bound).max_by_key(|&amount| self.cost(amount)).unwrap_or(0)
    }

    /// The most that an amount below `bound` costs.
    pub fn greatest_cost(self, bound: u32) -> usize {
        match self.motion {
            Motion::Forward => self.cost(bound.saturating_sub(1)),
            _ => self.cost(self.dearest_amount(bound)),
        }
    }

    /// What is left of `amount` when one of its presses is left out.
    pub fn one_press_less(self, amount: u32) -> u32 {
        match self.motion {
            Motion::Both { order } if 2 * amount > order.into() => (amount + 1) % u32::from(order),
            Motion::Forward | Motion::Both { .. } => amount - 1,
            Motion::Any { .. } => 0,
        }
    }

    /// Where a list of moves with this amount sorts among lists that agree on all the earlier dials. Forward comes
    /// before back, more presses before fewer, and none at all last.
    pub fn rank(self, amount: u32) -> (bool, bool, i64) {
        match self.motion {
            Motion::Both { order } if 2 * amount > order.into() => (false, true, amount.into()),
            Motion::Forward | Motion::Both { .. } => (amount == 0, false, -i64::from(amount)),
            Motion::Any { .. } => (amount == 0, false, amount.into()),
        }
    }
}

/// The dial of each move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Costs {
    /// This ends at the last dial that is not [`Dial::UNIT`], so for most rules it is empty.
    dials: Vec<Dial>,
}

impl Costs {
    /// Gives a move its dial. Moves are given theirs in ascending order.
    pub fn set(&mut self, index: usize, dial: Dial) {
        if dial != Dial::UNIT {
            self.dials.resize(index, Dial::UNIT);
            self.dials.push(dial);
        }
    }

    /// Whether a cost is just a number of presses, which is what the fastest kernels count.
    #[inline]
    pub fn is_unit(&self) -> bool {
        self.dials.is_empty()
    }

    #[inline]
    pub fn dial(&self, index: usize) -> Dial {
        self.dials.get(index).copied().unwrap_or(Dial::UNIT)
    }

    /// The cost of turning each move by its entry of `presses`.
    #[inline(always)]
    pub fn of(&self, presses: &Vector) -> usize {
        if self.is_unit() { presses.weight() } else { self.of_each_dial(presses) }
    }

    fn of_each_dial(&self, presses: &Vector) -> usize {
        presses.support().map(|index| self.dial(index).cost(presses.get(index))).sum()
    }

    /// Orders equally cheap solutions as their lists of moves sort.
    #[inline]
    pub fn playing_order(&self, a: &Vector, b: &Vector) -> Ordering {
        if self.is_unit() {
            // The list with more of an earlier move comes first.
            return b.lexicographic_order(a);
        }
        let Some(first) = a.minus(b).first_nonzero_from(0) else { return Ordering::Equal };
        self.dial(first).rank(a.get(first)).cmp(&self.dial(first).rank(b.get(first)))
    }

    /// The least that one press costs, among the first `moves` moves.
    pub fn lowest_price(&self, moves: usize) -> usize {
        (0..moves).map(|index| self.dial(index).price as usize).min().unwrap_or(1)
    }

    /// The least that it costs to change `cells` cells: each must be hit, and a press hits at most `widest_move`.
    pub fn to_cover(&self, cells: usize, widest_move: usize, moves: usize) -> usize {
        cells.div_ceil(widest_move.max(1)) * self.lowest_price(moves)
    }

    pub fn highest_price(&self) -> usize {
        self.dials.iter().map(|dial| dial.price as usize).max().unwrap_or(1)
    }

    /// The costs of just these moves, numbered in this order.
    pub fn select(&self, moves: &[usize]) -> Self {
        let mut selected = Self::default();
        if !self.is_unit() {
            for (at, &index) in moves.iter().enumerate() {
                selected.set(at, self.dial(index));
            }
        }
        selected
    }
}
