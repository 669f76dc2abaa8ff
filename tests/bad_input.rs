//! Bad input and faults get a clear error, and lose nothing.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::program::{PROGRAM, run, run_in};

#[test]
fn each_mistake_gets_status_2_and_its_cause() {
    let cases = [
        ("solve lights_uot on", "did you mean the built-in `lights_out`"),
        ("solve variants on", "folder"),
        ("solve tests/fixtures/format_1_wide.db on", "binary"),
        ("solve lights_out --file variants", "folder"),
        ("solve lights_out", "no position"),
        ("solve lights_out --xyzzy", "neither an option nor a position"),
        ("solve lights_out on --seed 1", "--random"),
        ("solve lights_out 110/010/001", "--size"),
        ("solve lights_out OXO/XXX/OXO --size auto", "--symbols"),
        ("solve lights_out on --size 99999999999x99999999999", "too many cells"),
        ("solve lights_out on --size 99999999999999999999999x1", "ROWSxCOLUMNS"),
        ("solve lights_out on --size 300x300 --steps", "too much output"),
        ("solve courtyards on --size 3x3", "layout"),
        ("solve lights_out on --output nowhere/out.txt", "no folder"),
        ("solve lights_out on --output variants", "folder"),
        ("solve lights_out on --format html", "cannot write html"),
        ("solve lights_out on --database README.md", "not a flipwise database"),
        ("solve lights_out on --database tests/fixtures/format_1_wide.db", "another rule"),
        ("solve orbix_2 off --method sweep", "order"),
        ("analyze lights_out_torus_lit_only --size 6x6 --memory 1MB", "65.1 MiB"),
        ("analyze lights_out --sizes 1..999999999999 --rectangles", "too many sizes"),
        ("generate mini_lights_out --moves 3 --count 8", "only 7"),
        ("generate lights_out --size 9x9 --count 99999999999999", "memory"),
        ("apply lights_out_torus_lit_only off a1", "only while cell a1 is lit"),
    ];
    for (words, cause) in cases {
        let ran = run(words);
        assert!(ran.status == 2 && ran.err.contains(cause) && ran.out.is_empty(), "{words}: {ran:?}");
    }
}

#[test]
fn deep_nesting_is_no_danger() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("deep.toml"), format!("goal = {}", "[".repeat(100_000))).unwrap();
    assert_eq!(run_in(&folder, "check deep.toml", b"").status, 2);
    assert_eq!(run_in(&folder, "solve lights_out", "{\"a\":".repeat(20_000).as_bytes()).status, 2);
}

#[test]
fn users_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let name = r"=<script>*[a](b)|\u001b[2J\u009b\u202e";
    fs::write(
        folder.path().join("evil.toml"),
        format!("name = \"{name}\"\nabout = \"{name}\"\nsymbols = ['<b>', '&']\nboard.cells = ['<i>']\n[toggle]"),
    )
    .unwrap();
    let print = |words: &str| {
        let ran = run_in(&folder, words, "=\x1b[2J\u{9b}:\non\n\x1b[2Jxx:\n\x1b1".as_bytes());
        assert!(!format!("{}{}", ran.out, ran.err).contains(['\x1b', '\u{9b}', '\u{202e}']), "{words}");
        ran.out
    };
    for words in [
        "show evil.toml",
        "check evil.toml",
        "play evil.toml",
        "analyze evil.toml evil.toml",
        "analyze evil.toml --format json",
        "list \x1b[2J",
    ] {
        print(words);
    }
    assert!(
        print("solve evil.toml --batch").contains("[2J")
            && print("solve evil.toml --batch --format csv").contains("\n'=")
    );
    assert!(print("analyze evil.toml --format csv").contains("\n'=<script>"));
    assert!(print("analyze evil.toml --format markdown").contains(r"=&lt;script&gt;\*\[a\](b)\|"));
    let page = print("analyze evil.toml --format html");
    assert!(
        page.matches("<script>").count() == 1
            && !page.contains("<b>")
            && !page.contains("<i>")
            && !page.contains("http")
    );
}

#[test]
fn a_failure_or_a_kill_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.csv");
    fs::write(&path, "on\n").unwrap();
    for words in [
        "solve lights_out 1",
        "analyze nothing",
        "solve lights_out --batch --file kept.csv",
        "database build lights_out --size 9x9",
    ] {
        assert_eq!(run_in(&folder, &format!("{words} --output kept.csv"), b"").status, 2);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let mut child = Command::new(PROGRAM)
        .args(["solve", "lights_out", "--batch", "--output"])
        .arg(&path)
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // This is more than the pipe and the queue hold, so results have been written when it returns.
    child.stdin.as_ref().unwrap().write_all("11111/11111/11111/11111/11111\n".repeat(50_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "on\n");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(PROGRAM);
    command.args(["generate", "lights_out", "--count", "50000", "--seed", "1", "--format", "csv"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_an_endless_file_are_errors() {
    for (words, cause) in [
        ("solve lights_out on --output /dev/full", "No space"),
        ("check /dev/zero", "binary"),
        ("solve lights_out --file /dev/zero", "binary"),
    ] {
        let ran = run(words);
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}
