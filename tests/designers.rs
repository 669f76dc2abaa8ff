//! Dead ends, as a designer and a player are told of them.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{ROOT, Ran, json, run, run_in};

/// No dial turns back, so a press too many is final.
const TRAP: &str = "states = 4\nends = 'stop'\ngoal = '3'\n[board]\nrows = 3\ncolumns = 3\n[toggle]\npattern = 'plus'";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("trap.toml"), TRAP).unwrap();
    folder
}

fn ran(words: &str) -> Ran {
    run_in(folder(), words, b"")
}

fn chances(levels: &[Value]) -> Vec<f64> {
    levels.iter().map(|level| level["chance"].as_f64().unwrap()).collect()
}

#[test]
fn each_format_says_how_many_levels_can_be_lost() {
    let levels = ran("generate trap.toml --count 40 --seed 1 --format json").records();
    let losable = chances(&levels).into_iter().filter(|&chance| chance < 1.0).count();
    assert!((1..40).contains(&losable));
    let sentence = format!("{losable} of 40 levels can be lost");
    for format in ["text", "json", "csv", "html"] {
        assert!(ran(&format!("generate trap.toml --count 40 --seed 1 --format {format}")).err.starts_with(&sentence));
    }
    let sheet = ran("generate trap.toml --count 40 --seed 1 --format html").out;
    assert!(sheet.contains(&sentence));
    assert_eq!(sheet.matches("Chance that random moves win").count(), losable);
    assert_eq!(sheet.matches("It cannot be lost").count(), 40 - losable);
}

#[test]
fn a_pack_with_risks_is_read_back_and_its_check_gives_the_same_risks() {
    let folder = folder();
    let deal = "generate trap.toml --count 12 --seed 1 --chance 5%..60% --losing-moves 1..3 --order chance";
    let levels = run_in(&folder, &format!("{deal} --format json"), b"").records();
    assert!(chances(&levels).is_sorted_by(|a, b| a >= b));
    assert!(chances(&levels).iter().all(|chance| (0.05..=0.6).contains(chance)));
    assert!(levels.iter().all(|level| (1..=3).contains(&level["losing_moves"].as_array().unwrap().len())));
    for pack in ["pack.json", "pack.csv"] {
        run_in(&folder, &format!("{deal} --output {pack}"), b"");
        let checked = run_in(&folder, &format!("solve --batch --check --file {pack} --format json"), b"");
        assert!(checked.status == 0 && checked.err.contains("12 of 12 levels can be lost"), "{checked:?}");
        assert_eq!(chances(&checked.records()), chances(&levels));
    }
    let sheet = fs::read_to_string(folder.path().join("pack.csv")).unwrap();
    assert!(sheet.lines().next().unwrap().ends_with(",losing_moves,chance"));
    assert!(sheet.lines().nth(1).unwrap().ends_with(&format!(",{}", levels[0]["chance"])));
}

#[test]
fn levels_are_ordered_by_their_losing_moves() {
    let levels = ran("generate trap.toml --count 30 --seed 1 --order losing-moves --format json").records();
    let losing = Vec::from_iter(levels.iter().map(|level| level["losing_moves"].as_array().unwrap().len()));
    assert!(losing.is_sorted() && losing[0] < losing[29]);
}

#[test]
fn each_losing_move_leaves_no_solution_and_each_other_leaves_one() {
    let level = ran("generate trap.toml --seed 1 --losing-moves 2..3 --moves 6 --format json").records().remove(0);
    for name in ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"] {
        let after = ran(&format!("apply trap.toml {} {name}", level["position"]));
        let loses = after.status == 0 && ran(&format!("solve trap.toml {}", after.out)).status == 1;
        assert_eq!(level["losing_moves"].as_array().unwrap().contains(&name.into()), loses, "{name}");
    }
}

#[test]
fn an_analysis_counts_the_risky_positions_only_when_asked() {
    assert!(ran("analyze trap.toml --format json").records()[0].get("risky_positions").is_none());
    let counted = ran("analyze trap.toml lights_out orbix_2 --columns risky_positions --format json").records();
    assert!(counted[0]["risky_positions"] != "0" && counted[1]["risky_positions"] == "0");
    let count: u64 = counted[0]["risky_positions"].as_str().unwrap().parse().unwrap();
    for options in ["", "--summary", "--format markdown", "--format html", "--format csv"] {
        let report = ran(&format!("analyze trap.toml --dead-ends {options}")).out.replace(',', "");
        assert!(report.contains(&count.to_string()), "{options}");
    }
    let too_large = run("analyze fifteen_puzzle --dead-ends --format json");
    assert_eq!(too_large.status, 0);
    assert!(too_large.records()[0]["message"].as_str().unwrap().contains("The dead ends were not counted: this needs"));
}

#[test]
fn a_filter_that_no_level_can_meet_is_refused_with_the_reason() {
    assert!(run("generate lights_out --chance 0..0.5").err.contains("this rule has no dead end"));
    assert!(ran("generate trap.toml --losing-moves 9").err.contains("there are no levels with 9 losing moves"));
    assert!(ran("generate trap.toml --chance 30").err.contains("0 ≤ A ≤ B ≤ 1"));
    assert!(run("generate fifteen_puzzle --moves 3 --order chance").err.contains("of memory"));
}

#[test]
fn a_game_says_a_dead_end_when_it_happens_and_how_far_to_undo() {
    let said = |start: &str, lines: &str| {
        let out = run_in(ROOT, &format!("play tests/rules/dominoes.toml {start} --plain"), lines.as_bytes()).out;
        Vec::from_iter(out.lines().filter_map(|line| Some(line.split_once("Undo ")?.1.replace(" to get out.", ""))))
    };
    assert_eq!(said("off", "b1\nd1\nundo\nundo\na1\n"), ["1 move", "2 moves", "1 move"]);
    assert_eq!(said("off", "b1 d1\nrestart\na1 d1\n"), ["2 moves", "1 move"]);
    assert_eq!(said("off", "b1 d1\nhint\nundo 2\nd1\n"), ["2 moves", "2 moves", "1 move"]);
    // No undoing helps a start that has no solution.
    assert!(said("100000", "b1\nd1\n").is_empty());
}

#[test]
fn one_position_has_its_risk_when_that_is_asked_for() {
    // Two of the five first moves lose. After a1 or e1, one of three does.
    let answer = json("solve tests/rules/dominoes.toml off --dead-ends");
    assert_eq!((&answer["losing_moves"], &answer["chance"]), (&vec!["b1", "d1"].into(), &0.466_667.into()));
    let text = run("solve tests/rules/dominoes.toml off --dead-ends").out;
    assert!(text.ends_with("First moves that lose: b1 d1. Chance that random moves win: 47%.\n"), "{text}");
    assert!(json("solve tests/rules/dominoes.toml off").get("chance").is_none());
}
