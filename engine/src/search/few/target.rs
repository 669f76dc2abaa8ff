//! What a few presses are to do.

use crate::vector::Vector;
use crate::wiring::System;

/// Some moves, each with its amount, and what they cost.
#[derive(Clone, Default)]
pub(super) struct Presses {
    pub turns: Vec<(usize, u32)>,
    pub cost: usize,
}

impl Presses {
    pub fn and(mut self, index: usize, amount: u32, system: &System) -> Self {
        self.turns.push((index, amount));
        self.cost += system.costs.dial(index).cost(amount);
        self
    }
}

/// The way from the position to one goal.
pub(super) struct Target<'a> {
    pub system: &'a System,
    /// The steps that each cell lacks.
    pub lack: Vector,
}

impl Target<'_> {
    pub fn lack_after(&self, presses: &Presses) -> Vector {
        let mut lack = self.lack.clone();
        for &(index, amount) in &presses.turns {
            self.system.press(&mut lack, index, self.system.modulus - amount);
        }
        lack
    }
}
