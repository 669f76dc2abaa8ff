//! The examples in the README and the guide are what the program really prints.

use std::fs;

use crate::program::{ROOT, run_in};

/// Runs each `console` block. A `toml` block that starts with `# NAME.toml` is saved first.
fn check(page: &str) -> usize {
    let (text, folder) =
        (fs::read_to_string(format!("{ROOT}/{page}")).unwrap().replace('\r', ""), tempfile::tempdir().unwrap());
    let mut examples = 0;
    for block in text.split("```").skip(1).step_by(2) {
        if let Some((name, rule)) = block.strip_prefix("toml\n# ").and_then(|rest| rest.split_once('\n')) {
            fs::write(folder.path().join(name), rule).unwrap();
        }
        for example in block.strip_prefix("console\n").into_iter().flat_map(|block| block.split("$ flipwise ").skip(1))
        {
            let (words, expected) = example.split_once('\n').unwrap();
            let ran = run_in(&folder, words, b"");
            assert_eq!((ran.out + &ran.err).trim_end(), expected.trim_end(), "{page}: {words}");
            examples += 1;
        }
    }
    examples
}

#[test]
fn examples_are_true() {
    assert!(check("README.md") >= 3 && check("docs/guide.md") >= 3 && check("docs/packs.md") >= 3);
    assert!(check("docs/mathematics.md") >= 4 && check("docs/pictures.md") >= 1 && check("docs/snapshots.md") >= 2);
}
