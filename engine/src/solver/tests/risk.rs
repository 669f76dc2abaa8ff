//! Dead ends and chances, against brute force on the models of seeded rules.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Dice, Model};
use crate::random::Random;
use crate::testing::rewriting;
use crate::{DealError, Game, Pack, Puzzle, Rule, SolveError, Solver};

/// The equations of more positions than this take too long to eliminate.
const MOST_POSITIONS: usize = 250;

/// For each solvable position that is not won, the name and the end of each legal move.
type Moves = BTreeMap<Vec<u8>, Vec<(String, Vec<u8>)>>;

/// Solves the equations of the chances by Gauss–Jordan elimination.
fn eliminate(moves: &Moves, solvable: &BTreeSet<Vec<u8>>) -> Vec<f64> {
    let numbers = BTreeMap::from_iter(moves.keys().zip(0..));
    let mut rows = vec![vec![0.0; moves.len() + 1]; moves.len()];
    for (at, (row, ends)) in rows.iter_mut().zip(moves.values()).enumerate() {
        row[at] = ends.len() as f64;
        for (_, end) in ends {
            match numbers.get(end) {
                Some(&number) => row[number] -= 1.0,
                None => row[moves.len()] += f64::from(solvable.contains(end)),
            }
        }
    }
    for at in 0..rows.len() {
        let pivot = Vec::from_iter(rows[at].iter().map(|entry| entry / rows[at][at]));
        for row in &mut rows {
            let factor = row[at];
            row.iter_mut().zip(&pivot).for_each(|(entry, own)| *entry -= factor * own);
        }
        rows[at] = pivot;
    }
    rows.iter().map(|row| row[moves.len()]).collect()
}

/// Checks every position, and returns whether any has a move that loses.
fn check(
    puzzle: &Puzzle,
    moves: &Moves,
    solvable: &BTreeSet<Vec<u8>>,
    is_counted: impl Fn(&[u8]) -> bool,
    toml: &str,
) -> bool {
    let (solver, mut risky) = (Solver::new(puzzle), 0);
    for ((states, ends), chance) in moves.iter().zip(eliminate(moves, solvable)) {
        let risk = solver.risk(&puzzle.position(states).unwrap()).unwrap();
        let losing = BTreeSet::from_iter(ends.iter().filter(|(_, end)| !solvable.contains(end)).cloned());
        let names = Vec::from_iter(risk.losing_moves.iter().map(|&index| puzzle.move_name(index).into_owned()));
        assert_eq!(BTreeSet::from_iter(&names), losing.iter().map(|(name, _)| name).collect(), "{states:?}\n{toml}");
        assert!(names.len() == losing.len() && risk.losing_moves.is_sorted(), "{states:?}\n{toml}");
        assert!((risk.chance - chance).abs() <= 6e-6 * chance, "{} {chance} {states:?}\n{toml}", risk.chance);
        assert_eq!(risk.chance == 1.0, chance > 1.0 - 1e-11, "{chance} {states:?}\n{toml}");
        risky += u64::from(!losing.is_empty() && is_counted(states));
        for (_, end) in losing {
            assert_eq!(solver.risk(&puzzle.position(&end).unwrap()).unwrap().chance, 0.0, "{end:?}\n{toml}");
        }
    }
    assert_eq!(solver.risky_positions().unwrap(), risky.into(), "{toml}");
    risky > 0
}

#[test]
fn the_risks_of_rules_that_add_agree_with_elimination() {
    let mut with_dead_ends = 0;
    for model in (0..1500).map(|seed| Model::random(&mut Dice::new(seed))) {
        let solvable = BTreeSet::from_iter(model.distances().into_keys());
        if solvable.len() <= MOST_POSITIONS {
            let puzzle = Rule::from_toml(&model.toml).unwrap().compile().unwrap();
            let ends = |states: &Vec<u8>| {
                let end = |index: usize| Some((puzzle.move_name(index).into(), model.press(states, index)?));
                (states.clone(), (0..model.moves.len()).filter_map(end).collect())
            };
            let moves = solvable.iter().filter(|states| !model.is_won(states)).map(ends).collect();
            with_dead_ends += usize::from(check(&puzzle, &moves, &solvable, |_| true, &model.toml));
        }
    }
    assert!(with_dead_ends > 50, "{with_dead_ends}");
}

#[test]
fn the_risks_of_rules_that_rewrite_agree_with_elimination() {
    let (mut random, mut with_dead_ends) = (Random::new(28), 0);
    for model in (0..400).map(|_| rewriting::Model::random(&mut random)) {
        let solvable = BTreeSet::from_iter(model.distances().into_keys());
        if solvable.len() <= MOST_POSITIONS {
            let ends = |states: &Vec<u8>| {
                let end = |index: usize| Some((model.moves[index].name.clone(), model.press(states, index)?));
                (states.clone(), (0..model.moves.len()).filter_map(end).collect())
            };
            let moves = solvable.iter().filter(|states| !model.is_won(states)).map(ends).collect();
            let is_counted = |states: &[u8]| model.is_fresh(states);
            with_dead_ends += usize::from(check(&model.puzzle(), &moves, &solvable, is_counted, &model.toml));
        }
    }
    assert!(with_dead_ends > 30, "{with_dead_ends}");
}

