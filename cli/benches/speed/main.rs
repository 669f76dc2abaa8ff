//! Every speed figure of `docs/performance.md`, each beside its baseline in the same run.
//!
//! `cargo bench` runs all sections but the longest, and `cargo bench -- batch sweep` only those named. Times are of
//! the whole process unless a line says otherwise, and are the best of several interleaved runs.

mod baselines;
mod counts;
mod measure;
mod moving;
mod packages;
mod planted;
mod shapes;

use std::fs;
use std::hint::black_box;

use flipwise_engine::{Pattern, Pool, Puzzle, Rule, Solver, Toggle};

use baselines::{CLASSIC_POSITIONS, plain};
use measure::{Run, against, best_of, flipwise, row, timed};

/// These run only when they are named: one takes minutes, and the other needs the packages to be installed.
const ON_REQUEST: [&str; 2] = ["longest", "packages"];

const SECTIONS: [(&str, fn()); 24] = [
    ("small", small),
    ("word", word),
    ("sweep", sweep),
    ("orbits", counts::orbits),
    ("longest", counts::longest),
    ("graphs", counts::graphs),
    ("ordered", ordered),
    ("dials", dials),
    ("pack", pack),
    ("walk", walk),
    ("structure", shapes::structure),
    ("planted", planted::planted),
    ("frontier", shapes::frontier),
    ("subsets", shapes::subsets),
    ("lines", shapes::lines),
    ("informed", shapes::informed),
    ("arrangements", moving::arrangements),
    ("steered", moving::steered),
    ("large", large),
    ("catalogue", catalogue),
    ("batch", batch),
    ("read", read),
    ("generate", generate),
    ("packages", packages::packages),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in SECTIONS
        .iter()
        .filter(|(name, _)| (wanted.is_empty() && !ON_REQUEST.contains(name)) || wanted.iter().any(|word| word == name))
    {
        println!("\n{name}");
        section();
    }
}

fn classic() -> Puzzle {
    Rule::grid(5, 5).toggle(Toggle::new().pattern(Pattern::Plus)).compile().expect("the rule is valid")
}

/// How many times the plain search's positions a second.
fn rate(positions_log2: i32, run: Run, plain: Run) -> String {
    format!(
        "{:.0} times the plain search's rate",
        2f64.powi(positions_log2) / run.seconds / (CLASSIC_POSITIONS as f64 / plain.seconds)
    )
}

fn small() {
    for command in [
        "solve black_or_white --random --seed 1 --steps",
        "solve mini_lights_out 000/111/111",
        "analyze black_or_white",
        "analyze lights_out",
    ] {
        row(command, best_of(20, [&|| flipwise(command)])[0], "");
    }
}

/// The general engine must cost the two-state word nothing.
fn word() {
    const COUNT: usize = 200_000;
    let puzzle = classic();
    let solver = Solver::new(&puzzle);
    let positions = solver.deal(Pool::Solvable, COUNT, 1).expect("there are enough").positions;
    let solve = || timed(|| positions.iter().for_each(|position| drop(black_box(solver.solve(position)))));
    let [plain, by_depth, solve] =
        best_of(3, [&plain, &|| flipwise("analyze lights_out --method depth --threads 1"), &solve]);
    row("plain search of classic 5x5, in process", plain, "");
    against("the same by depth, one thread", by_depth, plain);
    row("200,000 solves, in process, one thread", solve, &format!("{:.0} ns each", solve.seconds * 1e9 / COUNT as f64));
}

fn sweep() {
    let torus = || flipwise("analyze lights_out_torus --size 6x6 --method sweep --threads 1");
    let [plain, torus] = best_of(10, [&plain, &torus]);
    row("plain search", plain, "");
    row("6x6 torus, 2^28 positions, one thread", torus, &rate(28, torus, plain));
    let on = |threads: usize| flipwise(&format!("analyze lights_out_2000 --method sweep --threads {threads}"));
    let [one, two] = best_of(3, [&|| on(1), &|| on(2)]);
    row("Lights Out 2000, one thread", one, "");
    row("Lights Out 2000, two threads", two, &format!("{:.2} times one thread", one.seconds / two.seconds));
}

fn ordered() {
    let lit_only = |options: &str| flipwise(&format!("analyze cli/benches/speed/lit_only.toml {options}"));
    let [plain, small, large] = best_of(3, [&plain, &|| lit_only("--threads 1"), &|| lit_only("--size 5x6")]);
    row("plain search", plain, "");
    against("lit-only 5x5, one thread", small, plain);
    against("lit-only 5x6", large, plain);
}

fn pack() {
    let deal = "generate lights_out --moves 3..15 --count 1000 --distinct --seed 1 --array";
    let [plain, pack] = best_of(5, [&plain, &|| measure::expecting("Level 1000", deal)]);
    row("plain search", plain, "");
    row(
        "1,000 distinct levels of 3 to 15 moves",
        pack,
        &format!("{:.3} of the plain search", pack.seconds / plain.seconds),
    );
}

