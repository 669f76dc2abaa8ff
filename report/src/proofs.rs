//! A proof that there is no solution, as sentences with the cells that they are about; and the slips that it points to.

use std::time::Duration;

use flipwise_engine::{Position, Proof, Puzzle, Solver};
use serde::{Deserialize, Serialize};

use crate::marks::Marks;
use crate::picture::Picture;
use crate::words;

/// So many of the slips that a proof points to are tried.
const MOST_TRIED: usize = 3;

/// Trying a slip may take a search, and the proof must not wait long for a remark.
const TIME_FOR_SLIPS: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ProofPart {
    pub words: String,
    /// The weight of each cell. There are none if the words are about no cell in particular.
    weights: Vec<u8>,
    modulus: usize,
}

impl ProofPart {
    pub fn marks(&self) -> Marks {
        Marks::of_weights(self.weights.iter().copied(), self.modulus)
    }

    /// The words, with the marked cells named after them.
    pub fn without_a_picture(&self, puzzle: &Puzzle) -> String {
        let name = |(cell, weight): (usize, &u8)| {
            puzzle.board().cell_name(cell)
                + &if self.modulus > 2 { format!(" (weight {weight})") } else { String::new() }
        };
        let marked = Vec::from_iter(self.weights.iter().enumerate().filter(|&(_, &weight)| weight > 0).map(name));
        if marked.is_empty() { self.words.clone() } else { format!("{} Marked: {}.", self.words, marked.join(", ")) }
    }

    pub fn picture<'a>(&self, puzzle: &'a Puzzle) -> Option<Picture<'a>> {
        self.weights
            .iter()
            .any(|&weight| weight > 0)
            .then(|| Picture::of_amounts(puzzle, self.weights.iter().copied().enumerate()))
    }
}

/// The `reason` of a record.
pub fn reason(proof: &Proof) -> &'static str {
    match proof {
        Proof::Pieces(_) => "pieces",
        Proof::Invariants(_) | Proof::Parity(_) => "parity",
        _ => "exhausted",
    }
}

/// There is at least one. Several goals may need several.
pub fn parts(puzzle: &Puzzle, position: &Position, proof: &Proof) -> Vec<ProofPart> {
    match proof {
        Proof::Invariants(invariants) => {
            let part = |alike: Vec<_>| ProofPart {
                words: words::invariant(puzzle, position, &alike),
                weights: alike[0].weights().collect(),
                modulus: alike[0].modulus(),
            };
            words::by_weights(invariants).into_iter().map(part).collect()
        }
        Proof::Parity(parities) => {
            let part = |parity: &flipwise_engine::Parity| ProofPart {
                words: words::parity(puzzle, position, parity),
                weights: parity.weights.clone(),
                modulus: parity.modulus,
            };
            let mut parts = Vec::from_iter(parities.iter().map(part));
            if parities.len() < puzzle.partial_goals().len() {
                parts[parities.len() - 1].words += " Each other goal has other pieces than this board.";
            }
            parts
        }
        Proof::Pieces(mismatch) => {
            let is_surplus =
                |cell: usize| mismatch.cells.contains(&cell) && mismatch.surplus.contains(&position.get(cell));
            let weights = (0..puzzle.board().cell_count()).map(|cell| is_surplus(cell).into()).collect();
            vec![ProofPart { words: words::mismatch(puzzle, mismatch), weights, modulus: 2 }]
        }
        _ => vec![ProofPart { words: words::EXHAUSTED.into(), weights: Vec::new(), modulus: 2 }],
    }
}

/// The position with some cells in other states.
pub fn changed(puzzle: &Puzzle, position: &Position, changes: &[(usize, u8)]) -> Option<Position> {
    let mut states = Vec::from_iter(position.iter());
    changes.iter().try_for_each(|&(cell, state)| states.get_mut(cell).map(|own| *own = state))?;
    puzzle.position(&states).ok()
}

/// Changes that make the position solvable, where the proof shows the kind of slip: one piece taken for another, or two
/// neighbours in each other's places. The swaps that put most pieces at home come first.
pub fn slips(solver: &Solver, position: &Position, proof: &Proof) -> Vec<Vec<(usize, u8)>> {
    let (puzzle, mut slips) = (solver.puzzle(), Vec::new());
    match proof {
        Proof::Pieces(mismatch) if mismatch.missing.len() == 1 => {
            let surplus = mismatch.cells.iter().filter(|&&cell| mismatch.surplus.contains(&position.get(cell)));
            slips.extend(surplus.map(|&cell| vec![(cell, mismatch.missing[0])]));
        }
        Proof::Parity(parities) => {
            let cells = parities[0].swapped.first().into_iter().flatten().copied();
            let cells = Vec::from_iter(cells.filter(|&cell| Some(position.get(cell)) != parities[0].counted));
            let swap = |[a, b]: [usize; 2]| vec![(a, position.get(b)), (b, position.get(a))];
            slips.extend(
                (0..cells.len()).flat_map(|b| (0..b).map(move |a| [a, b])).map(|pair| swap(pair.map(|at| cells[at]))),
            );
            let astray = |slip: &[(usize, u8)]| {
                slip.iter().filter(|&&(cell, state)| parities[0].goal.get(cell) != Some(state)).count()
            };
            slips.sort_by_cached_key(|slip: &Vec<(usize, u8)>| {
                let [a, b] = [0, 1].map(|at| puzzle.board().place(slip[at].0));
                (astray(slip) > 0, a.row.abs_diff(b.row) + a.column.abs_diff(b.column), astray(slip))
            });
            // Beside a swap that puts both at home, no other is worth naming.
            let is_any_home = slips.first().is_some_and(|slip| astray(slip) == 0);
            slips.retain(|slip| !is_any_home || astray(slip) == 0);
        }
        _ => {}
    }
    slips.truncate(MOST_TRIED);
    let solver = solver.timed_within(TIME_FOR_SLIPS);
    slips.retain(|slip| changed(puzzle, position, slip).is_some_and(|mended| solver.is_solvable(&mended) == Ok(true)));
    slips
}
