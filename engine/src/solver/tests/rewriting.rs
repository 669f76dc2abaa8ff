//! Moves that do more than add, against the brute-force model, by every method.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{budget, eager};
use crate::calibration::Thresholds;
use crate::provenance::Algorithm;
use crate::random::Random;
use crate::testing::rewriting::Model;
use crate::{Answer, Budget, Database, Game, Method, Pack, Parity, Pool, Position, Proof, Puzzle, SolveError, Solver};

struct Trial {
    model: Model,
    puzzle: Puzzle,
    distances: BTreeMap<Vec<u8>, usize>,
    /// Some that can be solved, and some at random.
    samples: Vec<Vec<u8>>,
}

fn trials(seed: u64, count: usize) -> impl Iterator<Item = Trial> {
    let mut random = Random::new(seed);
    std::iter::repeat_with(move || {
        let model = Model::random(&mut random);
        let (puzzle, distances) = (model.puzzle(), model.distances());
        let (solvable, all) = (Vec::from_iter(distances.keys().cloned()), model.positions());
        let mut samples = Vec::from_iter(
            [&solvable, &all].repeat(3).into_iter().map(|among| among[random.below(among.len())].clone()),
        );
        samples.push(random.position(puzzle.wiring().sizes()).to_bytes());
        samples.retain(|states| !model.is_avoided(states));
        Trial { model, puzzle, distances, samples }
    })
    .take(count)
}

impl Trial {
    fn position(&self, states: &[u8]) -> Position {
        self.puzzle.position(states).unwrap()
    }

    /// The model's number for a move.
    fn own_move(&self, index: usize) -> usize {
        self.model.moves.iter().position(|each| each.name == self.puzzle.move_name(index)).unwrap()
    }

    fn check(&self, states: &[u8], answer: &Answer) {
        let (model, distance) = (&self.model, self.distances.get(states).copied());
        assert_eq!(
            (answer.lower_bound(), answer.solution().map(|solution| solution.cost())),
            (distance, distance),
            "{states:?}\n{}",
            model.toml
        );
        if let Some(solution) = answer.solution() {
            let end = solution.moves().try_fold(states.to_vec(), |at, index| model.press(&at, self.own_move(index)));
            assert!(end.is_some_and(|end| model.is_won(&end)), "{states:?}\n{}", model.toml);
        }
    }

    /// The sum as its documentation tells a player to work it out.
    fn sum(&self, parity: &Parity, states: &[u8]) -> usize {
        let (cells, mut board, mut swaps) = (self.model.cells, states.to_vec(), 0);
        for (orbit, &cell) in parity.swapped.iter().flat_map(|orbit| orbit.iter().map(move |cell| (orbit, cell))) {
            let &holder = orbit.iter().find(|&&other| Some(board[other]) == parity.goal.get(cell)).unwrap();
            board.swap(cell, holder);
            swaps += usize::from(holder != cell);
        }
        let value = |state: u8| usize::from(parity.counted.map_or(state, |counted| (state == counted).into()));
        let of_cells = parity.weights.iter().zip(states).map(|(&weight, &state)| usize::from(weight) * value(state));
        let of_uses =
            parity.uses.iter().rev().zip(states.iter().rev()).map(|(&weight, &count)| usize::from(weight * count));
        let of_walker = parity.walker.first().map(|_| usize::from(parity.walker[usize::from(states[cells])]));
        (swaps + of_cells.chain(of_uses).chain(of_walker).sum::<usize>()) % parity.modulus
    }
}

