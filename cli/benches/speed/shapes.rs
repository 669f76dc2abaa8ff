//! Single positions of every shape of puzzle, which each need a method of their own.

use std::fs;
use std::time::Duration;

use flipwise_engine::{Answer, Budget, Method, Pattern, Pool, Position, Puzzle, Rule, Solver, Toggle, When};

use crate::baselines::plain;
use crate::measure::{Run, against, best_of, expecting, row, timed};

const PROVEN: &str = "\"optimal\":true";

/// Numbers that are the same in every run: Knuth's linear congruential generator.
pub struct Numbers(pub u64);

impl Numbers {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

pub fn subsets() {
    const COUNT: usize = 100;
    let clock = Rule::from_toml(include_str!("../../../variants/rubiks_clock.toml")).and_then(|rule| rule.compile());
    let solver = Solver::new(&clock.expect("the rule is valid"));
    let positions = solver.deal(Pool::Solvable, COUNT, 1).expect("there are enough").positions;
    let all = || timed(|| positions.iter().for_each(|position| _ = proven_length(&solver, position)));
    let [plain, all] = best_of(2, [&plain, &all]);
    row("plain search", plain, "");
    against("Rubik's Clock, the mean of 100, in process", Run { seconds: all.seconds / COUNT as f64, ..all }, plain);

    let (slowest, name) = slowest_near_a_goal();
    against(&format!("the slowest within three presses: {name}"), slowest, plain);
}

fn proven_length(solver: &Solver, position: &Position) -> usize {
    match solver.solve(position) {
        Ok(Answer::Shortest(solution)) => solution.len(),
        other => panic!("{} is not proven: {other:?}", solver.puzzle().format_position(position)),
    }
}

/// Every pattern, square board and number of states, with one to three random presses, each on a new solver.
fn slowest_near_a_goal() -> (Run, String) {
    use Pattern::{Bishop, Diagonal, King, Knight, Plus, Queen, RowAndColumn};
    let (mut numbers, mut slowest) = (Numbers(1), (timed(|| ()), String::new()));
    for pattern in [Plus, Diagonal, King, Knight, RowAndColumn, Bishop, Queen] {
        for (side, states) in (2..=12).flat_map(|side| (2..=6).map(move |states| (side, states))) {
            let rule = Rule::grid(side, side).states(states).toggle(Toggle::new().pattern(pattern));
            let puzzle = rule.compile().expect("the rule is valid");
            let mut position = puzzle.parse_position("off").expect("that is the goal");
            for presses in 1..=3 {
                // A whole turn but one undoes a press.
                let index = numbers.below(puzzle.move_count());
                (1..states).for_each(|_| puzzle.press(&mut position, index).expect("the move exists"));
                let run = timed(|| assert!(proven_length(&Solver::new(&puzzle), &position) <= presses));
                if run.seconds > slowest.0.seconds {
                    slowest = (run, format!("{pattern:?} {side}x{side}, {states} states"));
                }
            }
        }
    }
    slowest
}

pub fn frontier() {
    const TREE_CELLS: usize = 100_000;
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let tree = folder.path().join("tree.toml");
    let mut numbers = Numbers(1);
    let cells: Vec<String> = (0..TREE_CELLS).map(|cell| format!("v{cell}")).collect();
    let edges: Vec<_> = (1..TREE_CELLS).map(|cell| [&cells[numbers.below(cell)], &cells[cell]]).collect();
    fs::write(&tree, format!("board.cells = {cells:?}\ntoggle.edges = {edges:?}\n")).expect("the folder is writable");

    let dealt =
        |name: &str| expecting(PROVEN, &format!("solve cli/benches/speed/{name}.toml --random --seed 1 --format json"));
    let tree = || expecting(PROVEN, &format!("solve {} on --format json", tree.display()));
    let [plain, two, strip, tree] = best_of(5, [&plain, &|| dealt("two_presses"), &|| dealt("long_strip"), &tree]);
    row("plain search", plain, "");
    against("10x10 with two kinds of press", two, plain);
    against("200x3 with three states and costs", strip, plain);
    against("a random tree of 100,000 cells, all lit", tree, plain);
}

/// The board and its answer are those of Project Euler's problem 331.
pub fn lines() {
    const SIDE: usize = 1000;
    let is_on_the_arc =
        |row: usize, column: usize| ((SIDE - 1).pow(2)..SIDE.pow(2)).contains(&(row.pow(2) + column.pow(2)));
    let text = |row: usize| {
        (0..SIDE).map(|column| if is_on_the_arc(row, column) { '1' } else { '0' }).chain(['\n']).collect::<String>()
    };
    let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    fs::write(&file, (0..SIDE).map(text).collect::<String>()).expect("the folder is writable");
    let command = format!("solve row-and-column --file {}", file.path().display());
    let [plain, arc] = best_of(3, [&plain, &|| expecting("Shortest solution: 395,253 moves", &command)]);
    row("plain search", plain, "");
    against("row and column 1000x1000, a quarter circle", arc, plain);
}

/// A ratio of lengths, not of times.
pub fn informed() {
    const COUNT: usize = 10;
    let mut budget = Budget::default();
    budget.time = Duration::from_secs(1);
    for side in 6..=10 {
        let plus = |when: When| {
            let rule = Rule::grid(side, side).toggle(Toggle::new().pattern(Pattern::Plus).when(when));
            rule.compile().expect("the rule is valid")
        };
        let (relaxed, lit_only) = (Solver::new(&plus(When::Always)), plus(When::Lit));
        let solver = Solver::with(&lit_only, budget.clone(), Method::Auto);
        let (mut worst, mut proven) = (0f64, 0);
        let run = timed(|| {
            for position in relaxed.deal(Pool::Solvable, COUNT, 1).expect("there are enough").positions {
                let answer = solver.solve(&position).expect("there is an answer");
                worst = worst.max(
                    legal_length(&lit_only, &position, &answer) as f64 / proven_length(&relaxed, &position) as f64,
                );
                proven += usize::from(matches!(answer, Answer::Shortest(_)));
            }
        });
        let remark = format!("{proven} proven, at most {worst:.2} times the length without conditions");
        row(&format!("10 of lit-only {side}x{side}, with 1 s for each"), run, &remark);
    }
}

fn legal_length(puzzle: &Puzzle, start: &Position, answer: &Answer) -> usize {
    let moves: Vec<usize> = answer.solution().expect("there is a solution").moves().collect();
    puzzle.solution(start, &moves).expect("every move is allowed, and they win").len()
}

pub fn structure() {
    let all_lit = |side: usize, length: &str, options: &str| {
        let command = format!("solve lights_out on --size {side}x{side}{options}");
        expecting(&format!("Shortest solution: {length} moves"), &command)
    };
    let dealt = |rule: &str| expecting(PROVEN, &format!("solve {rule} --random --seed 1 --format json"));
    let [plain, small, large, random, switches, more_switches] = best_of(
        3,
        [
            &plain,
            &|| all_lit(61, "1,629", " --threads 1"),
            &|| all_lit(79, "2,629", ""),
            &|| dealt("lights_out --size 61x61"),
            &|| dealt("row-and-column --size 31x31"),
            &|| dealt("row-and-column --size 41x41"),
        ],
    );
    row("plain search", plain, "");
    against("61x61 all lit, one thread", small, plain);
    against("79x79 all lit", large, plain);
    against("61x61, a random position", random, plain);
    against("row and column 31x31, a random position", switches, plain);
    against("row and column 41x41, a random position", more_switches, plain);
}
