//! The state graph of a rule, with its positions numbered: the entries to start from, and the edges between entries.

use std::sync::Arc;

use super::edges::Predecessors;
use super::index::Index;
use super::lattice::{self, Digits, Flips, ShiftingMove, Slides};
use super::slots::{self, Blocks, Stepping};
use crate::budget::{Budget, SolveError, Work};
use crate::calibration::table::LOCATE;
use crate::ids::MoveId;
use crate::wiring::{StateGraph, Wiring};

#[derive(Clone, Debug)]
pub(crate) struct StateSpace {
    pub wiring: Arc<Wiring>,
    pub index: Index,
}

/// A search back from the goals. It is generic, so that each way of finding predecessors is inlined into its loop.
pub(super) trait BackwardSearch {
    type Output;

    fn run(self, moves: &impl Predecessors) -> Result<Self::Output, SolveError>;
}

impl StateSpace {
    pub fn new(wiring: &Arc<Wiring>, budget: &Budget) -> Result<Self, SolveError> {
        Ok(Self { wiring: wiring.clone(), index: Index::new(wiring, budget)? })
    }

    /// The work of a search that expands each entry once, and holds this many bytes for each.
    pub fn work(&self, extra_nanos_per_entry: f64, bytes_per_entry: f64) -> Work {
        let (wiring, index) = (&self.wiring, &self.index);
        let entries = index.len() as f64;
        let nanos_per_entry = extra_nanos_per_entry
            + match index {
                Index::Lattice(index) => lattice::nanos_per_entry(index),
                Index::Slots(index) => slots::nanos_per_entry(index),
            };
        let mut work = Work { nanos: nanos_per_entry * entries, bytes: bytes_per_entry * entries };
        if !wiring.is_basic() {
            work.nanos += self.marking_nanos();
            work.bytes += entries / 8.0 + index.lattice().map_or(0.0, Digits::bytes);
        }
        work
    }

    /// The time to find the entries of the goals, and those that are avoided.
    pub fn marking_nanos(&self) -> f64 {
        let lookups = |partials| self.index.completions(partials).min(self.index.len() as f64);
        LOCATE * (lookups(&self.wiring.goals) + lookups(&self.wiring.avoided))
    }

    /// Visits the entry of each position that wins, perhaps more than once.
    pub fn each_goal(&self, budget: &Budget, mut visit: impl FnMut(usize)) -> Result<(), SolveError> {
        let (wiring, index) = (&self.wiring, &self.index);
        index.each_matching(&wiring.goals, &budget.monitor, |entry| {
            if (wiring.avoided.is_empty() && wiring.tokens.is_empty()) || wiring.is_won(&index.position(entry)) {
                visit(entry);
            }
        })
    }

    /// Runs `search` with the quickest way to find predecessors that serves.
    pub(super) fn search<S: BackwardSearch>(&self, search: S, budget: &Budget) -> Result<S::Output, SolveError> {
        match &self.index {
            Index::Lattice(index) if Flips::serve(index) => self.search_by(search, Flips::new(index), budget),
            Index::Lattice(index) if Slides::serve(index) => self.search_by(search, Slides::new(index), budget),
            Index::Lattice(index) => self.search_by(search, Digits::new(index), budget),
            Index::Slots(index) => match Blocks::new(index) {
                Some(blocks) => search.run(&blocks),
                None => search.run(&Stepping::new(index)),
            },
        }
    }

    fn search_by<S: BackwardSearch>(
        &self,
        search: S,
        moves: impl Predecessors,
        budget: &Budget,
    ) -> Result<S::Output, SolveError> {
        if self.wiring.avoided.is_empty() {
            return search.run(&moves);
        }
        let mut avoided = budget.allocate(self.index.len().div_ceil(64), || 0u64)?;
        let mark = |entry: usize| avoided[entry / 64] |= 1 << (entry % 64);
        self.index.each_matching(&self.wiring.avoided, &budget.monitor, mark)?;
        search.run(&Avoiding { moves, avoided })
    }
}

/// The edges out of each entry.
#[derive(Debug)]
pub(crate) struct Successors(Option<Vec<ShiftingMove>>);

impl Successors {
    pub fn new(space: &StateSpace) -> Self {
        let shifts = |index| space.wiring.move_ids().map(|id| ShiftingMove::forwards(index, id)).collect();
        Self(space.index.lattice().map(shifts))
    }

    /// Visits each entry that one move leads to, with that move, in their order from `first` on. It may also visit an
    /// entry that is avoided, which has no distance.
    pub fn each(&self, space: &StateSpace, entry: usize, first: MoveId, mut visit: impl FnMut(usize, MoveId)) {
        let position = space.index.position(entry);
        let Some(moves) = &self.0 else {
            for edge in space.wiring.successors(&position).filter(|edge| edge.id >= first) {
                space.index.locate(&edge.position).into_iter().for_each(|after| visit(after, edge.id));
            }
            return;
        };
        for shift in &moves[first.index()..] {
            shift.apply(entry, &position).into_iter().for_each(|after| visit(after, shift.id));
        }
    }

