//! `solve --batch --format json` answers each line before it is given the next.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;

use crate::program::PROGRAM;

/// Sends each line, and waits for an answer with its status.
fn converse(rule: &[&str], lines: &[(&str, &str)]) {
    let mut command = Command::new(PROGRAM);
    command.arg("solve").args(rule).args(["--batch", "--format", "json"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (line, status) in lines {
        writeln!(input, "{line}").unwrap();
        // The limit only keeps a failure from hanging.
        let answer = answers.recv_timeout(Duration::from_secs(120)).unwrap_or_else(|_| panic!("no answer to {line}"));
        assert_eq!(serde_json::from_str::<Value>(&answer).unwrap()["status"], *status, "{line}");
    }
    drop(input);
    assert_eq!(answers.iter().count(), 0);
    child.wait().unwrap();
}

#[test]
fn each_json_object_gets_one_answer_even_if_it_is_wrong() {
    let lines = [
        ("{}", "error"),
        (r#"{"position": "on"}"#, "solved"),
        (r#"{"position": "101"}"#, "error"),
        (r#"{"position": ""}"#, "error"),
        (r#"{"position": null}"#, "error"),
        (r#"{"position": []}"#, "error"),
        (r#"{"position": "10000/00000/00000/00000/00000", "label": "7"}"#, "unsolvable"),
        (r#"{"position": [[1, 1], [1, 0]], "size": "2x2"}"#, "solved"),
        (r#"{"position": "on", "rule": "no such rule"}"#, "error"),
        (r#"{"position": "123/456/708", "rule": "eight_puzzle"}"#, "solved"),
        (r#"{"position": "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", "rule": "fifteen_puzzle"}"#, "solved"),
        (r#"{"position": "0000/0000/0000/0011", "rule": "stepping_tiles"}"#, "solved"),
        (r#"{"position": "010/111/010", "rule": "plus"}"#, "solved"),
    ];
    converse(&["lights_out"], &lines);
    converse(&[], &lines[8..]);
}

#[test]
fn each_whole_position_gets_one_answer() {
    converse(&["mini_lights_out"], &[("on", "solved"), ("100/000/000", "unsolvable"), ("000111111", "solved")]);
    converse(&["plus"], &[("010/111/010", "solved"), ("11/10", "solved")]);
    converse(&["stepping_tiles"], &[("0000/0000/0000/0011 walker=a1", "solved")]);
}
