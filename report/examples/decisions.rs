//! Prints answers, deals, estimates and refusals for many puzzles, some of them with more than 2^32 positions.
//!
//! `.ci/check-wasm` runs this natively and as WebAssembly, and the two must print the same. Nothing here depends on
//! the clock.

use std::collections::HashSet;
use std::time::Duration;

use flipwise_engine::{Budget, Method, Pool, Puzzle, Rule, Size, Solver};
use flipwise_report::catalogue::{self, VARIANTS, Variant};
use flipwise_report::failure::Result;
use flipwise_report::request::{RuleRequest, SizeChoice};
use flipwise_report::session::DealRequest;
use flipwise_report::source::Source;
use flipwise_report::words;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    fn print(line: &str);
}

#[cfg(not(target_arch = "wasm32"))]
fn print(line: &str) {
    println!("{line}");
}

/// Boards on both sides of what 32 bits can number.
const LARGER_BOARDS: [(&str, usize, usize); 12] = [
    ("lights_out", 5, 7),
    ("lights_out", 9, 9),
    ("lights_out", 30, 30),
    ("lights_out", 70_000, 70_000),
    ("lights_out_2000", 8, 8),
    ("lights_out_torus", 6, 6),
    ("lights_out_torus", 6, 8),
    ("black_or_white", 7, 7),
    ("black_or_white", 9, 9),
    ("lights_out_torus_lit_only", 5, 7),
    ("lights_out_torus_lit_only", 7, 7),
    ("lights_out_torus_lit_only", 10, 10),
];

/// A random position of this puzzle is seldom proven, so its search would go on until the time is up.
const SELDOM_PROVEN: &str = "fifteen_puzzle";

fn solver(variant: &Variant, size: Option<Size>, time: Duration, method: Method) -> Result<Solver> {
    let request = RuleRequest { size: size.map(SizeChoice::Fixed), ..RuleRequest::default() };
    let mut budget = Budget::default();
    budget.time = time;
    budget.memory = 1 << 30;
    Ok(Solver::with(&Source::built_in(variant, &request)?.puzzle()?, budget, method))
}

/// A refusal states its estimate, so this shows the arithmetic of every method's offer.
fn count(variant: &Variant, size: Option<Size>, method: Method) -> Result<String> {
    let solver = solver(variant, size, Duration::from_millis(200), method)?;
    Ok(format!("{:?}", solver.analyze()?))
}

fn deal_and_solve(variant: &Variant, size: Option<Size>, pool: Pool) -> Result<String> {
    let solver = solver(variant, size, Duration::from_secs(600), Method::Auto)?;
    let puzzle = solver.puzzle();
    let position = DealRequest { pool, seed: 1 }.deal(&solver)?.position;
    // Beyond its table, an ordered rule is searched until the time is up.
    let is_far = variant.name == SELDOM_PROVEN && !matches!(pool, Pool::AtDistance(_));
    if is_far || (puzzle.is_ordered() && size.is_some()) {
        return Ok(puzzle.format_position(&position));
    }
    let answer = solver.solve(&position).map(|answer| match answer.solution() {
        Some(solution) => {
            format!("{}: {}", words::verdict(puzzle, &answer), words::move_names(puzzle, solution.moves()))
        }
        None => format!("{answer:?} {:?}", solver.single_changes(&position)),
    });
    let solutions = solver.shortest_solutions(&position, 0).map(|all| all.count);
    Ok(format!("{} {answer:?} {solutions:?}", puzzle.format_position(&position)))
}

fn report(variant: &Variant, size: Option<Size>) {
    let show = |task: String, outcome: Result<String>| {
        let outcome = outcome.unwrap_or_else(|failure| failure.message().into());
        print(&format!("{} {size:?} {task}: {outcome}", variant.name));
    };
    for method in [Method::Auto, Method::Depth, Method::Sweep, Method::Classes] {
        show(format!("{method:?}"), count(variant, size, method));
    }
    for pool in [Pool::Solvable, Pool::Any, Pool::AtDistance(3)] {
        show(format!("{pool:?}"), deal_and_solve(variant, size, pool));
    }
}

/// Work that the widest kernels do: the table of bits, the transform, and the search of rows and columns. A browser's
/// vectors have instructions of their own, and the tests compare those of every other width with a plain twin.
fn kernels() -> Result<()> {
    let solver_of = |toml: String| {
        let mut budget = Budget::default();
        budget.time = Duration::from_secs(600);
        Solver::with(
            &Rule::from_toml(&toml).and_then(|rule| rule.compile()).expect("it is valid"),
            budget,
            Method::Auto,
        )
    };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut by_bits = 0;
    for (states, rows, columns) in [(2, 4, 4), (2, 3, 5), (3, 2, 5), (5, 2, 3)].repeat(5) {
        let offsets = Vec::from_iter((0..3).map(|_| [random.random_range(-1..2), random.random_range(-2..3)]));
        let board = format!("states = {states}\n[board]\nrows = {rows}\ncolumns = {columns}");
        let solver = solver_of(format!("{board}\n[toggle]\noffsets = {offsets:?}\nwhen = 'lit'"));
        let analysis = solver.analyze()?;
        let counts = Vec::from_iter(analysis.distribution.iter().flatten().map(ToString::to_string));
        assert_eq!(counts, Vec::from_iter(plain_counts(solver.puzzle()).iter().map(ToString::to_string)));
        by_bits += usize::from(analysis.method() == "table-of-bits");
        print(&format!("{offsets:?} {analysis:?}"));
    }
    assert!(by_bits >= 6, "only {by_bits} were counted by bits");
    for (pattern, side, method) in [("plus", 39, "parts"), ("plus", 61, "parts"), ("row-and-column", 25, "switches")] {
        let solver = solver_of(format!("[board]\nrows = {side}\ncolumns = {side}\n[toggle]\npattern = '{pattern}'"));
        for position in solver.deal(Pool::Solvable, 3, 1)?.positions {
            let answer = solver.solve(&position)?;
            assert!(answer.solution().is_some_and(|solution| solution.method().contains(method)));
            print(&format!("{pattern} {side} {answer:?} {:?}", solver.shortest_solutions(&position, 0)?.count));
        }
    }
    Ok(())
}

/// The positions at each distance from all off, by taking presses back one position at a time.
fn plain_counts(puzzle: &Puzzle) -> Vec<usize> {
    let (states, effects) = (puzzle.states() as i64, (0..puzzle.move_count()).map(|index| puzzle.steps(index)));
    let effects: Vec<Vec<(usize, i64)>> = effects.collect();
    let mut newest = vec![vec![0; effects.len()]];
    let (mut seen, mut counts) = (HashSet::<Vec<i64>>::from_iter(newest.clone()), Vec::new());
    while !newest.is_empty() {
        counts.push(newest.len());
        let earlier = newest.iter().flat_map(|after| {
            effects.iter().enumerate().filter_map(move |(pressed, effect)| {
                let mut before = after.clone();
                effect.iter().for_each(|&(cell, step)| before[cell] = (before[cell] - step).rem_euclid(states));
                (before[pressed] != 0).then_some(before)
            })
        });
        newest = earlier.filter(|before| seen.insert(before.clone())).collect();
    }
    counts
}

fn main() {
    kernels().map_err(|failure| failure.message().to_owned()).expect("each has an answer");
    for variant in VARIANTS {
        report(variant, None);
    }
    for (name, rows, columns) in LARGER_BOARDS {
        report(catalogue::find(name).expect("it is a built-in"), Some(Size { rows, columns }));
    }
}
