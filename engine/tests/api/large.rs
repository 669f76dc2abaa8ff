//! Boards beyond one word, and the limits.

use std::time::Duration;

use flipwise_engine::{
    Answer, Budget, Method, Move, Pattern, Position, Proof, Puzzle, Rule, SolveError, Solver, Toggle, When, Wrap,
};

use crate::model::Dice;
use crate::plus;

fn assert_wins(puzzle: &Puzzle, position: &Position, answer: &Answer) {
    let mut position = position.clone();
    answer.solution().unwrap().moves().for_each(|index| puzzle.press(&mut position, index).unwrap());
    assert!(puzzle.is_won(&position));
}

#[test]
fn independent_quiet_patterns_are_oeis_a159257() {
    let first = [0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0];
    for (side, nullity) in (1..).zip(first).chain([(30, 20), (39, 32), (79, 64)]) {
        assert_eq!(Solver::new(&plus(side, side).compile().unwrap()).outline().unwrap().nullity, Some(nullity));
    }
}

#[test]
fn fewest_presses_from_all_lit_are_oeis_a075464() {
    let first = [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224];
    let mut patient = Budget::default();
    patient.time = Duration::MAX;
    // The sequence ends at 78. The figure for 119 is from a separate program, and the last from M4RI's dense elimination.
    let larger = [(30, 376), (39, 561), (61, 1629), (65, 1867), (119, 6409), (200, 20_424)];
    for (side, presses) in (1..).zip(first).chain(larger) {
        let puzzle = plus(side, side).compile().unwrap();
        let lit = puzzle.parse_position("on").unwrap();
        let answer = Solver::with(&puzzle, patient.clone(), Method::Auto).solve(&lit).unwrap();
        assert!(matches!(&answer, Answer::Shortest(solution) if solution.len() == presses), "{side}");
        assert_wins(&puzzle, &lit, &answer);
    }
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_it_proved() {
    let mut budget = Budget::default();
    budget.time = Duration::from_millis(1);
    let puzzle = plus(79, 79).compile().unwrap();
    let lit = puzzle.parse_position("on").unwrap();
    let answer = Solver::with(&puzzle, budget, Method::Auto).solve(&lit).unwrap();
    assert!(
        matches!(&answer, Answer::BestFound { solution, lower_bound } if (79 * 79 / 5..solution.len()).contains(lower_bound))
    );
    assert_wins(&puzzle, &lit, &answer);
}

#[test]
fn quiet_patterns_that_do_not_fit_in_memory_leave_bounds() {
    let mut budget = Budget::default();
    (budget.time, budget.memory) = (Duration::from_millis(10), 8 << 20);
    let puzzle = Rule::grid(242, 242).toggle(Toggle::new().pattern(Pattern::King)).compile().unwrap();
    let (solver, lit) = (Solver::with(&puzzle, budget, Method::Auto), puzzle.parse_position("on").unwrap());
    // One press for each 3x3 tile is enough.
    let answer = solver.solve(&lit).unwrap();
    assert!(answer.lower_bound().unwrap() <= 81 * 81);
    assert_wins(&puzzle, &lit, &answer);
    let analysis = solver.analyze().unwrap();
    assert!(!analysis.is_exact && analysis.gods_number_bounds.is_some_and(|[low, high]| low >= 80 * 80 && high > low));
}

#[test]
fn large_boards_of_every_kind_solve_and_prove() {
    let mut dice = Dice::new(1);
    let mut budget = Budget::default();
    budget.time = Duration::from_millis(100);
    let kinds = [
        (2, Pattern::Knight, 12, 90),
        (2, Pattern::King, 32, 32),
        (3, Pattern::Plus, 17, 17),
        (4, Pattern::Plus, 19, 19),
        (12, Pattern::Diagonal, 15, 11),
        (2, Pattern::RowAndColumn, 21, 21),
    ];
    let mut proofs = 0;
    for ((states, pattern, rows, columns), wrap) in
        kinds.into_iter().flat_map(|kind| [(kind, Wrap::None), (kind, Wrap::Torus)])
    {
        let puzzle = Rule::grid(rows, columns)
            .states(states)
            .wrap(wrap)
            .toggle(Toggle::new().pattern(pattern))
            .compile()
            .unwrap();
        let solver = Solver::with(&puzzle, budget.clone(), Method::Auto);
        let mut position = puzzle.position(&dice.states(&vec![states; rows * columns])).unwrap();
        if let Answer::Impossible(Proof::Invariants(invariants)) = solver.solve(&position).unwrap() {
            let weights: Vec<u8> = invariants[0].weights().collect();
            let change = |index| {
                puzzle
                    .steps(index)
                    .into_iter()
                    .map(|(cell, step)| weights[cell] as usize * step as usize)
                    .sum::<usize>()
            };
            assert!((0..puzzle.move_count()).all(|index| change(index) % states == 0));
            assert_ne!(invariants[0].sum(&position), 0);
            position = solver.closest(&position).unwrap().unwrap().position;
            proofs += 1;
        }
        assert_wins(&puzzle, &position, &solver.solve(&position).unwrap());
    }
    assert!(proofs >= 6);
}

#[test]
fn the_closest_position_undoes_a_few_slips() {
    // Too many positions are solvable to compare with each, so this goes through the invariants.
    let puzzle = Rule::grid(7, 7).toggle(Toggle::new().pattern(Pattern::RowAndColumn)).compile().unwrap();
    let solver = Solver::new(&puzzle);
    for slips in 1..=3 {
        let states: Vec<u8> = (0..49).map(|cell| u8::from(cell % 8 == 0 && cell / 8 < slips)).collect();
        let closest = solver.closest(&puzzle.position(&states).unwrap()).unwrap().unwrap();
        assert_eq!((closest.cells.len(), closest.is_fewest), (slips, true));
    }
}

#[test]
fn repeated_moves_are_counted_but_cost_nothing() {
    let rule = (0..100).fold(Rule::cells(["a", "b"]), |rule, at| rule.with_move(Move::new([["a", "b"][at % 2]])));
    let puzzle = rule.compile().unwrap();
    let all = Solver::new(&puzzle).shortest_solutions(&puzzle.parse_position("on").unwrap(), 2).unwrap();
    assert_eq!(all.count, 2500.into());
    assert!(all.first.iter().map(|each| Vec::from_iter(each.moves())).eq([[0, 1], [0, 3]]));
}

/// Its presses reach so far that chasing leaves many unknowns.
fn tangled(side: usize) -> Rule {
    let offsets = [[37, 11], [5, 61], [23, -47], [59, 53]].into_iter().flat_map(|[x, y]| [[x, y], [-x, -y]]);
    Rule::grid(side, side).wrap(Wrap::Torus).toggle(Toggle::new().offsets(offsets))
}

#[test]
fn the_quarter_circles_of_project_euler_331() {
    for (side, presses) in [(10usize, 29), (1000, 395_253)] {
        let puzzle = Rule::grid(side, side).toggle(Toggle::new().pattern(Pattern::RowAndColumn)).compile().unwrap();
        let is_on_the_arc =
            |cell: usize| ((side - 1).pow(2)..side.pow(2)).contains(&((cell / side).pow(2) + (cell % side).pow(2)));
        let arc = puzzle.position(&Vec::from_iter((0..side * side).map(|cell| u8::from(is_on_the_arc(cell))))).unwrap();
        let answer = Solver::new(&puzzle).solve(&arc).unwrap();
        assert!(matches!(answer, Answer::Shortest(solution) if solution.len() == presses), "{side}");
    }
}

#[test]
fn two_slips_are_found_on_boards_with_many_invariants() {
    for side in [39, 79] {
        let puzzle = plus(side, side).compile().unwrap();
        let mut position = puzzle.parse_position("off").unwrap();
        [3, 700, 1400].into_iter().for_each(|index| puzzle.press(&mut position, index).unwrap());
        let mut states: Vec<u8> = position.iter().collect();
        [side + 2, 20 * side + 8].into_iter().for_each(|cell| states[cell] ^= 1);
        let mut budget = Budget::default();
        budget.time = Duration::from_millis(500);
        let closest = Solver::with(&puzzle, budget, Method::Auto).closest(&puzzle.position(&states).unwrap());
        let closest = closest.unwrap().unwrap();
        assert_eq!((closest.cells.len(), closest.is_fewest), (2, true), "{side}");
    }
}

#[test]
fn an_ordered_rule_beyond_its_table_is_still_solved() {
    let puzzle = Rule::grid(8, 8).toggle(Toggle::new().pattern(Pattern::Plus).when(When::Lit)).compile().unwrap();
    let solver = Solver::new(&puzzle);
    let won = solver.solve_grouped(&puzzle.parse_position("off").unwrap()).unwrap();
    assert!(matches!(won, Answer::Shortest(solution) if solution.is_empty()));
    let lit = puzzle.parse_position("on").unwrap();
    let answer = solver.solve(&lit).unwrap();
    // Without its conditions, the rule needs 40 presses.
    assert!(answer.lower_bound().unwrap() >= 40 && answer.solution().unwrap().len() <= 60);
    assert_wins(&puzzle, &lit, &answer);
}

#[test]
fn work_past_a_limit_is_refused_with_its_name() {
    let refusal = |rule: Rule| rule.compile().unwrap_err().to_string();
    assert!(refusal(plus(1025, 1024)).starts_with("too many cells"));
    assert!(refusal(plus(usize::MAX, usize::MAX)).starts_with("too many cells"));
    assert!(refusal(plus(600, 600).states(3)).starts_with("too many cells with more than two states"));
    let wide = Toggle::new().offsets((0..49).map(|at| [at / 7, at % 7]));
    assert!(refusal(Rule::grid(1000, 1000).toggle(wide)).contains("the moves' effects"));
    let unknowns = Solver::new(&tangled(200).states(3).compile().unwrap()).prepare().unwrap_err();
    assert!(unknowns.to_string().starts_with("too many unknowns left after chasing"), "{unknowns}");

    let lit_only = Rule::grid(6, 6).toggle(Toggle::new().pattern(Pattern::Plus).when(When::Lit)).compile().unwrap();
    // Two bits for each of its 2^36 positions are 16 GiB.
    let refusal = Solver::new(&lit_only).analyze().unwrap_err();
    assert!(matches!(refusal, SolveError::Memory { .. }) && refusal.to_string().contains("16.2 GiB"), "{refusal}");
}

#[test]
fn cancelled_work_can_be_begun_again() {
    let budget = Budget::default();
    let solver = Solver::with(&plus(4, 4).compile().unwrap(), budget.clone(), Method::Auto);
    budget.monitor.cancel();
    assert_eq!(solver.analyze(), Err(SolveError::Cancelled));
    budget.monitor.resume();
    assert_eq!(solver.analyze().unwrap().gods_number(), Some(7));
}

#[test]
fn preparation_counts_against_the_memory() {
    let solver = |rule: Rule, memory: u64| {
        let mut budget = Budget::default();
        budget.memory = memory;
        Solver::with(&rule.compile().unwrap(), budget, Method::Auto)
    };
    assert!(matches!(solver(plus(400, 400), 1 << 20).prepare(), Err(SolveError::Memory { .. })));
    assert_eq!(solver(plus(400, 400), 1 << 26).prepare(), Ok(()));
    assert!(matches!(solver(tangled(140), 1 << 20).outline(), Err(SolveError::Memory { .. })));
    // There is room here for the elimination, but not for the quiet patterns.
    let patterns = solver(plus(239, 239), 6 << 20).analyze().unwrap().shortfall;
    assert!(matches!(patterns, Some(SolveError::Memory { .. })), "{patterns:?}");
}

#[test]
fn many_goals_leave_a_bound_that_a_position_attains() {
    let mut dice = Dice::new(2);
    let goal = |_| dice.states(&[2; 900]).iter().map(u8::to_string).collect::<String>();
    let solver = Solver::new(&plus(30, 30).goals(Vec::from_iter((0..200).map(goal))).compile().unwrap());
    let outline = solver.outline().unwrap();
    let [low, high] = outline.gods_number_bounds.unwrap();
    let distance = solver.solve(&outline.hardest[0]).unwrap().lower_bound();
    assert!(distance == Some(low) && 50 < low && low < high, "{low} {high} {distance:?}");
}

#[test]
fn a_move_that_does_not_exist_is_an_error() {
    let puzzle = plus(2, 2).compile().unwrap();
    let mut position = puzzle.parse_position("on").unwrap();
    for index in [4, usize::MAX] {
        assert!(puzzle.press(&mut position, index).is_err() && !puzzle.allows(&position, index));
        assert!(flipwise_engine::Game::new(&puzzle, position.clone()).press(index).is_err());
    }
}

/// The table of a walk over 5×5 tiles fits this budget, and takes seconds and a gigabyte.
#[test]
fn a_position_near_its_goal_does_not_wait_for_a_slow_table() {
    let toml = "[board]\nrows = 5\ncolumns = 5\n[toggle]\n[walker]";
    let puzzle = Rule::from_toml(toml).unwrap().compile().unwrap();
    let mut budget = Budget::default();
    (budget.time, budget.memory) = (Duration::from_secs(600), 4 << 30);
    let position = puzzle.parse_position("00000/00000/00011/00001/00001 walker=c3").unwrap();
    let answer = Solver::with(&puzzle, budget, Method::Auto).solve(&position).unwrap();
    assert!(
        matches!(&answer, Answer::Shortest(solution) if solution.len() == 4 && !solution.method().contains("table"))
    );
}
