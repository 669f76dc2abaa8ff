//! The meaning of a rule, without names or geometry: all that the algorithms see.
//!
//! Every rule is a [`StateGraph`]. One whose moves only add is also [`Additive`], and has a matrix. A *dial* is one row
//! of that. It gives the player one move, or several if it turns back or by any amount. Any other move is a list of [`Case`]s.

mod state_set;

mod condition;
mod costs;
mod graph;
mod jagged;

mod case;
mod lines;
mod numbering;

mod machine;
mod matrix;
pub(crate) mod pieces;

mod dials;
mod system;

mod additive;
mod short_form;

use std::sync::{Arc, OnceLock};

use crate::ids::{CellId, MoveId};
use crate::partial::PartialPosition;
use crate::sizes::Sizes;
use crate::tokens::Tokens;
use crate::vector::Vector;

pub(crate) use additive::Additive;
pub(crate) use case::{Case, Write, admitted_by};
pub use condition::Ends;
pub(crate) use condition::{Allowed, Condition, ConditionMasks};
pub use costs::Turn;
pub(crate) use costs::{Costs, Dial, Motion};
pub(crate) use dials::{Dials, Handling};
pub(crate) use graph::{Edge, StateGraph};
pub(crate) use jagged::Jagged;
pub(crate) use machine::{Machine, Transition};
pub(crate) use matrix::{Hit, Matrix};
pub(crate) use numbering::{Numbering, Press, Run};
pub(crate) use state_set::StateSet;
pub(crate) use system::System;

#[derive(Debug)]
pub(crate) struct Wiring {
    pub numbering: Numbering,
    pub costs: Costs,
    pub ends: Ends,
    /// Distinct, and at least one. The example of each is not avoided.
    pub goals: Vec<PartialPosition>,
    /// The positions on which no move may end.
    pub avoided: Vec<PartialPosition>,
    /// The steps and the conditions of each dial. That is the short form of a move with one case, which only adds.
    matrix: Arc<Matrix>,
    conditions: Jagged<Condition>,
    /// The cases of every move, unless all have the short form. Where some move does more than add, no dial has steps.
    cases: Vec<Vec<Case>>,
    is_additive: bool,
    is_ordered: bool,
    /// They are the last of the [cells](Self::cells).
    pub tokens: Tokens,
    machine: OnceLock<Machine>,
    orbits: OnceLock<Vec<Vec<usize>>>,
}

impl Wiring {
    pub fn new(dials: Dials, goals: Vec<PartialPosition>, avoided: Vec<PartialPosition>) -> Arc<Self> {
        let Dials { matrix, ends, numbering, conditions, cases, is_additive, tokens, costs, .. } = dials;
        let is_ordered = conditions.total() > 0 || ends == Ends::Stop || !avoided.is_empty() || !cases.is_empty();
        let (matrix, machine, orbits) = (Arc::new(matrix), OnceLock::new(), OnceLock::new());
        Arc::new(Self {
            numbering,
            costs,
            ends,
            goals,
            avoided,
            matrix,
            conditions,
            cases,
            is_additive,
            is_ordered,
            tokens,
            machine,
            orbits,
        })
    }

