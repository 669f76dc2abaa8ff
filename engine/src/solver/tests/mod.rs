//! The methods for large puzzles, against brute force. Lowered thresholds make small random rules take them.

mod rewriting;
mod risk;

#[path = "../../../tests/api/model/mod.rs"]
#[allow(dead_code, reason = "the tests of the API use the rest")]
mod model;

use std::collections::HashMap;
use std::time::Duration;

use super::route::Router;
use super::{Answer, Proof, Solver};
use crate::calibration::Thresholds;
use crate::ids::MoveId;
use crate::provenance::{Algorithm, Provenance};
use crate::{Budget, Method, Rule, SolveError};
use model::{Dice, KEYS, Model};

/// Every coset is split into groups, every group is offered to every search, and no table is built.
fn eager() -> Thresholds {
    Thresholds {
        chase_above: 0,
        split_above_nanos: -1.0,
        search_above_nanos: -1.0,
        table_above_nanos: f64::INFINITY,
        compare_up_to_cells: 0,
        look_first_above_nanos: f64::INFINITY,
        nearby_bytes: 0,
        ..Thresholds::default()
    }
}

/// What the answers for one rule record of themselves.
#[derive(Default)]
struct Record {
    methods: Provenance,
    has_unproven_answer: bool,
}

fn rules_using(method: Algorithm, records: &[Record]) -> usize {
    records.iter().filter(|record| record.methods.includes(method)).count()
}

/// Of the rules that `make` draws with the first `count` seeds, those that are ordered, or those that are not.
fn models(count: u64, make: fn(&mut Dice) -> Model, is_ordered: bool) -> impl Iterator<Item = (Model, Dice)> {
    let drawn = (0..count).map(Dice::new).map(move |mut dice| (make(&mut dice), dice));
    drawn.filter(move |(model, _)| model.is_ordered() == is_ordered)
}

fn check_order_free(budget: &Budget, proves_all: bool) -> Vec<Record> {
    check(models(600, Model::random, false), budget, proves_all)
}

/// Checks some positions of each rule.
fn check(models: impl Iterator<Item = (Model, Dice)>, budget: &Budget, proves_all: bool) -> Vec<Record> {
    let mut records = Vec::new();
    for (model, mut dice) in models {
        let puzzle = Rule::from_toml(&model.toml).unwrap().compile().unwrap();
        let (solver, distances) = (Solver::with(&puzzle, budget.clone(), Method::Auto), model.distances());
        let mut solvable: Vec<_> = distances.keys().cloned().collect();
        solvable.sort();
        let mut record = Record::default();
        for _ in 0..3 {
            let answer = check_solvable(&solver, &model, &distances, &solvable[dice.below(solvable.len())], proves_all);
            record.methods.add(answer.solution().unwrap().provenance);
            record.has_unproven_answer |= !matches!(answer, Answer::Shortest(_));
            let states = dice.states(&model.sizes);
            if model.is_ordered() && !distances.contains_key(&states) {
                let answer = solver.solve(&puzzle.position(&states).unwrap());
                assert!(
                    matches!(answer, Ok(Answer::Impossible(_)) | Err(SolveError::Forbidden)),
                    "{answer:?} {}",
                    model.toml
                );
            } else if !distances.contains_key(&states) {
                record.methods.add(check_unsolvable(&solver, &model, &solvable, &states, proves_all));
            }
        }
        if let Some([low, high]) = solver.outline().unwrap().gods_number_bounds {
            assert!((low..=high).contains(distances.values().max().unwrap()), "{}", model.toml);
        }
        records.push(record);
    }
    records
}

fn check_solvable(
    solver: &Solver,
    model: &Model,
    distances: &HashMap<Vec<u8>, usize>,
    start: &[u8],
    proves: bool,
) -> Answer {
    let position = solver.puzzle().position(start).unwrap();
    let answer = solver.solve(&position).unwrap();
    let solution = answer.solution().unwrap();
    let end = solution.moves().try_fold(start.to_vec(), |at, index| model.press(&at, index)).unwrap();
    assert!(model.is_won(&end), "{}", model.toml);
    assert!((answer.lower_bound().unwrap()..=solution.cost).contains(&distances[start]), "{}", model.toml);
    // Where the sizes have no common modulus, a coset can be too large to walk, and no other search serves.
    if !proves || (solver.searches() && solver.puzzle().wiring().sizes().common_modulus().is_none()) {
        return answer;
    }
    assert!(matches!(answer, Answer::Shortest(_)), "{}", model.toml);
    if let Some(expected) = model.solutions(distances, start, 2000).filter(|_| !model.is_ordered()) {
        let all = match solver.shortest_solutions(&position, 7) {
            Err(SolveError::OutOfReach(_)) if solver.puzzle().states() > 2 => return answer,
            all => all.unwrap(),
        };
        assert_eq!(all.count, (expected.len() as u64).into(), "{}", model.toml);
        assert!(all.first.iter().map(|each| Vec::from_iter(each.moves())).eq(expected.into_iter().take(7)));
    }
    answer
}

