//! The rules that strain the limits. To add one, add a line to [`SHAPES`].

use std::fmt::Write;

/// A name, the extension of its file, and the file's text at the usual size (1) or at ten times that (10).
pub type Shape = (&'static str, &'static str, fn(usize) -> String);

pub const SHAPES: [Shape; 29] = [
    ("thin", "toml", |scale| grid([2, 10_000 * scale], "plus", "", "")),
    ("thin-torus", "toml", |scale| grid([2, 10_000 * scale], "plus", "", "wrap = 'torus'")),
    // These sides have many quiet patterns.
    ("wide", "toml", |scale| grid([if scale == 1 { 119 } else { 383 }; 2], "plus", "", "")),
    ("parts", "toml", |scale| grid([if scale == 1 { 95 } else { 123 }; 2], "plus", "", "")),
    ("parts-of-three", "toml", |scale| grid([if scale == 1 { 53 } else { 161 }; 2], "plus", "states = 3", "")),
    ("two-kinds", "toml", |scale| {
        grid([square(20, scale); 2], "queen", "states = 3", "").replace("[toggle]", "[[toggle]]")
            + "[[toggle]]\nname = 'one'"
    }),
    ("torus", "toml", |scale| grid([square(30, scale); 2], "plus", "", "wrap = 'torus'")),
    ("six-states", "toml", |scale| grid([square(17, scale); 2], "king", "states = 6", "")),
    ("lines", "toml", |scale| grid([square(31, scale) | 1; 2], "row-and-column", "", "")),
    ("lit-only", "toml", |scale| grid([square(10, scale); 2], "plus", "", "") + "when = 'lit'"),
    ("many-goals", "toml", |scale| grid([59; 2], "plus", &positions("goal", 100 * scale, 59), "")),
    ("free-goals", "toml", |scale| grid([14; 2], "plus", &with_free_cells(&positions("goal", 100 * scale, 14)), "")),
    ("avoid", "toml", |scale| grid([10; 2], "plus", &positions("avoid", 409 * scale, 10), "")),
    ("sliding", "toml", |scale| tiles(square(4, scale), "needs = '?a 0'\nleaves = '0 ?a'\ndirections = 'all'")),
    ("shifting", "toml", |scale| {
        tiles(square(4, scale), "each = 'row'\nshift = true\n[[toggle]]\neach = 'column'\nshift = true")
    }),
    ("turning", "toml", |scale| {
        grid([square(20, scale); 2], "plus", "states = 3", "") + "cycle = [[0, 0], [0, 1], [1, 1]]"
    }),
    ("forgetting", "toml", |scale| grid([square(8, scale); 2], "queen", "states = 3", "") + "becomes = [1, 0, 0]"),
    ("cases", "toml", |scale| {
        let board = format!("states = 4\n[board]\nrows = {0}\ncolumns = {0}\n", square(8, scale));
        board + "[toggle]\nneeds = '?a ?a ?b ?b'\nleaves = '0 ?b ?a 0'\ndirections = 'all'"
    }),
    ("many-rows", "toml", |scale| {
        let (board, goal) = (format!("[board]\nrows = {}\ncolumns = 64\n", 400 * scale), "10".repeat(32) + "/");
        format!(
            "goal = '{}'\n{board}[toggle]\neach = 'row'\nshift = true",
            goal.repeat(400 * scale).trim_end_matches('/')
        )
    }),
    ("many-uses", "toml", |scale| {
        grid([square(10, scale); 2], "row-and-column", "", "") + "name = 'cross'\nuses = 255"
    }),
    ("together", "toml", |scale| grid([1, 33 + 4 * scale], "plus", "", "") + "together = 3"),
    ("walker", "toml", |scale| grid([square(5, scale); 2], "plus", "", "") + "[walker]"),
    ("pieces", "toml", |scale| {
        let stencil = |number: usize| format!("@#{:b}", 4 + number % 4).replace('1', "#").replace('0', ".") + "/##.#.";
        let piece = |number| {
            format!(
                "[[toggle]]\nname = 'p{number}'\nstencil = '{}'\nuses = [{}, 1]\n",
                stencil(number),
                usize::from(number % 5 > 0)
            )
        };
        format!("states = 3\n[board]\nrows = 14\ncolumns = 14\n{}", String::from_iter((0..25 * scale).map(piece)))
    }),
    ("complete", "edges", |scale| edges(square(95, scale), |_, _| true)),
    ("dense", "edges", |scale| edges(square(300, scale), |a, b| scramble(a << 16 | b).is_multiple_of(2))),
    ("star", "edges", |scale| edges(100 * scale, |a, _| a == 0)),
    ("spider", "edges", |scale| edges(100 * scale + 1, |a, b| if b % 2 == 1 { a == 0 } else { a + 1 == b })),
    ("pairs", "edges", |scale| edges(100 * scale, |a, b| a / 2 == b / 2)),
    ("tree", "edges", |scale| {
        (1..10_000 * scale).map(|child| format!("{} {child}\n", scramble(child) % child)).collect()
    }),
];

/// The side of a square with `scale` times the area.
fn square(side: usize, scale: usize) -> usize {
    (side * side * scale).isqrt()
}

/// A number that looks random, and is the same in every run.
fn scramble(number: usize) -> usize {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33) as usize
}

fn grid([rows, columns]: [usize; 2], pattern: &str, rule_keys: &str, board_keys: &str) -> String {
    format!("{rule_keys}\n[board]\nrows = {rows}\ncolumns = {columns}\n{board_keys}\n[toggle]\npattern = '{pattern}'\n")
}

/// A square of tiles that are all different, with one toggle.
fn tiles(side: usize, toggle: &str) -> String {
    let goal = Vec::from_iter((0..side * side).map(|tile| tile.to_string())).join(" ");
    format!("states = {}\ngoal = '{goal}'\n[board]\nrows = {side}\ncolumns = {side}\n[[toggle]]\n{toggle}", side * side)
}

/// A key with a list of random positions of a square board.
fn positions(key: &str, count: usize, side: usize) -> String {
    let position = |number: usize| -> String {
        (0..side * side).map(|cell| if scramble(number << 16 | cell).is_multiple_of(2) { '0' } else { '1' }).collect()
    };
    format!("{key} = {:?}", Vec::from_iter((0..count).map(position)))
}

/// Each goal then leaves other cells free.
fn with_free_cells(goals: &str) -> String {
    goals.replace("111", "1?1")
}

fn edges(vertices: usize, are_linked: fn(usize, usize) -> bool) -> String {
    let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.filter(|&(a, b)| are_linked(a, b)).fold(String::new(), |mut text, (a, b)| {
        writeln!(text, "{a} {b}").expect("a string has room");
        text
    })
}
