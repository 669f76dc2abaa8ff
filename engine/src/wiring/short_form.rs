//! Moves that are written as rewriting cells, but that always add the same steps, as a peg's jump does.

use std::sync::Arc;

use super::Wiring;
use super::case::{Case, Write};
use super::condition::Ends;
use super::costs::Turn;
use super::dials::{Dials, Handling};
use super::graph::StateGraph;
use super::state_set::StateSet;
use crate::sizes::Sizes;

/// A larger board has too many positions to count, whatever its invariants.
const MOST_CELLS: usize = 64;

impl Wiring {
    /// The same graph of positions as a rule with no cases, if its moves can be put that way. Its invariants then keep
    /// most positions out of a count.
    pub fn in_short_form(&self) -> Option<Arc<Self>> {
        if !self.has_cases() || !self.tokens.is_empty() || self.cells() > MOST_CELLS {
            return None;
        }
        let sizes = self.sizes();
        let mut dials = Dials::new(sizes.clone(), Ends::Wrap);
        for id in self.move_ids() {
            let [case] = self.cases(id) else { return None };
            let conditions = case.conditions.iter().chain(&case.limits).copied();
            let handling = Handling { turn: Turn::Forward, price: self.price(id) as u32 };
            dials.push(&fixed_steps(case, sizes)?, conditions, handling);
        }
        Some(Self::new(dials, self.goals.clone(), self.avoided.clone()))
    }
}

/// What a case adds to each cell, if that is the same from every position that allows it.
fn fixed_steps(case: &Case, sizes: &Sizes) -> Option<Vec<(usize, i64)>> {
    let allowed = case.allowed(sizes);
    let step_of = |write: &Write| {
        let cell = write.cell.index();
        let step = |before: u8, source: u8| {
            let after = write.through[usize::from(source)];
            (i64::from(after) - i64::from(before)).rem_euclid(sizes.of(cell).into()) as u8
        };
        let steps: StateSet = if write.source == write.cell {
            allowed[&cell].iter().map(|before| step(before, before)).collect()
        } else {
            let before = allowed[&cell].only()?;
            allowed[&write.source.index()].iter().map(|source| step(before, source)).collect()
        };
        Some((cell, i64::from(steps.only()?)))
    };
    let mut steps = case.writes.iter().map(step_of).collect::<Option<Vec<_>>>()?;
    steps.retain(|&(_, step)| step != 0);
    Some(steps)
}
