//! How likely each move is to be among a few presses, from the equations that hold only a few moves.
//!
//! Such an equation is a *check*. If its sum is zero, its moves are probably all unpressed, and otherwise one of them is
//! pressed. The cells are the first checks. Elimination turns up better ones, such as the moves along one line of a rule
//! with rays, since every solution presses those equally often in all.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use crate::vector::Vector;

/// The chances of all the moves add up to this.
const PRESSES: f32 = 12.0;

/// An equation says too little if its moves are expected to hold more presses than this.
const MOST_IN_A_CHECK: f32 = 2.5;

/// Presses can cancel in a check, so no move falls below this share of the mean chance.
const FLOOR: f32 = 0.02;

#[derive(Clone)]
pub(super) struct Odds {
    /// The chance that each move is pressed.
    pub chances: Vec<f32>,
    /// The hashes of the checks that have been heard, as each must count only once.
    heard: FxHashSet<u64>,
}

impl Odds {
    pub fn even(moves: usize) -> Self {
        Self { chances: vec![(PRESSES / moves as f32).min(1.0); moves], heard: FxHashSet::default() }
    }

    /// Each equation has an entry for each move, and then its sum.
    pub fn learn(&mut self, equations: &[Vector]) {
        let mut moves = Vec::new();
        for equation in equations {
            let Some(expected) = self.expected_in(equation, &mut moves) else { continue };
            let mut hasher = FxHasher::default();
            moves.hash(&mut hasher);
            if self.heard.insert(hasher.finish()) {
                self.hear(&moves, expected, equation);
            }
        }
        let scale = PRESSES / self.chances.iter().sum::<f32>();
        self.chances.iter_mut().for_each(|chance| *chance = (*chance * scale).min(1.0));
    }

    /// Lists the moves of an equation, and gives the presses that are expected among them. `None` if it is no check.
    fn expected_in(&self, equation: &Vector, moves: &mut Vec<usize>) -> Option<f32> {
        let mut expected = 0.0;
        moves.clear();
        for index in equation.support().take_while(|&index| index < self.chances.len()) {
            expected += self.chances[index];
            if expected > MOST_IN_A_CHECK {
                return None;
            }
            moves.push(index);
        }
        Some(expected)
    }

    fn hear(&mut self, moves: &[usize], expected: f32, equation: &Vector) {
        let (others, is_zero) = ((equation.modulus() - 1) as f32, equation.get(self.chances.len()) == 0);
        let least = FLOOR * PRESSES / self.chances.len() as f32;
        for &index in moves {
            // This is how far the sum of the other moves leans towards zero. It is near an exponential, but is the
            // same on every machine.
            let stirred = (expected - self.chances[index]).max(FLOOR) * (others + 1.0) / others;
            let lean = 1.0 / (1.0 + stirred * (1.0 + stirred * (0.5 + stirred / 4.0)));
            let ratio =
                if is_zero { (1.0 - lean) / (1.0 + others * lean) } else { (1.0 + lean / others) / (1.0 - lean) };
            // Taking each check twice was found to lead to a solution sooner.
            self.chances[index] = (self.chances[index] * ratio * ratio).clamp(least, 1.0);
        }
    }
}
