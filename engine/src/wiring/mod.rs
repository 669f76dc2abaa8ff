//! The meaning of a rule, without names or geometry: all that the algorithms see.
//!
//! A *dial* is one row of the matrix. It gives the player one move, or several if it turns back or by any amount.

mod costs;
mod dials;
mod guard;
mod jagged;
mod lines;
mod matrix;
mod numbering;
mod system;

use std::sync::Arc;

use crate::partial::PartialPosition;
use crate::sizes::Sizes;
use crate::vector::Vector;

pub use costs::Turn;
pub(crate) use costs::{Costs, Dial, Motion};
pub(crate) use dials::{Dials, Handling};
pub use guard::Ends;
pub(crate) use guard::{Guard, GuardMasks, Requirement, Slide};
pub(crate) use jagged::Jagged;
pub(crate) use matrix::{Hit, Matrix};
pub(crate) use numbering::{Numbering, Press};
pub(crate) use system::System;

/// What kind of mathematics a rule's moves allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Structure {
    /// Every move is always allowed, and one [`System`] says all there is to say.
    Linear,
    /// Every move is always allowed, but it takes several systems. Either the goals leave different cells free, or
    /// the sizes of the cells have no common multiple that can be a modulus.
    Compound,
    /// Some move is not always allowed. The systems then describe the rule without its conditions.
    Conditional,
}

impl Structure {
    /// Whether the presses of a solution may be made in any order.
    #[inline]
    pub fn moves_commute(self) -> bool {
        self != Self::Conditional
    }
}

/// One move, made so many times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub index: usize,
    pub times: usize,
}

#[derive(Debug)]
pub(crate) struct Wiring {
    pub structure: Structure,
    /// One row for each dial.
    pub matrix: Arc<Matrix>,
    pub numbering: Numbering,
    pub costs: Costs,
    pub ends: Ends,
    /// Distinct, and at least one. The example of each is not avoided.
    pub goals: Vec<PartialPosition>,
    /// The positions on which no move may end.
    pub avoided: Vec<PartialPosition>,
    guards: Jagged<Guard>,
    slides: Jagged<Slide>,
}

impl Wiring {
    pub fn new(dials: Dials, goals: Vec<PartialPosition>, avoided: Vec<PartialPosition>) -> Self {
        let Dials { matrix, ends, numbering, guards, slides, costs, .. } = dials;
        let are_goals_alike = goals.iter().all(|goal| goal.frees_same_cells(&goals[0]));
        let structure = if guards.total() > 0 || ends == Ends::Stop || !avoided.is_empty() {
            Structure::Conditional
        } else if are_goals_alike && matrix.sizes.common_modulus().is_some() {
            Structure::Linear
        } else {
            Structure::Compound
        };
        Self { structure, matrix: Arc::new(matrix), numbering, costs, ends, goals, avoided, guards, slides }
    }

    /// A rule with whole goals, and nothing to avoid.
    pub fn aiming_at(dials: Dials, goals: impl IntoIterator<Item = Vector>) -> Self {
        Self::new(dials, goals.into_iter().map(Into::into).collect(), Vec::new())
    }

    /// A basic rule as the one system that it is.
    #[cfg(test)]
    pub fn system(&self) -> System {
        let goals = self.goals.iter().map(|goal| goal.states().clone()).collect();
        System { matrix: self.matrix.clone(), goals, costs: self.costs.clone() }
    }

    /// The modulus of a position.
    #[inline]
    pub fn modulus(&self) -> u32 {
        self.matrix.modulus
    }

    #[inline]
    pub fn sizes(&self) -> &Sizes {
        &self.matrix.sizes
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.matrix.cells
    }

    pub fn dials(&self) -> usize {
        self.matrix.moves()
    }

    #[inline]
    pub fn moves(&self) -> usize {
        self.numbering.moves()
    }

    pub fn has_conditions(&self) -> bool {
        self.structure == Structure::Conditional
    }

    /// Whether the cells are alike and wrap round, each move goes forward at a cost of one, and nothing is free or
    /// avoided. These are the rules that format 1 of a database holds, and whose deals are frozen.
    pub fn is_basic(&self) -> bool {
        self.sizes().is_uniform()
            && self.ends == Ends::Wrap
            && self.numbering.is_forward_only()
            && self.costs.is_unit()
            && self.avoided.is_empty()
            && self.goals.iter().all(PartialPosition::is_whole)
    }

    #[inline]
    pub fn guards(&self, dial: usize) -> &[Guard] {
        self.guards.row(dial)
    }

    #[inline]
    pub fn slides(&self, dial: usize) -> &[Slide] {
        if self.ends == Ends::Stop { self.slides.row(dial) } else { &[] }
    }

    /// What one move costs.
    #[inline]
    pub fn price(&self, index: usize) -> usize {
        self.costs.dial(self.numbering.press(index).dial).price as usize
    }

    /// Makes a move, whether or not it is allowed.
    #[inline]
    pub fn make(&self, position: &mut Vector, index: usize) {
        let Press { dial, amount } = self.numbering.press(index);
        self.matrix.turn(position, dial, amount);
    }

    pub fn unmake(&self, position: &mut Vector, index: usize) {
        let Press { dial, amount } = self.numbering.press(index);
        self.matrix.turn(position, dial, -amount);
    }

    /// What one move adds to each cell.
    pub fn effect(&self, index: usize) -> Vector {
        let mut effect = self.matrix.blank();
        self.make(&mut effect, index);
        effect
    }