/// Only a lit cell can be pressed, so all off is the one dead end among 65,536 positions.
fn one_dead_end() -> Puzzle {
    let toml = "goal = '1000/0000/0000/0000'\n[board]\nrows = 4\ncolumns = 4\nwrap = 'torus'\n[toggle]\npattern = 'plus'\nwhen = 'lit'";
    Rule::from_toml(toml).unwrap().compile().unwrap()
}

#[test]
fn a_chance_is_found_where_random_play_takes_tens_of_thousands_of_moves() {
    let puzzle = one_dead_end();
    let (solver, start) = (Solver::new(&puzzle), puzzle.parse_position("on").unwrap());
    let chance_after = |index: usize| {
        let mut position = start.clone();
        puzzle.press(&mut position, index).unwrap();
        solver.risk(&position).unwrap().chance
    };
    let chance = solver.risk(&start).unwrap().chance;
    assert!((0.1..0.9).contains(&chance), "{chance}");
    assert!((chance - (0..16).map(chance_after).sum::<f64>() / 16.0).abs() < 2e-6);
}

fn trap() -> Puzzle {
    let toml = "states = 3\nends = 'stop'\ngoal = '2'\n[board]\nrows = 3\ncolumns = 3\n[[toggle]]\npattern = 'plus'\n[[toggle]]\nname = 'corner'\noffsets = [[1, 1]]";
    Rule::from_toml(toml).unwrap().compile().unwrap()
}

#[test]
fn a_pack_holds_just_the_levels_whose_risks_are_asked_for() {
    let puzzle = trap();
    let (solver, mut pack) = (Solver::new(&puzzle), Pack::default());
    (pack.chance, pack.losing_moves) = (Some(0.25..=0.5), Some(1..=2));
    let is_wanted = |number: u64| {
        let position = crate::Position(puzzle.wiring().sizes().position_numbered(number));
        let risk = solver.risk(&position).unwrap();
        ((0.25..=0.5).contains(&risk.chance) && (1..=2).contains(&risk.losing_moves.len()))
            .then(|| position.0.to_bytes())
    };
    let wanted = BTreeSet::from_iter((0..3u64.pow(9)).filter_map(is_wanted));
    let dealt = solver.deal_pack(&pack, wanted.len(), 1).unwrap().positions;
    assert!(wanted.len() > 10);
    assert_eq!(BTreeSet::from_iter(dealt.iter().map(|position| position.0.to_bytes())), wanted);
    assert_eq!(
        solver.deal_pack(&pack, wanted.len() + 1, 1).unwrap_err().to_string(),
        format!("there are only {} levels with 1 to 2 losing moves and a chance of 0.25 to 0.5", wanted.len())
    );
}

#[test]
fn a_rule_that_cannot_be_lost_refuses_a_pack_of_risky_levels() {
    let puzzle =
        Rule::from_toml("[board]\nrows = 9\ncolumns = 9\n[toggle]\npattern = 'plus'").unwrap().compile().unwrap();
    let (solver, mut pack) = (Solver::new(&puzzle), Pack::default());
    pack.chance = Some(0.0..=0.5);
    assert_eq!(solver.deal_pack(&pack, 1, 1), Err(DealError::NoDeadEnd));
    pack.chance = Some(0.5..=1.0);
    assert_eq!(solver.deal_pack(&pack, 3, 1).unwrap().positions.len(), 3);
}

#[test]
fn chances_that_outgrow_the_memory_are_refused() {
    let puzzle = one_dead_end();
    let solver = Solver::with(&puzzle, crate::Budget { memory: 1 << 20, ..Default::default() }, crate::Method::Auto);
    assert_eq!(solver.risk(&puzzle.parse_position("on").unwrap()), Err(SolveError::Outgrown(1 << 20)));
}

#[test]
fn a_game_finds_how_far_to_undo_however_many_moves_went_unwatched() {
    let (puzzle, mut random, mut lost) = (trap(), Random::new(3), 0);
    let solver = Solver::new(&puzzle);
    for start in solver.deal(crate::Pool::Solvable, 60, 1).unwrap().positions {
        let (mut game, mut is_solvable) = (Game::new(&puzzle, start), vec![true]);
        for _ in 0..40 {
            if random.below(4) == 0 && game.undo().is_some() {
                is_solvable.pop();
            } else if game.press(random.below(puzzle.move_count())).is_ok() {
                is_solvable.push(solver.is_solvable(game.position()).unwrap());
            }
            if random.below(5) == 0 {
                while let Some(position) = game.in_doubt() {
                    game.learn_whether_solvable(&position, solver.is_solvable(&position).unwrap());
                }
                let dead = is_solvable.iter().filter(|&&is_solvable| !is_solvable).count();
                assert_eq!(game.moves_to_undo(), (dead > 0).then_some(dead..=dead));
                lost += usize::from(dead > 1);
            }
        }
    }
    assert!(lost > 20, "{lost}");
}
