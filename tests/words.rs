//! Whatever is unproven is marked, and advice is given only where following it helps.

use std::fs;

use crate::program::{json, run, run_in};

fn with_rule(rule: &str, words: &str) -> crate::program::Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rule.toml"), rule).unwrap();
    run_in(&folder, &words.replace("RULE", "rule.toml"), b"")
}

#[test]
fn a_grid_counts_more_presses_than_a_byte_holds() {
    let presses =
        |ran: crate::program::Ran| ran.out.lines().last().unwrap().split_whitespace().nth(1).unwrap().to_owned();
    assert_eq!(presses(run("solve chinese_rings 000000001 --grid")), "256");
    // The second dial may turn only while the first is at 0, and it knocks the first on by one.
    let dials = "states = 30\nboard.cells = ['a', 'b']\nmove = [{ name = 'a', cells = ['a'] }, { name = 'b', cells = ['a', 'b'], unlit = ['a'] }]";
    assert_eq!(presses(with_rule(dials, "solve RULE '0 10' --grid")), "580");
}

#[test]
fn an_unproven_length_is_marked_in_every_format() {
    let hurried = "lights_out --size 79x79 --seed 1 --time-limit 0.01";
    let csv = run(&format!("generate {hurried} --format csv")).out;
    assert!(csv.starts_with("position,length,moves,optimal\n") && csv.ends_with(",false\n"));
    assert!(run("generate lights_out --seed 1 --format csv").out.ends_with(",true\n"));
    assert_eq!(json(&format!("generate {hurried}"))["optimal"], false);

    let closest = &json(&format!("solve {hurried} --random --any --closest"))["closest"];
    assert_eq!(closest["moves_optimal"], false);
    let csv = run("solve mini_lights_out 100/000/000 --closest --format csv").out;
    assert!(csv.contains("closest_optimal,closest_moves_optimal\n") && csv.ends_with(",true,true\n"));
}

#[test]
fn a_count_that_no_time_would_finish_gives_bounds_and_no_advice() {
    for words in [
        "lights_out_2000 --size 8x8 --time-limit inf",
        "lights_out_2000 --size 11x11",
        "lights_out --size 30x30 --time-limit inf",
    ] {
        let record = json(&format!("analyze {words}"));
        assert!(
            record["gods_number_bounds"].is_array() && !record["message"].as_str().unwrap().contains("--"),
            "{record}"
        );
    }
    assert!(json("analyze lights_out_2000 --time-limit 0.01")["message"].as_str().unwrap().contains("--time-limit"));
}

#[test]
fn more_time_is_advised_only_where_it_would_help() {
    let ran = run("generate survey/king.toml --size 101x101 --moves 900 --seed 1 --time-limit 0.2");
    assert!(ran.status == 2 && ran.err.contains("raise --time-limit"), "{ran:?}");
    let ran = run("generate survey/king.toml --size 101x101 --moves 100000 --seed 1");
    assert!(ran.status == 2 && !ran.err.contains("time-limit"), "{ran:?}");
    let ran = run("analyze black_or_white --size 15x15 --time-limit 1");
    assert!(ran.status == 0 && !ran.out.contains("time-limit"), "{ran:?}");
}

#[test]
fn short_levels_are_dealt_among_many_quiet_patterns() {
    for options in ["--size 101x101 --moves 10", "--size 29x29 --states 3 --moves 6"] {
        let level = json(&format!("generate king {options} --seed 1"));
        assert!(options.ends_with(&format!(" {}", level["length"])) && level["optimal"] == true, "{level}");
    }
}

#[test]
fn gods_number_is_at_least_what_a_random_position_proves() {
    let analysis = json("analyze black_or_white --size 15x15");
    assert!(analysis["gods_number_bounds"][0].as_u64().unwrap() >= 74, "{analysis}");
}

#[test]
fn show_draws_every_move_that_is_no_shift_of_another() {
    let shown = |links: &str| {
        with_rule(&format!("board = {{ rows = 1, columns = 6 }}\ntoggle.arrows = {links}"), "show RULE").out
    };
    let right = shown("[['a1', 'b1'], ['b1', 'c1'], ['c1', 'd1'], ['d1', 'e1'], ['e1', 'f1']]");
    let miswired = shown("[['a1', 'b1'], ['b1', 'c1'], ['c1', 'd1'], ['d1', 'e1'], ['e1', 'a1']]");
    assert!(
        right.contains("c1 and 4 like it") && miswired.contains("c1 and 3 like it") && miswired.contains("# . . . @ .")
    );
    assert_eq!(run("show orbix_1").out.matches("mark:").count(), 12);
    assert!(run("show lights_out_torus").out.contains("and 15 like it"));
}

#[test]
fn a_locked_cell_that_a_move_is_named_after_can_be_pressed() {
    for cells in ["['a1']", "['b1']"] {
        let rule = format!(
            "board = {{ rows = 1, columns = 3 }}\ntoggle.locked = ['a1', 'c1']\nmove = [{{ name = 'A1', cells = {cells} }}]"
        );
        assert!(with_rule(&rule, "show RULE").out.contains("Cannot be pressed: c1."));
    }
}

#[test]
fn a_file_is_never_named_for_one_format_and_written_in_another() {
    for words in [
        "solve lights_out on --output b.pdf",
        "analyze merlin --output report.PDF",
        "generate merlin --output levels.xlsx",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let ran = run_in(&folder, words, b"");
        assert!(ran.status == 2 && ran.err.contains("cannot write") && fs::read_dir(&folder).unwrap().count() == 0);
    }
}

#[test]
fn a_proven_gods_number_is_never_called_bounded() {
    for (size, gods_number) in [("1x1", 1), ("3x3", 9)] {
        let record = json(&format!("analyze lights_out --size {size} --method none"));
        assert!(
            record["status"] == "exact" && record["gods_number"] == gods_number && record["distribution"].is_null()
        );
    }
    let record = json("analyze lights_out --size 4x4 --method none");
    assert!(record["status"] == "bounded" && record["gods_number"].is_null());
}

#[test]
fn csv_can_start_with_a_byte_order_mark() {
    for words in ["solve merlin on", "solve merlin --batch on", "generate merlin", "analyze merlin"] {
        let csv = run(&format!("{words} --format csv --bom")).out;
        assert!(csv.starts_with('\u{feff}') && csv.matches('\u{feff}').count() == 1, "{words}");
    }
}
