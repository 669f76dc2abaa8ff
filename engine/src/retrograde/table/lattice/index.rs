//! Numbers the positions that presses can take to a goal.

use num_bigint::BigUint;

use crate::algebra::{Echelon, Lattice, Row, goal_symmetries};
use crate::budget::{Budget, SolveError};
use crate::ids::MoveId;
use crate::limits::TABLE_BITS;
use crate::partial::PartialPosition;
use crate::vector::Vector;
use crate::wiring::{Additive, Wiring};

/// An entry's number is that of its component, followed by one digit for each row of the basis: the state of that
/// row's pivot cell, divided by the row's lead. The first row's digit is the lowest.
#[derive(Clone, Debug)]
pub(crate) struct LatticeIndex {
    pub rule: Additive,
    /// The cells that no goal and no condition looks at. Positions that differ only there share an entry.
    pub ignored: Vec<usize>,
    /// Symmetries of the goals, each with a lead of 1. Positions that differ by one share an entry too.
    pub folds: Echelon,
    /// What the moves and the goals' free cells span, once folded.
    pub basis: Lattice,
    /// The reduced position of each component that holds a goal.
    pub origins: Vec<Vector>,
}

impl LatticeIndex {
    /// Fails quickly where the entries are far too many for any table.
    pub fn new(rule: Additive, budget: &Budget) -> Result<Self, SolveError> {
        const MOST_ROWS: usize = 64;
        let wiring = &rule.clone();
        let no_basis = Lattice { sizes: wiring.sizes().clone(), rows: Vec::new() };
        let mut index =
            Self { rule, ignored: ignored(wiring), folds: folds(wiring), basis: no_basis, origins: Vec::new() };
        let Some(basis) = Lattice::with_at_most(MOST_ROWS, wiring.sizes(), index.generators()) else {
            // Each row at least doubles the entries.
            return Err(budget.out_of_memory(&(BigUint::from(2u8) << MOST_ROWS)));
        };
        if basis.size().bits() > TABLE_BITS {
            return Err(budget.out_of_memory(&basis.size()));
        }
        index.basis = basis;
        for goal in &wiring.goals {
            let origin = index.origin_of(goal.states());
            if !index.origins.contains(&origin) {
                index.origins.push(origin);
            }
        }
        Ok(index)
    }

    /// An index from a file, if it numbers the positions of `wiring` as [`Self::new`] would, in some basis. The
    /// caller has checked that its vectors have the wiring's shape.
    pub fn restore(wiring: &Additive, folds: Vec<Row>, basis: Vec<Row>, origins: Vec<Vector>) -> Option<Self> {
        let lattice = |rows: Vec<Row>| Lattice { sizes: wiring.sizes().clone(), rows };
        if !lattice(folds.clone()).is_well_formed() {
            return None;
        }
        let (folds, basis) = (Echelon { rows: folds }, lattice(basis));
        let index = Self { rule: wiring.clone(), ignored: ignored(wiring), folds, basis, origins };
        let is_goal = |shifted: Vector| wiring.goals.iter().any(|goal| *goal.states() == shifted);
        let keeps_goals = |row: &Row| wiring.goals.iter().all(|goal| is_goal(goal.states().plus(&row.vector)));
        let is_fold = |row: &Row| row.lead() == 1 && can_fold(wiring) && keeps_goals(row);

        let suits = index.basis.is_well_formed()
            && index.basis.size().bits() <= TABLE_BITS
            && index.folds.rows.iter().all(is_fold)
            && index.basis.rows.iter().all(|row| index.fold(row.vector.clone()) == row.vector)
            && index.generators().all(|generator| index.basis.reduce(generator).is_zero())
            && index.origins.iter().all(|origin| index.origin_of(origin) == *origin)
            && wiring.goals.iter().all(|goal| index.origins.contains(&index.origin_of(goal.states())));
        suits.then_some(index)
    }

    fn is_ignored(&self, cell: usize) -> bool {
        self.ignored.binary_search(&cell).is_ok()
    }