fn check_unsolvable(solver: &Solver, model: &Model, solvable: &[Vec<u8>], start: &[u8], proves: bool) -> Provenance {
    let position = solver.puzzle().position(start).unwrap();
    assert!(matches!(solver.solve(&position).unwrap(), Answer::Impossible(Proof::Invariants(_))));
    let differences = |other: &Vec<u8>| other.iter().zip(start).filter(|(a, b)| a != b).count();
    let fewest = solvable.iter().map(differences).min().unwrap();
    let closest = solver.closest(&position).unwrap().unwrap();
    assert!(solvable.contains(&closest.position.iter().collect()), "{}", model.toml);
    assert!(closest.cells.len() == fewest || !closest.is_fewest, "{}", model.toml);
    // With more states, the puzzle of the repairs can have too many quiet patterns to prove.
    assert!(closest.is_fewest || !proves || solver.puzzle().states() > 2, "{}", model.toml);
    closest.provenance
}

/// The time is ample, so that a busy machine still proves everything.
fn budget(thresholds: Thresholds) -> Budget {
    Budget {
        time: Duration::from_secs(120),
        thresholds: Thresholds { walk_up_to_nanos: thresholds.walk_up_to_nanos.min(1e7), ..thresholds },
        ..Budget::default()
    }
}

#[test]
fn solving_in_words_proves_what_a_plain_search_finds() {
    assert!(rules_using(Algorithm::Words, &check_order_free(&budget(Thresholds::default()), true)) > 10);
}

#[test]
fn branch_and_bound_proves_what_a_plain_search_finds() {
    assert!(rules_using(Algorithm::BranchAndBound, &check_order_free(&budget(eager()), true)) > 20);
}

#[test]
fn the_repairs_find_what_a_plain_search_finds() {
    let never_compare = Thresholds { compare_up_to_cells: 0, ..Thresholds::default() };
    assert!(rules_using(Algorithm::Repairs, &check_order_free(&budget(never_compare), true)) > 100);
}

#[test]
fn the_searches_of_a_coset_prove_what_a_plain_search_finds() {
    let records = check_order_free(&budget(Thresholds { walk_up_to_nanos: -1.0, ..eager() }), true);
    assert!(rules_using(Algorithm::Subsets, &records) > 20);
    assert!(rules_using(Algorithm::LocalSearch, &records) > 20);
}

#[test]
fn a_lucky_find_of_a_few_presses_leaves_the_proofs_sound() {
    let always = Thresholds { few_presses_above_nanos: -1.0, walk_up_to_nanos: -1.0, ..eager() };
    let records = check(models(300, Model::random, false), &budget(always), true);
    assert!(rules_using(Algorithm::FewPresses, &records) > 20);
}

#[test]
fn a_thin_board_whose_solutions_tie_in_many_ways_is_proven() {
    let toml = "[board]\nrows = 5\ncolumns = 200\n[toggle]\npattern = 'king'";
    let solver =
        Solver::with(&Rule::from_toml(toml).unwrap().compile().unwrap(), budget(Thresholds::default()), Method::Auto);
    let position = solver.deal(crate::Pool::Solvable, 1, 1).unwrap().positions.remove(0);
    let Answer::Shortest(solution) = solver.solve(&position).unwrap() else { panic!() };
    assert!(!solution.provenance.includes(Algorithm::Switches));
}