    /// The same for all the moves that are allowed, and only those, in any order.
    pub fn each_legal(&self, space: &StateSpace, entry: usize, mut visit: impl FnMut(usize, MoveId)) {
        let StateSpace { wiring, index } = space;
        let Index::Slots(slots) = index else {
            return self.each(space, entry, MoveId::new(0), |after, id| {
                if wiring.avoided.is_empty() || !wiring.is_avoided(&index.position(after)) {
                    visit(after, id);
                }
            });
        };
        let [mut states, mut room] = [0; 2].map(|_| vec![0; wiring.cells()]);
        slots.lay(entry as u64, &mut states);
        wiring.machine().successors(&states, &mut room, |after, transition| {
            slots.locate(after).into_iter().for_each(|after| visit(after, transition.id));
        });
    }
}

/// Leaves out the entries that are avoided. They are then never reached, so no move that ends on one is followed.
struct Avoiding<P> {
    moves: P,
    /// A bit for each entry.
    avoided: Vec<u64>,
}

impl<P: Predecessors> Predecessors for Avoiding<P> {
    #[inline(always)]
    fn each(&self, entry: usize, mut visit: impl FnMut(usize, MoveId)) {
        self.moves.each(entry, |before, id| {
            if self.avoided[before / 64] >> (before % 64) & 1 == 0 {
                visit(before, id);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::sizes::Sizes;
    use crate::testing::random_guarded_wiring;
    use crate::testing::rewriting::Model;
    use crate::wiring::{Edge, Ends};

    /// The plain way, which serves every rule: an entry becomes its position, and each predecessor of that is looked up.
    impl Predecessors for StateSpace {
        fn each(&self, entry: usize, mut visit: impl FnMut(usize, MoveId)) {
            for Edge { id, position } in self.wiring.predecessors(&self.index.position(entry)) {
                self.index.locate(&position).into_iter().for_each(|before| visit(before, id));
            }
        }
    }

    fn guarded_space(random: &mut Random, sizes: Sizes, ends: Ends, count: usize) -> StateSpace {
        StateSpace::new(&random_guarded_wiring(random, sizes, ends, count), &Budget::default()).unwrap()
    }

    fn assert_agrees_with_the_graph(fast: &impl Predecessors, space: &StateSpace) {
        let successors = [Successors::new(space), Successors(None)];
        for entry in (0..space.index.len() as usize).step_by(7) {
            let (mut found, mut expected) = (Vec::new(), Vec::new());
            fast.each(entry, |before, id| found.extend((before != entry).then_some((before, id))));
            space.each(entry, |before, id| expected.extend((before != entry).then_some((before, id))));
            let first = MoveId::new(entry % space.wiring.moves());
            successors[0].each(space, entry, first, |after, id| found.push((after, id)));
            successors[1].each(space, entry, first, |after, id| expected.push((after, id)));
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn flips_agree_with_the_graph() {
        let mut random = Random::new(7);
        for ends in [Ends::Wrap, Ends::Stop].repeat(50) {
            let (cells, count) = (1 + random.below(15), 1 + random.below(24));
            let space = guarded_space(&mut random, Sizes::uniform(2, cells), ends, count);
            assert_agrees_with_the_graph(&Flips::new(space.index.lattice().unwrap()), &space);
        }
    }

    #[test]
    fn slides_and_digits_agree_with_the_graph() {
        let (mut random, mut slid) = (Random::new(17), 0);
        for ends in [Ends::Stop, Ends::Stop, Ends::Wrap].repeat(30) {
            let sizes = Sizes::new((0..=random.below(6)).map(|_| 3 + random.below(6) as u32).collect());
            let space = guarded_space(&mut random, sizes, ends, 20);
            let index = space.index.lattice().unwrap();
            assert_agrees_with_the_graph(&Digits::new(index), &space);
            if Slides::serve(index) {
                assert_agrees_with_the_graph(&Slides::new(index), &space);
                slid += 1;
            }
        }
        assert!(slid > 40);
    }

    #[test]
    fn steps_and_blocks_agree_with_the_graph() {
        let (mut random, mut blocked) = (Random::new(24), 0);
        for _ in 0..1000 {
            let puzzle = Model::random(&mut random).puzzle();
            let space = StateSpace::new(puzzle.wiring(), &Budget::default()).unwrap();
            let Index::Slots(index) = &space.index else { continue };
            let first = random.below_u64(index.len()) as usize;
            let entries = Vec::from_iter((first..index.len() as usize).take(200).filter(|_| random.below(4) > 0));
            let mut found = [Vec::new(), Vec::new(), Vec::new()];
            space.each_of_many(entries.iter().copied(), |before| found[0].push(before));
            Stepping::new(index).each_of_many(entries.iter().copied(), |before| found[1].push(before));
            found.iter_mut().for_each(|all| all.sort_unstable());
            assert_eq!(found[0], found[1]);
            if let Some(blocks) = Blocks::new(index) {
                blocks.each_of_many(entries.iter().copied(), |before| found[2].push(before));
                found[2].sort_unstable();
                assert_eq!(found[0], found[2]);
                blocked += 1;
            }
        }
        assert!(blocked > 10, "{blocked}");
    }
}
