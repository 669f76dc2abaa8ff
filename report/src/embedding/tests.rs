//! What both packages rest on. Their own tests compare them with the command line.

use flipwise_engine::Monitor;
use serde_json::{Value, json};

use super::OpenPuzzle;
use crate::catalogue::VARIANTS;
use crate::failure::Result;
use crate::records::SolveRecord;
use crate::source::Source;

fn open(arguments: Value) -> Result<OpenPuzzle> {
    OpenPuzzle::open(&arguments.to_string(), Source::of_name, 1 << 30)
}

fn call(puzzle: &OpenPuzzle, name: &str, arguments: Value) -> Value {
    serde_json::from_str(&puzzle.call(name, &arguments.to_string(), &Monitor::default()).unwrap()).unwrap()
}

#[test]
fn a_solution_at_once_is_that_of_the_whole_call() {
    let puzzle = open(json!({ "rule": "lights_out" })).unwrap();
    assert!(puzzle.solve_at_once("on").is_none(), "nothing is prepared yet");
    for level in call(&puzzle, "generate", json!({ "count": 50, "any": true, "seed": "1" })).as_array().unwrap() {
        let at_once = puzzle.solve_at_once(level["position"].as_str().unwrap()).unwrap();
        let whole = call(&puzzle, "solve", json!({ "position": level["position"] }));
        assert_eq!(json!(SolveRecord::new(&at_once, &super::Keywords)), whole);
    }
    assert!(puzzle.solve_at_once("101").is_none());

    let large = open(json!({ "rule": "lights_out", "size": 100 })).unwrap();
    call(&large, "solve", json!({ "position": "on" }));
    assert!(large.solve_at_once("on").is_none());
}

#[test]
fn the_rows_of_every_built_in_are_read_back() {
    for variant in VARIANTS {
        let puzzle = open(json!({ "rule": variant.name, "time_limit": 0.1 })).unwrap();
        let own = puzzle.own.clone().unwrap();
        if own.puzzle().walker().is_none() {
            let position = own.deal(flipwise_engine::Pool::Any, 1, 1).unwrap().positions.remove(0);
            let rows = call(&puzzle, "rows", json!({ "position": own.puzzle().format_position(&position) }));
            assert_eq!(puzzle.read(&rows).unwrap().1, position, "{} {rows}", variant.name);
        }
    }
}

#[test]
fn a_matrix_of_any_shape_comes_back_as_it_was_given() {
    for (rows, size) in [
        (json!([[1, 1, 0], [0, 1, 2], [2, 0, 1]]), json!(null)),
        (json!([[1, 1, 0, 2], [0, 0, 0, 0]]), json!(null)),
        (json!([[1, 1, 0, 2], [0, 1, 0, 0], [1, 1, 1, 1]]), json!("2x2")),
        (json!([[1], [2]]), json!(null)),
    ] {
        let puzzle = open(json!({ "rule": rows, "states": 3, "size": size })).unwrap();
        assert_eq!(call(&puzzle, "matrix", json!({}))["rows"], rows);
    }
}

#[test]
fn a_pattern_takes_each_board_from_its_position() {
    let puzzle = open(json!({ "rule": "plus" })).unwrap();
    for (position, moves) in [(json!("010/111/010"), "b2"), (json!([[1, 1], [1, 0]]), "a1"), (json!("11_/100"), "a1")] {
        assert_eq!(call(&puzzle, "solve", json!({ "position": position }))["moves"], json!([moves]));
    }
}

#[test]
fn a_move_is_a_name_a_hint_or_a_cell_from_0_and_a_goal_may_be_rows() {
    let keys = json!({ "board": { "rows": 2, "columns": 2 }, "toggle": { "matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]] } });
    let puzzle = open(json!({ "rule": keys, "goal": [[false, 1.0], ["?", 0]], "memory": "1MB" })).unwrap();
    let hint = call(&puzzle, "hint", json!({ "position": "off" }));
    for moves in [json!("b1"), json!(["1,2"]), json!({ "row": 0, "column": 1 }), json!([hint]), hint] {
        assert_eq!(
            call(&puzzle, "apply", json!({ "position": "off", "moves": moves })),
            json!({ "position": "01/00", "solved": true })
        );
    }
    for moves in [json!([[0, 1]]), json!(null), json!({ "row": -1, "column": 0 }), json!({ "row": 2, "column": 0 })] {
        assert!(
            puzzle
                .call("apply", &json!({ "position": "off", "moves": moves }).to_string(), &Monitor::default())
                .is_err()
        );
    }
}

#[test]
fn a_mistake_names_its_option() {
    let message = |arguments: Value| super::message(&open(arguments).err().unwrap());
    assert_eq!(
        message(json!({ "rule": "plus", "states": "two" })),
        "`states` is wrong: invalid type: string \"two\", expected usize"
    );
    assert!(message(json!({ "rule": "plus", "size": 0 })).starts_with("`size` is wrong: expected ROWSxCOLUMNS"));
    assert!(message(json!({ "rule": "plus", "time_limit": -1 })).starts_with("`time_limit` is wrong"));
    assert!(message(json!({ "rule": "plus", "sise": 3 })).contains("unknown field `sise`"));
    for matrix in [json!([]), json!([[1, 0], [1]]), json!([[0.5]]), json!([1, 0])] {
        assert!(message(json!({ "rule": matrix })).starts_with("a matrix is a list of rows"));
    }
}