    /// The changes that stay within a component: each dial, and a step of each cell that only some goals look at.
    fn generators(&self) -> impl Iterator<Item = Vector> {
        let wiring = &self.rule;
        let matters = |&dial: &usize| wiring.matrix().hits(dial).iter().any(|hit| !self.is_ignored(hit.cell()));
        let effects = (0..wiring.dials()).filter(matters).map(|dial| self.fold(wiring.matrix().effect(dial)));
        let free = wiring.goals.iter().flat_map(PartialPosition::free_cells).filter(|&cell| !self.is_ignored(cell));
        effects.chain(free.map(|cell| Vector::unit(wiring.modulus(), wiring.cells(), cell)))
    }

    /// The position that stands for all those that share an entry.
    #[inline]
    pub fn fold(&self, mut position: Vector) -> Vector {
        for &cell in &self.ignored {
            position.set(cell, 0);
        }
        self.folds.reduce(position)
    }

    fn origin_of(&self, position: &Vector) -> Vector {
        self.basis.reduce(self.fold(position.clone()))
    }

    /// How many entries there are. This may be more than memory can hold, and more than a `usize`.
    pub fn len(&self) -> u64 {
        let radices = self.basis.rows.iter().map(|row| u64::from(self.basis.radix(row)));
        self.origins.len() as u64 * radices.product::<u64>()
    }

    /// The entries of one component. This and all that follows are only for an index whose table is in memory.
    pub fn component_len(&self) -> usize {
        self.basis.rows.iter().map(|row| self.basis.radix(row) as usize).product()
    }

    /// Whether every position has an entry of its own, whose digits are just its states.
    pub fn is_complete(&self) -> bool {
        self.basis.rows.len() == self.basis.sizes.cells && self.basis.rows.iter().all(|row| row.lead() == 1)
    }

    pub fn locate(&self, position: &Vector) -> Option<usize> {
        if self.is_complete() {
            return Some(self.basis.sizes.number_of(position));
        }
        let folded = self.fold(position.clone());
        let within = self.digits(&folded);
        let origin = self.basis.reduce(folded);
        let component = self.origins.iter().position(|known| *known == origin)?;
        Some(component * self.component_len() + within)
    }

    /// The entry of a folded position within its component. With two states this is linear.
    fn digits(&self, folded: &Vector) -> usize {
        let mut entry = 0;
        for row in self.basis.rows.iter().rev() {
            let digit = row.quotient(folded.get(row.pivot));
            entry = entry * self.basis.radix(row) as usize + digit as usize;
        }
        entry
    }

    /// The folded position at `entry`.
    pub fn position(&self, entry: u64) -> Vector {
        if self.is_complete() {
            return self.basis.sizes.position_numbered(entry);
        }
        let mut position = self.origins[(entry / (self.len() / self.origins.len() as u64)) as usize].clone();
        let mut digits = entry;
        for row in &self.basis.rows {
            let radix = u64::from(self.basis.radix(row));
            let wanted = (digits % radix) as i32;
            digits /= radix;
            let present = row.quotient(position.get(row.pivot)) as i32;
            self.basis.sizes.add(&mut position, &row.vector, wanted - present);
        }
        position
    }

    /// With two states, what a move XORs into an entry.
    pub fn flips(&self, id: MoveId) -> usize {
        self.digits(&self.fold(self.rule.effect(id)))
    }
}

fn ignored(wiring: &Wiring) -> Vec<usize> {
    if wiring.is_ordered() {
        return Vec::new();
    }
    wiring.goals[0].free_cells().filter(|&cell| wiring.goals.iter().all(|goal| goal.is_free(cell))).collect()
}

/// A shift would change which moves are allowed, and it is linear only where the cells are alike.
fn can_fold(wiring: &Wiring) -> bool {
    !wiring.is_ordered() && wiring.sizes().is_uniform() && wiring.are_goals_alike()
}

/// The symmetries of the goals by which a table can be folded.
fn folds(wiring: &Wiring) -> Echelon {
    if !can_fold(wiring) {
        return Echelon::default();
    }
    let mut folds = goal_symmetries(&wiring.goals.iter().map(PartialPosition::states).collect::<Vec<_>>());
    // Reducing by a row is linear only if its lead is 1, and the index relies on that.
    folds.rows.retain(|row| row.lead() == 1);
    folds
}
