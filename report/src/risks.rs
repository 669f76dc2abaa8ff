//! When a level's dead ends are looked for, and the order that they put levels in.

use flipwise_engine::{Position, Risk, SolveError, Solver};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DeadEnds {
    #[default]
    Ignored,
    /// Wherever the rule could have some, and they are quick to find.
    IfQuick,
    Wanted,
}

impl DeadEnds {
    /// For a level, which has its risk whether or not that is asked for.
    pub fn of_a_level(is_asked_for: bool) -> Self {
        if is_asked_for { Self::Wanted } else { Self::IfQuick }
    }

    /// Whether the rule could have some, and they are to be looked for.
    #[inline]
    pub fn are_sought(self, solver: &Solver) -> bool {
        match self {
            Self::Ignored => false,
            Self::IfQuick => solver.puzzle().is_ordered() && solver.has_quick_risks(),
            Self::Wanted => solver.puzzle().is_ordered(),
        }
    }

    /// A limit is a failure only where the risk is wanted.
    #[inline]
    pub fn risk(self, solver: &Solver, position: &Position) -> Result<Option<Risk>, SolveError> {
        match self {
            Self::Wanted => solver.risk(position).map(Some),
            Self::IfQuick if self.are_sought(solver) => match solver.risk(position) {
                Err(SolveError::Cancelled) => Err(SolveError::Cancelled),
                risk => Ok(risk.ok()),
            },
            _ => Ok(None),
        }
    }
}

/// Whether a dead end can be reached. A position that has no solution is lost already.
pub fn can_be_lost(risk: &Risk) -> bool {
    0.0 < risk.chance && risk.chance < 1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Chance,
    #[serde(alias = "losing-moves")]
    LosingMoves,
}

impl Order {
    /// Puts the safest levels first. Those that tie keep their order.
    pub fn sort<T>(self, levels: &mut [T], risk: impl Fn(&T) -> Option<&Risk>) {
        let danger = |level: &T| match (self, risk(level)) {
            (Self::Chance, Some(risk)) => -risk.chance,
            (Self::LosingMoves, Some(risk)) if risk.chance > 0.0 => risk.losing_moves.len() as f64,
            _ => f64::INFINITY,
        };
        levels.sort_by(|a, b| danger(a).total_cmp(&danger(b)));
    }
}
