//! Moves that quiet patterns tie together.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::echelon::{Echelon, Row};
use crate::partition::Partition;
use crate::vector::Vector;
use crate::wiring::{Costs, Dial, System};

/// Moves that share no quiet pattern with any others, so that they can be solved and counted apart.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub modulus: u32,
    /// Ascending. The costs and every vector below have one entry for each.
    pub moves: Vec<usize>,
    pub costs: Costs,
    pub patterns: Echelon,
    /// Presses that lead from the first goal to each other one. They all belong to one group.
    pub goal_offsets: Vec<Vector>,
}

impl Group {
    /// Splits the moves of `system` into groups. A move in none is pressed equally often by every solution.
    pub fn split(system: &System, patterns: &Echelon, goal_offsets: &[Vector]) -> Vec<Self> {
        // Patterns are numbered by their rows. The goal offsets together act as one more, because the choice of a
        // goal affects all their moves at once.
        let offsets_pattern = patterns.rows.len();
        let numbered_offsets = goal_offsets.iter().map(|offset| (offsets_pattern, offset));
        let numbered = patterns.vectors().enumerate().chain(numbered_offsets);

        // Patterns that share a move belong together.
        let mut linked = Partition::new(offsets_pattern + 1);
        let mut first_pattern_of_move = vec![None; system.moves()];
        for (pattern, presses) in numbered {
            let mut last_linked = pattern;
            for index in presses.support() {
                let other = *first_pattern_of_move[index].get_or_insert(pattern);
                if other != last_linked {
                    linked.join(other, pattern);
                    last_linked = other;
                }
            }
        }

        // Groups are numbered in the order of their first moves.
        let mut members: Vec<Vec<usize>> = Vec::new();
        let mut group_of_root = vec![None; offsets_pattern + 1];
        for (index, pattern) in first_pattern_of_move.into_iter().enumerate() {
            let Some(pattern) = pattern else { continue };
            let group = *group_of_root[linked.root(pattern)].get_or_insert(members.len());
            if group == members.len() {
                members.push(Vec::new());
            }
            members[group].push(index);
        }

        let mut groups: Vec<Self> = members.into_iter().map(|moves| Self::without_patterns(system, moves)).collect();
        for (pattern, row) in patterns.rows.iter().enumerate() {
            let group = &mut groups[group_of_root[linked.root(pattern)].expect("a pattern has moves")];
            let pivot = group.moves.partition_point(|&index| index < row.pivot);
            group.patterns.rows.push(Row { pivot, vector: group.part_of(&row.vector) });
        }
        if let Some(number) = group_of_root[linked.root(offsets_pattern)] {
            let group = &mut groups[number];
            group.goal_offsets = goal_offsets.iter().map(|offset| group.part_of(offset)).collect();
        }
        groups
    }

    fn without_patterns(system: &System, moves: Vec<usize>) -> Self {
        let costs = system.costs.select(&moves);
        Self { modulus: system.modulus, moves, costs, patterns: Echelon::default(), goal_offsets: Vec::new() }
    }

    /// The group of some of its patterns. Its moves are numbered as this one's entries are.
    pub fn with_patterns(&self, patterns: Echelon) -> Self {
        let moves: Vec<usize> =
            (0..self.moves.len()).filter(|&at| patterns.vectors().any(|pattern| pattern.get(at) != 0)).collect();
        let patterns = Echelon::of(patterns.vectors().map(|pattern| pattern.select(&moves)));
        Self { modulus: self.modulus, costs: self.costs.select(&moves), moves, patterns, goal_offsets: Vec::new() }
    }

    /// The group as it is on some of its moves, which are numbered as this one's entries are. `None` if the patterns
    /// have more than `most_rank` there.
    pub fn restricted_to(&self, moves: Vec<usize>, most_rank: usize) -> Option<Self> {
        let patterns = Echelon::with_at_most(most_rank, self.patterns.vectors().map(|pattern| pattern.select(&moves)))?;
        Some(Self {
            modulus: self.modulus,
            costs: self.costs.select(&moves),
            moves,
            patterns,
            goal_offsets: Vec::new(),
        })
    }

    /// The least difference between two costs in a coset. With two states, if every pattern's is even, so is that.
    pub fn spacing(&self) -> usize {
        let is_even = |pattern: &Vector| self.costs.of(pattern).is_multiple_of(2);
        if self.modulus == 2 && self.patterns.vectors().all(is_even) { 2 } else { 1 }
    }

    /// The entries of `presses` for this group's moves.
    pub fn part_of(&self, presses: &Vector) -> Vector {
        if presses.len() == self.moves.len() { presses.clone() } else { presses.select(&self.moves) }
    }

    /// Replaces the entries of `presses` for this group's moves.
    pub fn set_part(&self, presses: &mut Vector, part: &Vector) {
        let change = part.minus(&self.part_of(presses));
        presses.add_spread(&change, &self.moves);
    }

    pub fn no_presses(&self) -> Vector {
        Vector::zero(self.modulus, self.moves.len())
    }

    /// Presses the first so many moves of each class.
    pub fn presses_by_class(&self, classes: &[Class], pressed: &[usize]) -> Vector {
        let mut presses = self.no_presses();
        for (class, &count) in classes.iter().zip(pressed) {
            for &member in &class.members[..count] {
                presses.add_at(member, 1);
            }
        }
        presses
    }

    /// For each move, how many amounts it takes among reduced presses.
    pub fn free_values(&self) -> Vec<u32> {
        self.patterns.free_values(self.modulus, self.moves.len())
    }

    /// The most that reduced presses can cost. Every coset holds some, so no distance is greater.
    pub fn dearest_reduced(&self) -> usize {
        let values = self.free_values();
        (0..self.moves.len()).map(|at| self.costs.dial(at).greatest_cost(values[at])).sum()
    }

    /// The classes under the patterns and the goal offsets, in the order of their first members.
    pub fn classes(&self) -> Vec<Class> {
        self.classes_under(&self.goal_offsets)
    }

    /// The classes under the patterns and `more`.
    pub fn classes_under(&self, more: &[Vector]) -> Vec<Class> {
        let rows: Vec<&Vector> = self.patterns.vectors().chain(more).collect();
        let columns = Vector::transpose(self.modulus, self.moves.len(), &rows);
        let mut members = FxHashMap::<(Vector, Dial), Vec<usize>>::default();
        for (at, column) in columns.into_iter().enumerate() {
            members.entry((column, self.costs.dial(at))).or_default().push(at);
        }
        let mut classes: Vec<Class> =
            members.into_iter().map(|((column, dial), members)| Class { column, dial, members }).collect();
        classes.sort_unstable_by_key(|class| class.members[0]);
        classes
    }
}

/// Moves that cost the same, and that every quiet pattern presses equally often. They are interchangeable.
#[derive(Debug)]
pub(crate) struct Class {
    /// How often each pattern presses them.
    pub column: Vector,
    pub dial: Dial,
    pub members: Vec<usize>,
}

impl Class {
    /// Quiet patterns change a member's amount by exactly the multiples of this.
    pub fn stride(&self) -> u32 {
        let mut stride = self.column.modulus();
        for pattern in self.column.support() {
            stride = stride.gcd(&self.column.get(pattern));
            if stride == 1 {
                break;
            }
        }
        stride
    }
}