    /// The same for just the cells that it changes. Where the ends stop, the steps are signed, and else residues.
    pub fn steps(&self, index: usize) -> Vec<(usize, i64)> {
        let Press { dial, amount } = self.numbering.press(index);
        if self.ends == Ends::Stop {
            return self
                .slides(dial)
                .iter()
                .map(|slide| (slide.cell as usize, i64::from(slide.step) * amount))
                .collect();
        }
        self.residues(index).map(|(cell, step)| (cell, step.into())).collect()
    }

    /// The steps of one move, each modulo the size of its cell.
    pub fn residues(&self, index: usize) -> impl Iterator<Item = (usize, u8)> {
        let Press { dial, amount } = self.numbering.press(index);
        let residue = move |hit: Hit| {
            let step = (i64::from(hit.step()) * amount).rem_euclid(self.sizes().of(hit.cell()).into());
            (step != 0).then_some((hit.cell(), step as u8))
        };
        self.matrix.all_hits(dial).into_owned().into_iter().filter_map(residue)
    }

    /// What the guards and the end stops ask of the position before a move.
    #[inline]
    pub fn requirements(&self, index: usize) -> impl Iterator<Item = Requirement> {
        let Press { dial, amount } = self.numbering.press(index);
        let within_ends = move |slide: &Slide| slide.requirement(amount, self.sizes().of(slide.cell as usize));
        self.guards(dial).iter().map(|guard| guard.requirement()).chain(self.slides(dial).iter().map(within_ends))
    }

    pub fn allows(&self, index: usize, position: &Vector) -> bool {
        let ends_on_avoided = || {
            let mut after = position.clone();
            self.make(&mut after, index);
            self.is_avoided(&after)
        };
        self.requirements(index).all(|requirement| requirement.holds(position))
            && (self.avoided.is_empty() || !ends_on_avoided())
    }

    /// A cost that no solution is below, from the cells that differ from the nearest goal.
    pub fn covering_bound(&self, position: &Vector) -> usize {
        let wrong_cells = |goal: &PartialPosition| {
            (0..self.cells())
                .filter(|&cell| goal.get(cell).is_some_and(|state| u32::from(state) != position.get(cell)))
                .count()
        };
        let fewest_wrong = self.goals.iter().map(wrong_cells).min().unwrap_or(0);
        self.costs.to_cover(fewest_wrong, self.matrix.widest_move(), self.dials())
    }

    /// Whether making one move can change whether another is allowed.
    pub fn bears_on(&self, index: usize, other: usize) -> bool {
        let hits = self.matrix.all_hits(self.numbering.press(index).dial);
        let is_hit = |requirement: Requirement| hits.iter().any(|hit| hit.cell() == requirement.cell);
        !self.avoided.is_empty() || self.requirements(other).any(is_hit)
    }

    #[inline]
    pub fn is_avoided(&self, position: &Vector) -> bool {
        self.avoided.iter().any(|avoided| avoided.matches(position))
    }

    pub fn is_won(&self, position: &Vector) -> bool {
        self.goals.iter().any(|goal| goal.matches(position)) && !self.is_avoided(position)
    }

    /// The one move that turns a dial by `amount`, if there is one.
    pub fn turned(&self, dial: usize, amount: i64) -> Option<usize> {
        let moves = self.numbering.moves_of(dial);
        match (self.numbering.turn(dial), amount) {
            (_, 1) => Some(moves.start),
            (Turn::Both, -1) => Some(moves.start + 1),
            (Turn::Any, _) => Some(self.run(dial, amount.rem_euclid(self.matrix.order(dial).into()) as u32)?.index),
            _ => None,
        }
    }

    /// The cheapest way to turn a dial by `amount` in all, unless that is no turn at all. Where both ways round are
    /// equally long, it is forward.
    pub fn run(&self, dial: usize, amount: u32) -> Option<Run> {
        let order = self.matrix.order(dial);
        let (first, amount) = (self.numbering.moves_of(dial).start, amount % order);
        match self.numbering.turn(dial) {
            _ if amount == 0 => None,
            Turn::Both if amount > order / 2 => Some(Run { index: first + 1, times: (order - amount) as usize }),
            Turn::Forward | Turn::Both => Some(Run { index: first, times: amount as usize }),
            Turn::Any => Some(Run { index: first + amount as usize - 1, times: 1 }),
        }
    }

    /// Names what makes `other` a different puzzle, if anything does.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let are_same = |ours: &[PartialPosition], theirs: &[PartialPosition]| {
            ours.len() == theirs.len() && ours.iter().all(|each| theirs.contains(each))
        };
        let prices = |wiring: &Self| Vec::from_iter((0..wiring.dials()).map(|dial| wiring.costs.dial(dial).price));
        if self.modulus() != other.modulus() {
            Some("states")
        } else if self.cells() != other.cells() {
            Some("cells")
        } else if self.sizes() != other.sizes() {
            Some("states")
        } else if self.ends != other.ends {
            Some("ends of the cells")
        } else if (&self.matrix, &self.numbering) != (&other.matrix, &other.numbering)
            || (&self.guards, &self.slides) != (&other.guards, &other.slides)
        {
            Some("moves")
        } else if prices(self) != prices(other) {
            Some("costs")
        } else if !are_same(&self.avoided, &other.avoided) {
            Some("positions to avoid")
        } else if !are_same(&self.goals, &other.goals) {
            Some("goals")
        } else {
            None
        }
    }
}
