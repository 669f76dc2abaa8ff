//! Twelve presses that are planted on random rules, which the solver should do no worse than.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use flipwise_engine::{Budget, Method, Monitor, Position, Puzzle, Rule, Solver};

use crate::measure::{row, timed};
use crate::shapes::Numbers;

/// A count of answers, not a time. Each search has a second, and is ended once it has done as well as what was planted.
pub fn planted() {
    const PRESSES: usize = 12;
    let mut numbers = Numbers(1);
    for (sides, count) in [(4..31, 500), (31..101, 100)] {
        let mut missed = 0;
        let run = timed(|| {
            for _ in 0..count {
                let puzzle = random_rule(sides.clone(), &mut numbers);
                let (mut position, mut cost) = (puzzle.parse_position("off").expect("that is a goal"), 0);
                for index in (0..PRESSES).map(|_| numbers.below(puzzle.move_count())) {
                    (1..puzzle.states()).for_each(|_| puzzle.press(&mut position, index).expect("the move exists"));
                    cost += puzzle.cost(index);
                }
                missed += usize::from(!is_solved_within(&puzzle, &position, cost));
            }
        });
        let name = format!("{count} rules with sides of {} to {}", sides.start, sides.end - 1);
        row(&name, run, &format!("{} answered with no more than was planted", count - missed));
    }
}

/// Any pattern and any number of states up to seven, mostly with a second kind of press.
fn random_rule(sides: Range<usize>, numbers: &mut Numbers) -> Puzzle {
    const PATTERNS: [&str; 7] = ["plus", "diagonal", "king", "knight", "row-and-column", "bishop", "queen"];
    let [rows, columns] = [(); 2].map(|()| sides.start + numbers.below(sides.len()));
    let (states, cost) = (2 + numbers.below(6), 1 + numbers.below(3));
    let mut pick = |options: &[&'static str]| options[numbers.below(options.len())];
    let second = match pick(&["none", "one cell", "one cell", "a pattern"]) {
        "none" => String::new(),
        "one cell" => format!("[[toggle]]\nname = 'one'\ncost = {cost}"),
        _ => format!("[[toggle]]\nname = 'other'\npattern = '{}'\ncost = {cost}", pick(&PATTERNS)),
    };
    let wrap = pick(&["none", "none", "horizontal", "torus"]);
    // A diagonal ray goes round and round a torus that is not square.
    let columns = if wrap == "torus" { rows } else { columns };
    let (goal, turn, pattern) = (pick(&["off", "uniform"]), pick(&["forward", "both", "any"]), pick(&PATTERNS));
    let board = format!("[board]\nrows = {rows}\ncolumns = {columns}\nwrap = '{wrap}'");
    let toml = format!(
        "states = {states}\ngoal = '{goal}'\nturn = '{turn}'\n{board}\n[[toggle]]\npattern = '{pattern}'\n{second}"
    );
    Rule::from_toml(&toml).and_then(|rule| rule.compile()).expect("the rule is valid")
}

fn is_solved_within(puzzle: &Puzzle, position: &Position, cost: usize) -> bool {
    static WANTED: AtomicUsize = AtomicUsize::new(0);
    WANTED.store(cost, Relaxed);
    let mut budget = Budget::default();
    budget.time = Duration::from_secs(1);
    budget.monitor = Monitor::reporting(|monitor| {
        if monitor.best().is_some_and(|(cost, _)| cost <= WANTED.load(Relaxed)) {
            monitor.hurry();
        }
    });
    let answer = Solver::with(puzzle, budget, Method::Auto).solve(position);
    answer.is_ok_and(|answer| answer.solution().is_some_and(|solution| solution.cost() <= cost))
}