#[test]
fn each_move_does_what_the_model_says_and_can_be_taken_back() {
    for trial in trials(1, 300) {
        let Trial { model, puzzle, .. } = &trial;
        assert_eq!(
            BTreeSet::from_iter((0..puzzle.move_count()).map(|index| puzzle.move_name(index).into())),
            model.names(),
            "{}",
            model.toml
        );
        for states in &trial.samples {
            let start = trial.position(states);
            assert_eq!(
                (puzzle.parse_position(&puzzle.format_position(&start)).unwrap(), puzzle.is_won(&start)),
                (start.clone(), model.is_won(states))
            );
            for index in 0..puzzle.move_count() {
                let mut game = Game::new(puzzle, start.clone());
                let after = game.press(index).ok().map(|()| Vec::from_iter(game.position().iter()));
                assert_eq!(
                    after,
                    model.press(states, trial.own_move(index)),
                    "{} at {states:?}\n{}",
                    puzzle.move_name(index),
                    model.toml
                );
                game.undo();
                assert_eq!(*game.position(), start);
            }
        }
    }
}

#[test]
fn the_table_and_its_database_agree_with_the_model() {
    for trial in trials(2, 250) {
        let Trial { model, puzzle, distances, .. } = &trial;
        let (solver, mut file, mut counts) = (Solver::new(puzzle), Vec::new(), Vec::new());
        for (_, &distance) in distances.iter().filter(|(states, _)| model.is_fresh(states)) {
            counts.resize(counts.len().max(distance + 1), 0);
            counts[distance] += 1;
        }
        assert_eq!(
            solver.analyze().unwrap().distribution.unwrap(),
            Vec::from_iter(counts.into_iter().map(Into::into)),
            "{}",
            model.toml
        );
        solver.database().unwrap().write(&mut file).unwrap();
        let database = Database::read(&file[..], &Budget::default()).unwrap();
        database.verify(&Budget::default()).unwrap();
        let solvers = [
            Solver::new(puzzle).with_database(database).unwrap(),
            Solver::with(puzzle, Budget::default(), Method::Depth),
            solver,
        ];
        for (states, solver) in
            trial.samples.iter().flat_map(|states| solvers.iter().map(move |solver| (states, solver)))
        {
            let position = trial.position(states);
            trial.check(states, &solver.solve(&position).unwrap());
            trial.check(states, &solver.solve_grouped(&position).unwrap());
            if puzzle.is_ordered() && distances.contains_key(states) {
                assert_eq!(
                    solver.shortest_solutions(&position, 1).unwrap().count,
                    model.ways(distances, states, &mut HashMap::new()).into()
                );
            }
        }
    }
}

#[test]
fn a_search_before_the_table_agrees_with_the_model_whether_or_not_it_ends_in_time() {
    let (mut by_search, mut spared) = (0, 0);
    for (trial, share_before_a_table) in trials(9, 60).zip([1e9, 1.0].into_iter().cycle()) {
        let always = Thresholds { search_first_above_nanos: -1.0, share_before_a_table, ..Thresholds::default() };
        let solver = Solver::with(&trial.puzzle, budget(always), Method::Auto);
        for states in &trial.samples {
            let answer = solver.solve(&trial.position(states)).unwrap();
            trial.check(states, &answer);
            by_search += answer.solution().iter().filter(|each| each.provenance.includes(Algorithm::Patterns)).count();
        }
        let fresh = Solver::with(&trial.puzzle, budget(always), Method::Auto);
        fresh.prepare_sparingly().unwrap();
        let was_spared = !fresh.problem.has_built_table();
        fresh.prepare().unwrap();
        spared += usize::from(was_spared && fresh.searches() && fresh.problem.has_built_table());
    }
    assert!(by_search > 10 && spared > 10, "{by_search} {spared}");
}

