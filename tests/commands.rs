//! What each command promises beyond its snapshots.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::program::{PROGRAM, ROOT, json, run, run_in};

#[test]
fn every_file_in_variants_is_listed_and_plays_to_a_win() {
    let listed = run("list --format json").records();
    assert_eq!(listed.len(), fs::read_dir(format!("{ROOT}/variants")).unwrap().count());
    for name in listed.iter().map(|record| record["file"].as_str().unwrap()) {
        let answer = json(&format!("solve '{name}' --random --seed 5 --time-limit 300"));
        let moves: Vec<&str> = answer["moves"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
        let played = run_in(ROOT, &format!("play '{name}' --seed 5 --time-limit 300"), moves.join("\n").as_bytes());
        assert!(
            played.status == 0 && played.out.contains("\nSolved in") && played.out.contains("that is par"),
            "{played:?}"
        );
    }
}

#[test]
fn line_mode_goes_on_after_a_bad_line() {
    let lines = b"z9\nhint\nb2\nundo\nredo\nrestart\nsolve\nhelp\n2,1\nA3\nquit\nb1\n";
    insta::assert_snapshot!(run_in(ROOT, "play mini_lights_out 000/111/111", lines).out);
}

#[test]
fn drawn_boards_and_records_paste_back() {
    for rule in [
        "hexagon",
        "orbix_1",
        "lights_out --size 11x28",
        "lights_out --size 3x50",
        "lights_out --size 2x2 --symbols a,b",
        "lights_out --symbols -,黑黑",
        "lights_out --symbols :,=",
    ] {
        let deal = format!("solve {rule} --random --seed 4");
        let (expected, text) = (json(&deal)["position"].clone(), run(&deal).out);
        for pasted in [
            text.split("\n\n").next().unwrap(),
            &run(&format!("{deal} --format csv")).out,
            &run(&format!("{deal} --format json")).out,
        ] {
            let read = run_in(ROOT, &format!("solve {rule} --format json"), pasted.as_bytes());
            assert_eq!(read.records()[0]["position"], expected, "{pasted}{read:?}");
        }
    }
}

#[test]
fn a_batch_is_in_input_order_on_any_number_of_threads() {
    let levels = run("generate lights_out --any --count 30000 --seed 1").out + "oops,1\n";
    let [one, many] = [1, 3].map(|threads| {
        run_in(ROOT, &format!("solve lights_out --batch --format csv --threads {threads}"), levels.as_bytes())
    });
    assert!(one.out == many.out && many.status == 2 && many.err.contains("30,001 positions"));
    assert!(
        many.out
            .lines()
            .skip(1)
            .zip(levels.lines())
            .take(30_000)
            .all(|(row, level)| row.split(',').nth(1) == Some(level))
    );
}

#[test]
fn a_batch_answers_before_its_input_ends() {
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .args(["solve", "mini_lights_out", "--batch"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "000/111/111").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first, "000/111/111  2 moves  a2 a3");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_analysis_is_the_same_on_any_number_of_threads() {
    let [one, many] = [1, 3].map(|threads| {
        run(&format!("analyze survey clocks --sizes 4..5 --rectangles --format json --threads {threads}"))
    });
    assert_eq!((one.records().len(), &one.out), (11 * 3 + 1, &many.out));
    assert!(many.err.contains("clocks is analysed once"));
}

#[test]
fn a_png_has_a_dark_square_for_each_press() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(&folder, "solve lights_out on --size 200x200 --output presses.png", b"").status, 0);
    let mut image = png::Decoder::new(BufReader::new(fs::File::open(folder.path().join("presses.png")).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; image.output_buffer_size().unwrap()];
    let side = image.next_frame(&mut pixels).unwrap().width as usize / 200;
    assert_eq!(pixels.chunks(3).filter(|pixel| pixel[0] < 128).count(), 20_424 * side * side);
}

#[test]
fn a_new_rule_works_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        ["new 'my game'", "check .", "solve 'my game.toml' on", "new 'my game'"]
            .map(|words| run_in(&folder, words, b"").status),
        [0, 0, 0, 2]
    );
}

#[test]
fn check_points_out_what_is_legal_but_odd() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("odd.toml"),
        "board.cells = ['a', 'b']\nmove = [{ cells = ['a'] }, { cells = ['A'] }, { cells = [] }]",
    )
    .unwrap();
    let warnings = &run_in(&folder, "check odd.toml --format json", b"").records()[0]["warnings"];
    assert_eq!(
        *warnings,
        serde_json::json!(["moves 1 and 2 are equal", "move 3 changes nothing", "no move changes cell b"])
    );
}