#[test]
fn the_searches_by_structure_prove_what_a_walk_finds() {
    let always = Thresholds { structure_above_nanos: -1.0, walk_up_to_nanos: -1.0, ..eager() };
    let by_structure = |states: u32, pattern: &str, [rows, columns]: [usize; 2], wrap: &str| {
        let board = format!("[board]\nrows = {rows}\ncolumns = {columns}\nwrap = '{wrap}'");
        let toml = format!("states = {states}\ngoal = 'uniform'\n{board}\n[toggle]\npattern = '{pattern}'");
        let puzzle = Rule::from_toml(&toml).unwrap().compile().unwrap();
        let only_walks = Thresholds { search_above_nanos: f64::INFINITY, ..Thresholds::default() };
        let walker = Solver::with(&puzzle, Budget { thresholds: only_walks, ..budget(always) }, Method::Auto);
        let (solver, mut methods) = (Solver::with(&puzzle, budget(always), Method::Auto), Provenance::default());
        for position in walker.deal(crate::Pool::Solvable, 4, 1).unwrap().positions {
            let Answer::Shortest(solution) = solver.solve(&position).unwrap() else { panic!("{toml}") };
            let all = walker.shortest_solutions(&position, 3).unwrap();
            assert_eq!(solution.cost, all.first[0].cost, "{toml}");
            assert_eq!(solver.shortest_solutions(&position, 3).unwrap(), all, "{toml}");
            methods.add(solution.provenance);
        }
        methods
    };
    assert!(by_structure(2, "plus", [19, 19], "none").includes(Algorithm::Parts));
    assert!(by_structure(2, "plus", [12, 12], "torus").includes(Algorithm::Parts));
    assert!(by_structure(3, "plus", [17, 17], "none").includes(Algorithm::Parts));
    assert!(by_structure(2, "row-and-column", [9, 11], "none").includes(Algorithm::Switches));
    assert!(by_structure(2, "king", [11, 8], "none").includes(Algorithm::Switches));
}

#[test]
fn a_look_for_a_short_answer_gives_what_a_plain_search_finds() {
    let mut found_by_the_look = 0;
    for (model, mut dice) in models(300, Model::random, false) {
        let puzzle = Rule::from_toml(&model.toml).unwrap().compile().unwrap();
        let mut solver = Solver::with(&puzzle, budget(Thresholds::default()), Method::Auto);
        solver.router = Router::looking_first(1e6).into();
        let distances = model.distances();
        let mut solvable: Vec<_> = distances.keys().collect();
        solvable.sort();
        let answer = check_solvable(&solver, &model, &distances, solvable[dice.below(solvable.len())], true);
        found_by_the_look += usize::from(answer.solution().unwrap().method() == "subsets");
    }
    assert!(found_by_the_look > 50, "{found_by_the_look}");
}

#[test]
fn the_searches_without_a_table_prove_what_a_plain_search_finds() {
    let every_key = |dice: &mut Dice| {
        let keys = dice.below(1 << KEYS);
        Model::with(dice, keys, 500)
    };
    for (perimeter, nearby_bytes, method) in
        [(0, 0, Algorithm::AStar), (20, 0, Algorithm::AStar), (20, 1 << 20, Algorithm::Nearby)]
    {
        let thresholds = Thresholds { perimeter, nearby_bytes, free_bytes: 1 << 26, ..Thresholds::default() };
        let no_table = Budget { memory: 0, ..budget(thresholds) };
        assert!(rules_using(method, &check(models(600, Model::random, true), &no_table, true)) > 50);
        assert!(rules_using(method, &check(models(300, every_key, true), &no_table, true)) > 50);
    }
}

#[test]
fn solvability_is_known_without_solving() {
    let no_time = Budget { time: Duration::ZERO, ..Budget::default() };
    for is_ordered in [false, true] {
        for (model, mut dice) in models(200, Model::random, is_ordered) {
            let puzzle = Rule::from_toml(&model.toml).unwrap().compile().unwrap();
            let budget = if is_ordered { Budget::default() } else { no_time.clone() };
            let (solver, distances) = (Solver::with(&puzzle, budget, Method::Auto), model.distances());
            for states in (0..4).map(|_| dice.states(&model.sizes)) {
                let is_solvable = solver.is_solvable(&puzzle.position(&states).unwrap());
                if is_solvable != Err(SolveError::Forbidden) {
                    assert_eq!(is_solvable, Ok(distances.contains_key(&states)), "{}", model.toml);
                }
            }
        }
    }
}

#[test]
fn a_position_that_is_ruled_out_needs_no_table() {
    let toml =
        "[board]\nlayout = '########/########/########/########/########'\n[toggle]\npattern = 'plus'\nwhen = 'lit'";
    let puzzle = Rule::from_toml(toml).unwrap().compile().unwrap();
    let one_corner = puzzle.position(&Vec::from_iter((0..40).map(|cell| u8::from(cell == 0)))).unwrap();
    assert_eq!(Solver::new(&puzzle).is_solvable(&one_corner), Ok(false));
}