#[test]
fn the_searches_without_a_table_agree_with_the_model() {
    let mut used =
        [Algorithm::Patterns, Algorithm::Beam, Algorithm::AStar, Algorithm::Packing].map(|method| (method, 0));
    for (trial, perimeter) in trials(3, 400).zip([0, 100, 2000].into_iter().cycle()) {
        let no_table = Budget { memory: 0, ..budget(Thresholds { perimeter, ..eager() }) };
        let solver = Solver::with(&trial.puzzle, no_table, Method::Auto);
        for states in trial.samples.iter().filter(|_| trial.puzzle.is_ordered()) {
            let answer = solver
                .solve(&trial.position(states))
                .unwrap_or_else(|error| panic!("{error} {states:?}\n{}", trial.model.toml));
            trial.check(states, &answer);
            used.iter_mut().for_each(|(method, count)| {
                *count += usize::from(answer.solution().is_some_and(|each| each.provenance.includes(*method)))
            });
        }
    }
    assert!(used.iter().all(|&(_, count)| count > 30), "{used:?}");
}

#[test]
fn no_solvable_position_gets_a_proof_and_each_parity_can_be_checked() {
    let (mut pieces, mut parities, mut signs) = (0, 0, 0);
    for trial in trials(4, 400).filter(|trial| !trial.puzzle.is_additive()) {
        let (solver, model) = (Solver::new(&trial.puzzle), &trial.model);
        let proof =
            |states: &[u8]| solver.problem.wrong_pieces_or_parity(&trial.position(states).0, &solver.budget).unwrap();
        assert!(
            trial.distances.keys().step_by(1 + trial.distances.len() / 40).all(|states| proof(states).is_none()),
            "{}",
            model.toml
        );
        for states in &trial.samples {
            pieces += usize::from(matches!(proof(states), Some(Proof::Pieces(_))));
            let Some(Proof::Parity(all)) = proof(states) else { continue };
            for parity in &all {
                let [here, there] = parity.sums.map(usize::from);
                let afters = (0..model.moves.len()).filter_map(|index| model.press(states, index));
                assert!(
                    here != there && afters.chain([states.clone()]).all(|after| trial.sum(parity, &after) == here),
                    "{}",
                    model.toml
                );
                let wins = trial
                    .distances
                    .keys()
                    .filter(|other| model.is_won(other) && parity.goal.matches(&trial.position(other).0));
                assert!(wins.take(20).all(|win| trial.sum(parity, win) == there), "{}", model.toml);
                (parities, signs) = (parities + 1, signs + parity.swapped.len());
            }
        }
    }
    assert!(pieces > 30 && parities > 30 && signs > 3, "{pieces} {parities} {signs}");
}

#[test]
fn deals_the_closest_board_and_symmetries_agree_with_the_model() {
    let mut symmetric = 0;
    for trial in trials(5, 200).filter(|trial| trial.puzzle.is_ordered()) {
        let Trial { model, puzzle, distances, .. } = &trial;
        let solver = Solver::new(puzzle);
        let open =
            Vec::from_iter(distances.iter().filter(|&(states, &distance)| distance > 0 && model.is_fresh(states)));
        if let Some(&(_, &distance)) = open.first() {
            let pack = Pack { pool: Pool::AtDistance(distance), distinct: true, ..Pack::default() };
            let dealt = Vec::from_iter(solver.deal_pack(&pack, 1, 7).unwrap().positions[0].iter());
            assert!(distances[&dealt] == distance && model.is_fresh(&dealt));
        }
        for states in &trial.samples {
            let position = trial.position(states);
            for map in solver.symmetries().unwrap().listed().unwrap() {
                assert_eq!(distances.get(&map.apply(&position.0).to_bytes()), distances.get(states), "{}", model.toml);
                symmetric += 1;
            }
            let with_same_tokens = distances.keys().filter(|other| other[model.cells..] == states[model.cells..]);
            let fewest = with_same_tokens.map(|other| other.iter().zip(states).filter(|(a, b)| a != b).count()).min();
            match solver.closest(&position) {
                Err(SolveError::OutOfReach(_)) => assert_eq!(fewest, None),
                closest => assert_eq!(
                    Some(closest.unwrap().map_or(0, |closest| closest.cells.len())),
                    fewest,
                    "{}",
                    model.toml
                ),
            }
        }
    }
    assert!(symmetric > 0);
}
