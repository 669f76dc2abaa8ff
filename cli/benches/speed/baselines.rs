//! What a programmer would write first, written fairly.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};
use flipwise_engine::{Pattern, Puzzle, Rule, Solver, Toggle};

use crate::measure::{Run, timed};

pub const CLASSIC_POSITIONS: usize = 1 << 23;

fn classic(side: usize) -> Puzzle {
    Rule::grid(side, side).toggle(Toggle::new().pattern(Pattern::Plus)).compile().expect("the rule is valid")
}

/// The baseline of most figures.
pub fn plain() -> Run {
    timed(|| assert_eq!(plain_search(), CLASSIC_POSITIONS))
}

/// A queue, and one byte for each of the 2^25 boards of classic 5x5, on one thread. Returns how many it reached.
fn plain_search() -> usize {
    let puzzle = classic(5);
    let masks: Vec<u32> = (0..25).filter_map(|index| puzzle.mask(index)).map(|mask| mask.0 as u32).collect();
    let (mut distances, mut queue, mut reached) = (vec![u8::MAX; 1 << 25], VecDeque::from([0u32]), 1);
    distances[0] = 0;
    while let Some(board) = queue.pop_front() {
        let next = distances[board as usize] + 1;
        for neighbour in masks.iter().map(|mask| board ^ mask) {
            if distances[neighbour as usize] == u8::MAX {
                distances[neighbour as usize] = next;
                queue.push_back(neighbour);
                reached += 1;
            }
        }
    }
    reached
}

/// Every solution of one position in turn, each one XOR from the last.
pub struct GrayWalk {
    solution: Vec<u64>,
    patterns: Vec<Vec<u64>>,
}

impl GrayWalk {
    pub fn all_lit(side: usize) -> Self {
        let puzzle = classic(side);
        let solver = Solver::new(&puzzle);
        let packed = |pressed: &mut dyn Iterator<Item = usize>| {
            let mut words = vec![0; (side * side).div_ceil(64)];
            pressed.for_each(|index| words[index / 64] |= 1 << (index % 64));
            words
        };
        let answer =
            solver.solve(&puzzle.parse_position("on").expect("it is a position")).expect("it is within the limits");
        let patterns = solver.quiet_patterns(usize::MAX).expect("it is within the limits");
        Self {
            solution: packed(&mut answer.solution().expect("all lit is solvable").moves()),
            patterns: patterns
                .iter()
                .map(|presses| packed(&mut (0..presses.len()).filter(|&index| presses[index] == 1)))
                .collect(),
        }
    }

    pub fn patterns(&self) -> u32 {
        self.patterns.len() as u32
    }

    /// It has the same instructions as the engine, `popcnt` among them.
    pub fn shortest_among_first(&self, steps: u64) -> u32 {
        let (mut presses, mut shortest) = (self.solution.clone(), u32::MAX);
        dispatch!(Level::new(), _ => for step in 1..steps {
            let mut length = 0;
            for (word, pattern) in presses.iter_mut().zip(&self.patterns[step.trailing_zeros() as usize]) {
                *word ^= pattern;
                length += word.count_ones();
            }
            shortest = shortest.min(length);
        });
        shortest
    }
}