/// Turning both ways must not leave the fast paths.
fn dials() {
    const LOCK: &str = "cli/benches/speed/lock.toml";
    let puzzle = Rule::from_toml(include_str!("lock.toml")).and_then(|rule| rule.compile()).expect("the rule is valid");
    let hardest = puzzle.format_position(&Solver::new(&puzzle).analyze().expect("the table fits").hardest[0]);
    let solve = |option: &str| measure::expecting("Shortest solution", &format!("solve {LOCK} {hardest}{option}"));
    let [plain, lock, grouped] = best_of(5, [&plain, &|| solve(""), &|| solve(" --grouped")]);
    row("plain search", plain, "");
    for (name, run) in [("7 sliders with 7 stops, a hardest position", lock), ("the same, in the fewest runs", grouped)]
    {
        row(name, run, &format!("{:.3} of the plain search", run.seconds / plain.seconds));
    }
    let count = |turn: &str| measure::expecting("Distance", &format!("analyze lights_out_2000 --turn {turn}"));
    let [forward, both] = best_of(5, [&|| count("forward"), &|| count("both")]);
    row("Lights Out 2000, counted", forward, "");
    row("the same, turning both ways", both, &format!("{:.2} times as long", both.seconds / forward.seconds));
}

fn walk() {
    const SLICE_LOG2: u32 = 26;
    let walk = baselines::GrayWalk::all_lit(39);
    let scale = f64::from(1 << (walk.patterns() - SLICE_LOG2));
    let slice = || timed(|| _ = black_box(walk.shortest_among_first(1 << SLICE_LOG2)));
    let proof = || measure::expecting("Shortest solution: 561 moves", "solve lights_out on --size 39x39");
    let [slice, proof] = best_of(3, [&slice, &proof]);
    let whole = Run { seconds: slice.seconds * scale, ..slice };
    row(&format!("Gray-code walk of 39x39, scaled from 1/{scale}"), whole, "");
    row("39x39 all lit, proven", proof, &format!("{:.0} times faster", whole.seconds / proof.seconds));
}

fn large() {
    for side in [100, 200, 300, 500, 700, 1000] {
        let command = format!("solve lights_out on --size {side}x{side}");
        row(
            &format!("{side}x{side} all lit, proven"),
            best_of(3, [&|| measure::expecting("Shortest solution", &command)])[0],
            "",
        );
    }
}

fn catalogue() {
    row("Lights Out Cube, 2^48 positions", flipwise("analyze lights_out_cube"), "");
    let variants = fs::read_dir(measure::ROOT.to_owned() + "/variants").expect("the folder is there").count();
    let bounded = 3;
    let tally = format!("{variants} puzzles: {} exact, {bounded} bounded", variants - bounded);
    row("analyze variants", measure::expecting(&tally, "analyze variants"), "");
}

fn batch() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let path = |name: &str| folder.path().join(name).display().to_string();
    flipwise(&format!("generate lights_out --count 1000000 --seed 1 --output {}", path("1.txt")));
    let mut tenfold = fs::File::create(path("10.txt")).expect("the folder is writable");
    for _ in 0..10 {
        std::io::copy(&mut fs::File::open(path("1.txt")).expect("it was written"), &mut tenfold)
            .expect("there is room");
    }
    let solve = |input: &str| {
        flipwise(&format!("solve lights_out --batch --file {} --output {}", path(input), path("answers.csv")))
    };
    let [plain, million] = best_of(5, [&plain, &|| solve("1.txt")]);
    row("plain search", plain, "");
    row(
        "1,000,000 positions, file to CSV",
        million,
        &format!("{:.2} of the plain search", million.seconds / plain.seconds),
    );
    row("10,000,000 positions", solve("10.txt"), "");
}

/// Reading must not cost much more than solving, and a pack must cost in proportion to its size.
fn read() {
    const COUNT: usize = 200_000;
    let puzzle = classic();
    let positions = Solver::new(&puzzle).deal(Pool::Solvable, COUNT, 1).expect("there are enough").positions;
    let texts: Vec<String> = positions.iter().map(|position| puzzle.format_position(position)).collect();
    let parse = || timed(|| texts.iter().for_each(|text| drop(black_box(puzzle.parse_position(text)))));
    let [parse] = best_of(5, [&parse]);
    row("200,000 positions read, in process", parse, &format!("{:.0} ns each", parse.seconds * 1e9 / COUNT as f64));

    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let solving_pack = |count: usize| {
        let level = |(number, text): (usize, &String)| {
            let rows: Vec<&str> = text.split('/').collect();
            serde_json::json!({ "name": format!("level {number}"), "board": rows })
        };
        let levels: Vec<_> = texts.iter().take(count).enumerate().map(level).collect();
        let path = folder.path().join(format!("{count}.json"));
        fs::write(&path, format!("{:#}", serde_json::json!({ "levels": levels }))).expect("the folder is writable");
        format!("solve lights_out --batch --file {0} --output {0}.csv", path.display())
    };
    let (tenth, whole) = (solving_pack(10_000), solving_pack(100_000));
    let [tenth, whole] = best_of(5, [&|| flipwise(&tenth), &|| flipwise(&whole)]);
    row("indented JSON pack of 10,000 levels, to CSV", tenth, "");
    row("the same, of 100,000", whole, &format!("{:.1} times as long", whole.seconds / tenth.seconds));
}

fn generate() {
    let [plain, levels] = best_of(3, [&plain, &|| flipwise("generate lights_out --moves 15 --count 1000 --seed 1")]);
    row("plain search", plain, "");
    row("1,000 levels at 15 moves", levels, &format!("{:.3} of the plain search", levels.seconds / plain.seconds));
}
