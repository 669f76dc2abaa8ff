//! Proven shortest solutions and exact analysis of Lights Out and other toggle puzzles.
//!
//! A [`Rule`] comes from TOML or from code, and compiles to a [`Puzzle`]. With two states and up to
//! 64 cells, a position is a [`State`], each move is a [`Mask`], and a press is one XOR:
//!
//! ```
//! use flipwise_engine::{Answer, Rule, Solver, State};
//!
//! let puzzle = Rule::from_toml(r#"
//!     [board]
//!     rows = 3
//!     columns = 3
//!     wrap = "torus"
//!
//!     [toggle]
//!     pattern = "diagonal"
//! "#)?.compile()?;
//!
//! let lit = puzzle.parse_position("on")?.state().unwrap();
//! let c3 = puzzle.mask(puzzle.find_move("c3")?).unwrap();
//! assert_eq!(Some(lit.press(c3)), puzzle.parse_position("001/001/110")?.state());
//!
//! // A `Solver` works back from the goals. Its answers are proven shortest, or proven impossible.
//! let solver = Solver::new(&puzzle);
//! let Answer::Shortest(solution) = solver.solve(&puzzle.parse_position("000/111/111")?)? else { panic!() };
//! let names: Vec<_> = solution.moves().map(|index| puzzle.move_name(index)).collect();
//! assert_eq!(names, ["a2", "a3"]);
//! assert!(matches!(solver.solve(&puzzle.parse_position("100/000/000")?)?, Answer::Impossible(_)));
//!
//! // A word is all that it needs.
//! assert_eq!(solver.solve_state(State(0b111_111_000))?.lower_bound(), Some(2));
//!
//! // It also counts the positions at each distance.
//! assert_eq!(solver.analyze()?.distribution.unwrap(), [1, 9, 15, 7].map(Into::into));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The same types serve 2 to 256 states, boards of a million cells, and rules whose moves have conditions.
//!
//! | To | Use |
//! |---|---|
//! | Define a puzzle | [`Rule`], [`Toggle`], [`Move`] |
//! | Read and write positions | [`Puzzle::parse_position`], [`PositionReader`], [`Puzzle::format_position`] |
//! | Solve | [`Solver::solve`], [`Solver::shortest_solutions`], [`Solver::closest`] |
//! | Analyse | [`Solver::analyze`] |
//! | Resume a count, or share it out | [`Solver::analyze_with`], [`Solver::count_shard`] |
//! | Deal levels | [`Solver::deal`], [`Solver::deal_pack`] |
//! | Find dead ends | [`Solver::risk`], [`Solver::risky_positions`] |
//! | Play | [`Game`] |
//! | Save a table | [`Database`] |
//! | Limit, watch or cancel work | [`Budget`], [`Monitor`] |

// Each group of modules imports only from those above it.
mod calibration;
mod count;
mod flip_text;
mod ids;
mod keyword;
mod limits;
mod partition;
mod provenance;
mod state;
mod text;
mod vector;

mod board;
mod budget;
mod position;
mod sizes;
mod symbols;

mod partial;
mod random;
mod tokens;

mod wiring;

mod method;
mod notation;

mod puzzle;

mod rule;

mod algebra;

mod search;

mod symmetry;

mod retrograde;

mod database;

mod solver;

mod deal;
mod game;

#[cfg(test)]
mod testing;

pub use board::{Board, Place, Size};
pub use budget::{Budget, Estimate, Monitor, SolveError};
pub use count::Count;
pub use database::{Database, DatabaseError};
pub use deal::{Deal, DealError, Pack, Pool};
pub use game::Game;
pub use limits::LimitError;
pub use method::Method;
pub use notation::{Entry, PositionError, PositionReader, Remedy, Spelling};
pub use partial::PartialPosition;
pub use position::Position;
pub use puzzle::{Button, Effect, Look, Looks, MoveError, Puzzle};
pub use rule::{Each, Move, Overlap, Pattern, Rule, RuleError, Tiles, Toggle, Walker, When, Wrap};
pub use solver::{
    Analysis, Answer, Basis, Closest, Invariant, Mismatch, Parity, PieceStore, Proof, Risk, Shard, Share, Solution,
    Solutions, Solver,
};
pub use state::{Mask, State};
pub use symmetry::SymmetryClass;
pub use tokens::Uses;
pub use wiring::{Ends, Turn};