#[test]
fn editors_shells_and_packagers_get_their_files() {
    let schema: serde_json::Value = serde_json::from_str(&run("schema").out).unwrap();
    assert_eq!((&schema["additionalProperties"], &schema["required"]), (&false.into(), &serde_json::json!(["board"])));
    assert!(schema.to_string().contains("row-and-column"));
    assert!(run("completions bash").out.contains("--closest"));
    assert!(run("man").out.contains(".SH \"FLIPWISE DATABASE VERIFY\""));
    for command in [
        "",
        "solve",
        "analyze",
        "play",
        "generate",
        "apply",
        "database",
        "database build",
        "database verify",
        "list",
        "show",
        "check",
        "new",
        "schema",
        "completions",
        "man",
    ] {
        assert!(run(&format!("{command} --help")).out.contains("Example"), "{command}");
    }
}

#[test]
fn a_pattern_takes_each_board_of_a_batch_with_its_holes() {
    let ran = run_in(ROOT, "solve plus --batch --format json", b"1_1/111\n\n111/111\n\n111\n\n1_1/111\n");
    let lengths: Vec<_> = ran.records().iter().map(|record| record["length"].clone()).collect();
    assert_eq!(lengths, [2, 2, 1, 2]);
}

#[test]
fn overrides_change_any_rule() {
    let shown = json("show black_or_white --states 3 --turn both --wrap torus --size 2x2");
    assert_eq!((&shown["states"], &shown["moves"], &shown["symbols"][2]), (&3.into(), &8.into(), &"2".into()));
    assert_eq!(json("show tests/fixtures/format_2_dials.toml --turn forward")["moves"], 2);
    assert_eq!(json("solve lights_out --goal 1 --size auto 000/000")["goal"], "111/111");
}

#[test]
fn an_ordered_rule_too_large_for_its_table_still_has_the_proofs_of_its_invariants() {
    let one_lit = format!("1{}", "0".repeat(80));
    let answer = json(&format!("solve lights_out_torus_lit_only --size 9x9 {one_lit}"));
    assert_eq!((&answer["status"], &answer["certificate"][0]["modulus"]), (&"unsolvable".into(), &2.into()));
    assert_eq!(run(&format!("solve lights_out_torus_lit_only --size 9x9 {one_lit} --all")).status, 1);
}

#[test]
fn runs_are_read_back_as_they_are_printed() {
    let printed = run("solve slider_lock 71264 --grouped").out;
    let runs = printed.split("moves.\n").nth(1).unwrap().replace('\n', ", ");
    assert_eq!(json(&format!("apply slider_lock 71264 '{runs}'"))["solved"], true);
    assert_eq!(json("solve slider_lock 84444 --states 8")["position"], "84444");
}

#[test]
fn a_position_near_its_goal_is_solved_where_nothing_else_is() {
    let one_press = json(&format!(
        "solve lights_out_torus_lit_only --size 8x8 '{}1{}111{}1{}'",
        "0".repeat(9),
        "0".repeat(6),
        "0".repeat(6),
        "0".repeat(38)
    ));
    assert_eq!(
        (&one_press["moves"][0], &one_press["length"], &one_press["optimal"]),
        (&"b3".into(), &1.into(), &true.into())
    );
}

#[test]
fn help_and_the_manual_page_list_a_commands_own_options_first() {
    let help = run("solve --help").out;
    assert!(help.starts_with("Find a shortest solution"));
    assert!(help.find("Output:").unwrap() < help.find("Effort:").unwrap());
    assert!(run("man").out.contains(r"\-\-grouped"));
}

#[test]
fn a_misspelt_option_is_not_taken_for_a_position() {
    for (command, meant) in [
        ("solve lights_out --random --step", "--steps"),
        ("solve lights_out --closets", "--closest"),
        ("solve lights_out on --gird", "--grid"),
        ("play lights_out --plan", "--plain"),
    ] {
        let ran = run(command);
        assert!(ran.status == 2 && ran.err.contains(&format!("similar argument exists: '{meant}'")), "{ran:?}");
    }
    assert_eq!(run("solve plus --x/-xx/--x").status, 0);
}

#[test]
fn what_a_folder_leaves_out_is_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    for (name, text) in [("a.toml", "[board]\nrows = 1\ncolumns = 2\n[toggle]"), ("sub/b.toml", ""), ("c.edges", "1 2")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for command in ["analyze .", "check ."] {
        let ran = run_in(folder.path(), command, b"");
        assert!(
            ran.status == 0 && ran.err.contains("skipped the folder ./sub") && ran.err.contains("graph ./c.edges"),
            "{ran:?}"
        );
    }
}

#[test]
fn an_edge_list_is_counted_for_its_reader() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, counts) in [
        ("a.edges", ",source,target\n0,1,2\n1,2,3\n2,3,1\n3,2,1\n", "a.edges has 3 vertices and 3 edges"),
        ("b.col", "p edge 4 1\ne 1 2\n", "b.col has 4 vertices and 1 edge"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        assert_eq!(run_in(folder.path(), &format!("solve {name} on"), b"").err, format!("note: {counts}\n"));
    }
    std::fs::write(folder.path().join("c.s6"), ":Fa@x^\n").unwrap();
    assert_eq!(run_in(folder.path(), "analyze c.s6 --columns cells --format csv", b"").out.lines().last(), Some("7"));
}
