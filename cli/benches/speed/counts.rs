//! Counts that use symmetry, and many small counts.

use std::process::Command;

use crate::baselines::plain;
use crate::measure::{against, best_of, expecting, row};

pub fn orbits() {
    let count = |rule: &str, gods_number: usize| {
        expecting(&format!("\"gods_number\":{gods_number},"), &format!("analyze {rule} --format json"))
    };
    let [plain, seven, fourteen, survey] = best_of(
        3,
        [&plain, &|| count("black_or_white --size 7x7", 16), &|| count("plus --size 14x14", 123), &|| {
            expecting("308 puzzles: 307 exact", "analyze survey --sizes 2..8 --rectangles --summary")
        }],
    );
    row("plain search", plain, "");
    against("Black or White 7x7", seven, plain);
    against("plus 14x14", fourteen, plain);
    against("the survey", survey, plain);
}

/// This takes minutes, so it runs only when it is named.
pub fn longest() {
    let nine =
        || expecting("\"gods_number\":27,", "analyze black_or_white --size 9x9 --time-limit 10000 --format json");
    let [plain, nine] = best_of(1, [&plain, &nine]);
    row("plain search", plain, "");
    against("Black or White 9x9", nine, plain);
}

pub fn graphs() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = folder.path().join("connected.g6");
    let generates = |program: &str| Command::new(program).args(["-q", "-c", "8"]).arg(&file).status().is_ok();
    if !["geng", "nauty-geng"].into_iter().any(generates) {
        return println!("  skipped: it needs geng, from nauty");
    }
    let all = || expecting("G~~~~{", &format!("analyze {} --format csv", file.display()));
    let [plain, all] = best_of(5, [&plain, &all]);
    row("plain search", plain, "");
    against("the 11,117 connected graphs on eight vertices", all, plain);
}