#[test]
fn lines_as_unknowns_agree_with_listed_effects() {
    let mut with_lines = 0;
    for seed in 0..600 {
        let mut dice = Dice::new(seed);
        let mut pick = |options: &[&'static str]| options[dice.below(options.len())];
        let toml = format!(
            "states = {}\ngoal = '{}'\nturn = '{}'\n[board]\nlayout = '{}'\nwrap = '{}'\n[toggle]\npattern = '{}'\noverlap = '{}'\n{}\n{}",
            pick(&["2", "2", "3", "4", "5"]),
            pick(&["off", "uniform"]),
            pick(&["forward", "both"]),
            pick(&["###/###/###", "####/####", "##.#/####/.###", "##/##"]),
            pick(&["none", "none", "horizontal", "torus"]),
            pick(&["row-and-column", "row-and-column", "bishop", "queen"]),
            pick(&["once", "add"]),
            pick(&["", "self = false", "locked = ['b1']", "offsets = [[0, 1], [1, 2]]"]),
            pick(&["", "[[move]]\ncells = ['a1', 'b2']\ncost = 2"]),
        );
        let rule = Rule::from_toml(&toml).unwrap();
        let puzzles = [rule.compile().unwrap(), rule.keeping_lines().compile().unwrap()];
        with_lines += usize::from(puzzles[1].wiring().additive().unwrap().matrix().has_lines());
        let moves = |puzzle: &crate::Puzzle| Vec::from_iter((0..puzzle.move_count()).map(|index| puzzle.steps(index)));
        assert_eq!(moves(&puzzles[0]), moves(&puzzles[1]), "{toml}");

        // A table lists the effects, and no board that keeps its lines is small enough for one.
        let no_table = budget(Thresholds { table_above_nanos: f64::INFINITY, ..Thresholds::default() });
        let solvers = puzzles.each_ref().map(|puzzle| Solver::with(puzzle, no_table.clone(), Method::Auto));
        let counts = solvers
            .each_ref()
            .map(|solver| solver.outline().map(|all| (all.solvable, all.quiet_patterns, all.nullity)));
        assert_eq!(counts[0], counts[1], "{toml}");
        let solvable = solvers[0].deal(crate::Pool::Solvable, 1, seed).map(|mut deal| deal.positions.remove(0));
        for position in solvable.into_iter().chain(solvers[0].deal(crate::Pool::Any, 2, seed).unwrap().positions) {
            let [listed, lined] = solvers.each_ref().map(|solver| solver.solve(&position).unwrap());
            assert_eq!(listed.lower_bound(), lined.lower_bound(), "{toml}");
            if let Some(solution) = lined.solution() {
                assert!(puzzles[0].solution(&position, &Vec::from_iter(solution.moves())).is_some(), "{toml}");
            }
            for invariant in
                if let Answer::Impossible(Proof::Invariants(invariants)) = &lined { &invariants[..] } else { &[] }
            {
                assert_ne!(invariant.sum(&position), invariant.sum(invariant.goal()), "{toml}");
                assert!((0..puzzles[0].move_count()).all(|index| {
                    puzzles[0].wiring().additive().unwrap().effect(MoveId::new(index)).dot(&invariant.weights) == 0
                }));
            }
        }
    }
    assert!(with_lines > 200, "{with_lines}");
}

#[test]
fn a_search_with_only_some_of_the_patterns_encloses_it_too() {
    let hurried = Budget { time: Duration::from_micros(5), ..budget(Thresholds { free_nanos: 0.0, ..eager() }) };
    assert!(check_order_free(&hurried, false).iter().filter(|record| record.has_unproven_answer).count() > 20);
}

/// Sizes with no common multiple up to 256, no end stop and nothing to avoid, and perhaps any of the other keys.
fn mixed(dice: &mut Dice) -> Model {
    let has_no_modulus = |model: &Model| (1..=256).all(|multiple| model.sizes.iter().any(|size| multiple % size != 0));
    let draw = || {
        let keys = dice.below(1 << KEYS) & dice.below(1 << KEYS) & !0b1010 | 1;
        Model::with(dice, keys, 500)
    };
    std::iter::repeat_with(draw).filter(|model| model.moves.len() < 200).find(has_no_modulus).unwrap()
}

#[test]
fn the_walk_over_prime_powers_agrees_with_a_plain_search() {
    let no_table = Thresholds { table_above_nanos: f64::INFINITY, ..Thresholds::default() };
    let long_enough_to_walk = Budget { time: Duration::from_millis(10), ..budget(no_table) };
    let records = check(models(80, mixed, false), &long_enough_to_walk, true);
    let walked = records.iter().filter(|record| record.methods.includes(Algorithm::Residues));
    assert!(walked.filter(|record| !record.has_unproven_answer).count() > 20);
    let never_walk = Thresholds { walk_up_to_nanos: -1.0, nearby_bytes: 0, ..no_table };
    let brief = Budget { time: Duration::from_millis(1), ..budget(never_walk) };
    assert!(rules_using(Algorithm::Residues, &check(models(80, mixed, false), &brief, false)) > 20);
}
