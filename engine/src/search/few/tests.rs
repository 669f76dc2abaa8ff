//! Each search alone and both together, on planted presses. The work is counted, so none of this depends on the clock.

use super::*;
use crate::budget::Budget;
use crate::random::Random;
use crate::testing::random_system;

fn system_of(states: u32, side: usize, toggles: &str, keeps_lines: bool) -> System {
    let toml = format!("states = {states}\ngoal = 'uniform'\n[board]\nrows = {side}\ncolumns = {side}\n{toggles}");
    let rule = crate::Rule::from_toml(&toml).unwrap();
    let puzzle = if keeps_lines { rule.keeping_lines() } else { rule }.compile().unwrap();
    puzzle.wiring().additive().unwrap().system()
}

/// A position from which so many random presses lead to a goal, and what they cost.
fn planted(system: &System, presses: usize, random: &mut Random) -> (Vector, usize) {
    let mut amounts = system.no_presses();
    (0..presses).for_each(|_| amounts.add_at(random.below(system.moves()), 1));
    (system.before(&system.goals[random.below(system.goals.len())], &amounts), system.costs.of(&amounts))
}

/// The cost of what it finds below the ceiling, which is checked to be a solution.
fn cost_found(system: &System, from: &Vector, ceiling: usize, nanos: f64) -> Option<usize> {
    let budget = Budget { time: std::time::Duration::from_secs(600), ..Budget::default() };
    // Hurrying ends the search with its first solution.
    let allowance = Allowance { ceiling, nanos, report: &|_, _| budget.monitor.hurry(), ..Allowance::ample(&budget) };
    let found = search(system, from, allowance)?;
    assert!(system.goals.iter().any(|goal| system.before(goal, &found.solution) == *from));
    assert!(found.cost == system.costs.of(&found.solution) && found.lower_bound <= found.cost);
    Some(found.cost)
}

#[test]
fn twelve_planted_presses_are_found_for_every_pattern() {
    let mut random = Random::new(61);
    for pattern in ["plus", "diagonal", "king", "knight", "row-and-column", "bishop", "queen"] {
        for (states, second) in
            [(2, "name = 'one'"), (3, ""), (4, "name = 'x'\npattern = 'diagonal'"), (6, "name = 'one'\ncost = 3")]
        {
            let second = if second.is_empty() { String::new() } else { format!("[[toggle]]\n{second}") };
            let system =
                system_of(states, 12 + random.below(7), &format!("[[toggle]]\npattern = '{pattern}'\n{second}"), false);
            let (from, cost) = planted(&system, 12, &mut random);
            assert!(cost_found(&system, &from, cost + 1, 2e9).is_some(), "{pattern} {states}");
        }
    }
}

#[test]
fn presses_that_lie_close_together_on_long_rays_are_found() {
    const SIDE: usize = 41;
    let (system, mut random) = (system_of(3, SIDE, "[toggle]\npattern = 'queen'", false), Random::new(65));
    for _ in 0..12 {
        let mut amounts = system.no_presses();
        (0..12).for_each(|_| amounts.add_at((17 + random.below(6)) * SIDE + 17 + random.below(6), 1));
        let from = system.before(&system.goals[0], &amounts);
        assert!(cost_found(&system, &from, system.costs.of(&amounts) + 1, 2e9).is_some());
    }
}

#[test]
fn presses_are_found_where_rays_are_kept_as_lines_and_the_board_is_too_large_to_eliminate() {
    let mut random = Random::new(62);
    for (states, pattern) in [(2, "row-and-column"), (3, "queen"), (5, "bishop"), (3, "knight")] {
        let system =
            system_of(states, 100, &format!("[[toggle]]\npattern = '{pattern}'\n[[toggle]]\nname = 'one'"), true);
        let (from, cost) = planted(&system, 8, &mut random);
        assert!(cost_found(&system, &from, cost + 1, 2e9).is_some(), "{pattern}");
    }
}

#[test]
fn whatever_is_found_on_random_rules_is_a_solution_and_its_bound_is_true() {
    let (mut random, budget, mut found) = (Random::new(63), Budget::default(), 0);
    for modulus in [2, 3, 4, 6, 9, 35, 256].repeat(20) {
        let system = random_system(&mut random, modulus, 12, 20);
        let (from, cost) = planted(&system, 1 + random.below(5), &mut random);
        let allowance = Allowance { nanos: FIRST_ROUND, ..Allowance::ample(&budget) };
        assert!(search(&system, &from, allowance).is_none_or(|found| found.lower_bound <= cost));
        found += usize::from(cost_found(&system, &from, cost + 1, FIRST_ROUND).is_some());
        cost_found(&system, &random.vector(modulus, system.cells), usize::MAX, FIRST_ROUND);
    }
    assert!(found > 90, "{found}");
}

#[test]
fn the_bases_alone_find_what_the_beam_does_not() {
    let (system, budget) = (system_of(3, 16, "[toggle]\npattern = 'queen'", false), Budget::default());
    let (mut random, mut missed_by_the_beam) = (Random::new(64), 0);
    for _ in 0..4 {
        let presses = Vector::from_fn(3, system.moves(), |_| u32::from(random.below(24) == 0));
        let (target, ceiling) = (Target { system: &system, lack: system.effect_of(&presses) }, presses.weight() + 1);
        missed_by_the_beam += usize::from(Beam::new(&target).search(10, ceiling, None).is_none());
        let mut bases = Bases::new(&target, (0..system.moves()).collect(), 0);
        assert!((0..1000).any(|_| bases.search(FIRST_ROUND, ceiling, budget.deadline()).is_some()));
    }
    assert!(missed_by_the_beam > 0);
}