    /// A rule with whole goals, and nothing to avoid.
    pub fn aiming_at(dials: Dials, goals: impl IntoIterator<Item = Vector>) -> Arc<Self> {
        Self::new(dials, goals.into_iter().map(Into::into).collect(), Vec::new())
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

    /// The slots of a position. To an algorithm, a token is a cell like any other.
    #[inline]
    pub fn cells(&self) -> usize {
        self.matrix.cells
    }

    /// How many of those are on the board.
    #[inline]
    pub fn board_cells(&self) -> usize {
        self.cells() - self.tokens.len()
    }

    /// The slots that count uses.
    pub fn counters(&self) -> std::ops::Range<usize> {
        self.tokens.counters(self.cells())
    }

    /// Whether the moves are spelled out as cases, because the short form cannot hold them.
    #[inline]
    pub fn has_cases(&self) -> bool {
        !self.cases.is_empty()
    }

    pub fn all_cases(&self) -> impl Iterator<Item = &Case> + Clone {
        self.cases.iter().flatten()
    }

    /// This and the next are only for a rule that [has cases](Self::has_cases).
    pub fn machine(&self) -> &Machine {
        self.machine.get_or_init(|| {
            let enough = |(slot, uses): (usize, &crate::Uses)| (slot, StateSet::from_iter(uses.least..=uses.most));
            let winning = Vec::from_iter(self.counters().zip(&self.tokens.uses).map(enough));
            let moves = self.move_ids().map(|id| (self.cases(id), self.price(id)));
            Machine::new(moves, self.sizes(), [&self.goals, &self.avoided], &winning)
        })
    }

    /// About how much memory the [machine](Self::machine) takes. It is known before that is built.
    pub fn machine_bytes(&self) -> f64 {
        self.all_cases().map(Machine::bytes_for).sum::<usize>() as f64
    }

    /// The sets of cells among which [`pieces`] only change places.
    pub fn orbits(&self) -> &[Vec<usize>] {
        self.orbits.get_or_init(|| pieces::orbits(self.all_cases(), self.board_cells()))
    }

    /// The position that has these states.
    pub fn position_of(&self, states: &[u8]) -> Vector {
        self.sizes().position(|slot| states[slot].into())
    }

    /// Whether no condition asks for more than a lit cell, an unlit one, or room before an end. Only such rules were
    /// in the databases of formats 1 and 2.
    pub fn has_plain_conditions(&self) -> bool {
        let is_plain = |condition: &Condition| condition.needs_lit().is_some() || condition.step().is_some();
        !self.has_cases()
            && (self.conditions.total() == 0
                || (0..self.dials()).all(|dial| self.conditions.row(dial).iter().all(is_plain)))
    }

    pub fn dials(&self) -> usize {
        self.matrix.moves()
    }

    #[inline]
    pub fn moves(&self) -> usize {
        self.numbering.moves()
    }

    /// Whether the order of the moves can matter, because some move has conditions or does more than add.
    #[inline]
    pub fn is_ordered(&self) -> bool {
        self.is_ordered
    }

    /// Whether the moves add, the cells are alike and wrap round, each move goes forward at a cost of one, and nothing
    /// is free or avoided. These are the rules that format 1 of a database holds, and whose deals are frozen.
    pub fn is_basic(&self) -> bool {
        self.has_plain_conditions()
            && self.sizes().is_uniform()
            && self.ends == Ends::Wrap
            && self.numbering.is_forward_only()
            && self.costs.is_unit()
            && self.avoided.is_empty()
            && self.goals.iter().all(PartialPosition::is_whole)
    }

    /// Whether all the goals leave the same cells free.
    pub fn are_goals_alike(&self) -> bool {
        self.goals.iter().all(|goal| goal.frees_same_cells(&self.goals[0]))
    }

    /// What a move asks of the position before it, whichever of its cases is made. They are sorted by cell.
    #[inline]
    pub fn conditions(&self, id: MoveId) -> impl Iterator<Item = Condition> + Clone {
        let Press { dial, amount } = self.numbering.press(id);
        self.conditions.row(dial).iter().map(move |&forward| if amount < 0 { forward.reversed() } else { forward })
    }

    /// Whether a cell is among those that are listed as changed by a dial's moves.
    pub fn changes(&self, dial: usize, cell: CellId) -> bool {
        let mut writes = self.cases(self.numbering.forward(dial)).iter().flat_map(|case| &case.writes);
        self.matrix.hits(dial).iter().any(|hit| hit.cell() == cell.index()) || writes.any(|write| write.cell == cell)
    }

    #[inline]
    pub fn is_avoided(&self, position: &Vector) -> bool {
        self.avoided.iter().any(|avoided| avoided.matches(position))
    }

    /// Makes the moves of some runs, which are allowed.
    pub fn make_runs(&self, position: &mut Vector, runs: &[Run]) {
        if self.has_cases() {
            return runs.iter().for_each(|run| (0..run.times).for_each(|_| self.make(position, run.id)));
        }
        let turn = |run: &Run| {
            let Press { dial, amount } = self.numbering.press(run.id);
            (dial, amount * run.times as i64)
        };
        self.matrix.turn_all(position, runs.iter().map(turn));
    }

    /// The one move that turns a dial by `amount`, if there is one.
    pub fn turned(&self, dial: usize, amount: i64) -> Option<MoveId> {
        let amount = match (self.numbering.turn(dial), amount) {
            (_, 1) | (Turn::Both, -1) => amount,
            (Turn::Any, _) if !self.is_additive => amount.rem_euclid(self.numbering.moves_of(dial) as i64 + 1),
            (Turn::Any, _) => amount.rem_euclid(self.matrix.order(dial).into()),
            _ => 0,
        };
        (amount != 0).then(|| self.numbering.id(Press { dial, amount }))
    }

    /// Names what makes `other` a different puzzle, if anything does.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        // The states that stand in for free cells are only examples.
        let is_same = |a: &PartialPosition, b: &PartialPosition| {
            a == b || (!a.is_whole() && (0..self.cells()).all(|cell| a.get(cell) == b.get(cell)))
        };
        let are_same = |ours: &[PartialPosition], theirs: &[PartialPosition]| {
            ours.len() == theirs.len() && ours.iter().all(|each| theirs.iter().any(|other| is_same(each, other)))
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
        } else if !self.tokens.mean_the_same(&other.tokens) {
            Some("walker or the limits on uses")
        } else if (&self.numbering, &self.cases) != (&other.numbering, &other.cases)
            || (!self.has_cases() && (&self.matrix, &self.conditions) != (&other.matrix, &other.conditions))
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

    /// None, where the moves have the short form.
    #[inline]
    pub fn cases(&self, id: MoveId) -> &[Case] {
        self.cases.get(id.index()).map_or(&[], Vec::as_slice)
    }

    /// The case that a move would make, whether or not its limits allow that.
    #[inline]
    pub fn case_at(&self, id: MoveId, position: &Vector) -> Option<&Case> {
        self.cases(id).iter().find(|case| case.holds(position))
    }

    #[inline]
    fn meets_conditions(&self, id: MoveId, position: &Vector) -> bool {
        if self.has_cases() {
            return self
                .case_at(id, position)
                .is_some_and(|case| case.limits.iter().all(|limit| limit.holds(position)));
        }
        self.conditions(id).all(|condition| condition.holds(position))
    }
}

impl StateGraph for Wiring {
    fn move_ids(&self) -> impl Iterator<Item = MoveId> {
        (0..self.moves()).map(MoveId::new)
    }

