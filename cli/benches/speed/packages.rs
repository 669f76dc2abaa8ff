//! The Python and JavaScript packages, after `pip install .` and `make npm`.

use std::fs;
use std::process::Command;

use crate::baselines::plain;
use crate::measure::{ROOT, Run, against, best_of};

/// The two times that a script prints, in seconds.
fn times(program: &str, script: &str) -> [Run; 2] {
    let output = Command::new(program).args(script.split(' ')).current_dir(ROOT).output().expect("the program starts");
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8_lossy(&output.stdout);
    let mut seconds = printed.split_whitespace().map(|word| word.parse().expect("it prints numbers"));
    [(); 2].map(|()| Run { seconds: seconds.next().expect("it prints two"), peak_bytes: None })
}

pub fn packages() {
    // With -I, Python takes the installed package, and not the sources beside the script.
    let [solve, analyses] = times("python3", "-I packages/python/bench.py");
    let node = |at: usize| times("node", "packages/javascript/bench.js")[at];
    let [plain, first_answer, later_solve] = best_of(3, [&plain, &|| node(0), &|| node(1)]);
    against("plain search", plain, plain);
    against("Python: 3,000 small rules, made and analysed", analyses, plain);
    against("Node: from the import to the first answer", first_answer, plain);
    println!(
        "  One classic solve takes {:.2} µs from Python, and {:.1} µs from Node.",
        solve.seconds * 1e6,
        later_solve.seconds * 1e6
    );
    let packed = fs::metadata(format!("{ROOT}/dist/flipwise-{}.tgz", env!("CARGO_PKG_VERSION"))).expect("it was built");
    println!("  The npm package is {:.2} MB.", packed.len() as f64 / 1e6);
}
