//! The best solution and the best bound so far, which several searches improve in turn.

use super::{Found, Quest};
use crate::vector::Vector;
use crate::wiring::Costs;

pub(super) struct Race<'a> {
    pub costs: &'a Costs,
    pub presses: Vector,
    pub cost: usize,
    pub lower_bound: usize,
    quest: &'a Quest<'a>,
}

impl<'a> Race<'a> {
    pub fn new(quest: &'a Quest, costs: &'a Costs) -> Self {
        Self { costs, presses: quest.start.clone(), cost: costs.of(quest.start), lower_bound: 0, quest }
    }

    pub fn offer(&mut self, presses: Vector) {
        let cost = self.costs.of(&presses);
        if cost < self.cost {
            (self.presses, self.cost) = (presses, cost);
            (self.quest.report)(self.cost, self.lower_bound);
        }
    }

    /// Notes that no solution costs less than `bound`, unless it has been offered.
    pub fn raise(&mut self, bound: usize) {
        self.lower_bound = self.lower_bound.max(bound.min(self.cost));
        (self.quest.report)(self.cost, self.lower_bound);
    }

    pub fn is_over(&self) -> bool {
        self.lower_bound >= self.cost.min(self.quest.pointless_from) || self.quest.deadline.passed()
    }

    pub fn finish(self) -> Found {
        Found { presses: self.presses, lower_bound: self.lower_bound }
    }
}