    #[inline]
    fn price(&self, id: MoveId) -> usize {
        self.costs.dial(self.numbering.press(id).dial).price as usize
    }

    fn allows(&self, id: MoveId, position: &Vector) -> bool {
        self.meets_conditions(id, position) && (self.avoided.is_empty() || !self.is_avoided(&self.after(id, position)))
    }

    #[inline]
    fn make(&self, position: &mut Vector, id: MoveId) {
        if let Some(case) = self.case_at(id, position) {
            *position = case.apply(position);
            return;
        }
        let Press { dial, amount } = self.numbering.press(id);
        self.matrix.turn(position, dial, amount);
    }

    fn origins<'a>(&'a self, id: MoveId, position: &'a Vector) -> impl Iterator<Item = Vector> {
        let cases = self.cases(id);
        let by_subtracting = (!self.has_cases()).then(|| {
            let (mut before, Press { dial, amount }) = (position.clone(), self.numbering.press(id));
            self.matrix.turn(&mut before, dial, -amount);
            before
        });
        let by_cases = cases.iter().enumerate().flat_map(move |(number, case)| {
            let is_the_case = move |before: &Vector| cases.iter().position(|case| case.holds(before)) == Some(number);
            case.sources(self.sizes(), position).filter(is_the_case)
        });
        let may_start = move |before: &Vector| self.meets_conditions(id, before) && !self.is_avoided(before);
        by_subtracting.into_iter().chain(by_cases).filter(may_start)
    }

    fn is_won(&self, position: &Vector) -> bool {
        let mut counts = self.counters().zip(&self.tokens.uses);
        self.goals.iter().any(|goal| goal.matches(position))
            && !self.is_avoided(position)
            && counts.all(|(slot, uses)| position.get(slot) >= uses.least.into())
    }

    /// Each cell that differs from the nearest goal must be changed, and one move changes only so many.
    fn lower_bound(&self, position: &Vector) -> usize {
        let wrong_cells = |goal: &PartialPosition| {
            let is_wrong = |&cell: &usize| goal.get(cell).is_some_and(|state| u32::from(state) != position.get(cell));
            (0..self.cells()).filter(is_wrong).count()
        };
        let fewest_wrong = self.goals.iter().map(wrong_cells).min().unwrap_or(0);
        let written_cells = self.all_cases().map(|case| case.writes.len());
        let widest_move = written_cells.fold(self.matrix.widest_move(), usize::max);
        self.costs.to_cover(fewest_wrong, widest_move, self.dials())
    }
}
