//! Snapshots of the screens, with the solver run between keys.

use std::path::Path;
use std::time::{Duration, Instant};

use flipwise_engine::{Pool, Size, Solver};
use flipwise_report::catalogue;
use flipwise_report::marks::Target;
use flipwise_report::request::SizeChoice;
use flipwise_report::session::Session;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::app::App;
use super::picker::Picker;
use super::view;
use crate::arguments::Overrides;
use crate::rules;

fn play(rule: &str, side: Option<usize>, keys: &str, (width, height): (u16, u16)) -> (App, String) {
    let size = side.map(|side| SizeChoice::Fixed(Size { rows: side, columns: side }));
    let puzzle = rules::load(Path::new(rule), &Overrides { size, ..Overrides::default() }).unwrap().puzzle().unwrap();
    let (solver, mut app) = (Solver::new(&puzzle), App::new(Session::new(&puzzle, None, Pool::Solvable, 1), false));
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    for key in keys.chars().map(Some).chain([None]) {
        while let Some(job) = app.session.next_job() {
            app.receive(job.run(&solver)).unwrap();
        }
        terminal.draw(|frame| view::draw(frame, &mut app)).unwrap();
        key.into_iter().for_each(|key| app.handle(&Event::Key(KeyCode::Char(key).into())));
        app.obey_held_key(Instant::now() + Duration::from_secs(60));
    }
    (app, terminal.backend().to_string())
}

#[test]
fn a_dead_end_is_said_with_how_far_to_undo() {
    let screen = |keys: &str| play("../tests/rules/dominoes.toml", None, keys, (80, 24)).1;
    // The board is cleared in edit mode, and then b1 and d1 are pressed.
    assert!(screen("ecehhhhhl ").contains("Undo 1 move to"));
    assert!(screen("ecehhhhhl ll ").contains("Undo 2 moves to"));
    assert!(!screen("ecehhhhhl ll uu").contains("Dead end"));
}

#[test]
fn screens() {
    let screens = [
        ("solution", "lights_out", None, "jls"),
        ("edit_mode", "black_or_white", None, "e "),
        ("proof_after_editing", "black_or_white", None, "e s"),
        ("buttons_and_states", "clocks", None, "s"),
        ("named_cells_not_allowed", "chinese_rings", None, "llllllll "),
        ("holes", "lights_out_cube", None, "i"),
        ("scrolled", "lights_out", Some(40), &"jl".repeat(25)),
        ("win", "mini_lights_out", None, "i i i "),
        ("two_ways", "linked_rings", None, "s"),
        ("two_kinds", "../tests/rules/press_or_force.toml", None, "t s"),
        ("end_stop", "slider_lock", None, "bbbbbbb"),
        ("help", "orbix_4", None, "?"),
    ];
    for (name, rule, side, keys) in screens {
        insta::assert_snapshot!(name, play(rule, side, keys, (80, 24)).1);
    }
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal
        .draw(|frame| Picker::new(["hexagon", "clocks"].into_iter().filter_map(catalogue::find)).draw(frame))
        .unwrap();
    insta::assert_snapshot!("picker", terminal.backend());
}

#[test]
fn harder_and_easier_change_par_by_one() {
    let par = |keys| play("lights_out", None, keys, (80, 24)).0.session.game().par().unwrap().lower_bound().unwrap();
    assert_eq!([par("+"), par("--")], [par("") + 1, par("") - 2]);
}

#[test]
fn the_solution_stays_right_when_the_player_strays_on_a_screen_of_any_size() {
    for (rule, size) in ["hexagon", "clocks", "lights_out_torus_lit_only", "slider_lock", "three_dials"]
        .into_iter()
        .flat_map(|rule| [(1, 1), (3, 5), (12, 7), (30, 9), (200, 60)].map(|size| (rule, size)))
    {
        assert!(play(rule, None, &format!("s?x l j{}", ".".repeat(40)), size).0.session.game().is_won(), "{rule}");
    }
}

#[test]
fn a_right_click_and_a_key_turn_back() {
    let (mut app, _) = play("linked_rings", None, "b", (80, 24));
    let mut places = (0..24).flat_map(|row| (0..80).map(move |column| (column, row)));
    let (column, row) = places.find(|&(x, y)| app.field.target_at(x, y) == Some(Target::Cell(2))).unwrap();
    let kind = MouseEventKind::Down(MouseButton::Right);
    app.handle(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    let names: Vec<_> =
        app.session.game().played().iter().map(|&index| app.session.puzzle().move_name(index)).collect();
    assert_eq!(names, ["inner-", "third-"]);
}

#[test]
fn presses_in_a_row_are_one_move_where_a_dial_turns_by_any_amount() {
    let played = |keys: &str| {
        let session = play("../tests/fixtures/format_2_dials.toml", None, keys, (80, 24)).0.session;
        Vec::from_iter(session.game().played().iter().map(|&index| session.puzzle().move_name(index).into_owned()))
    };
    assert_eq!(played("    b"), ["1+3"]);
    assert_eq!(played(" bl h "), ["2", "1"]);
}

#[test]
fn a_forbidden_position_can_be_edited_but_not_played() {
    let (app, screen) = play("../tests/rules/switches.toml", None, "ecll e", (80, 24));
    assert!(app.session.is_editing() && screen.contains("forbids"), "{screen}");
    let (app, _) = play("../tests/rules/switches.toml", None, "ecll  e", (80, 24));
    assert!(!app.session.is_editing() && app.session.game().par().is_some());
}

#[test]
fn a_name_that_is_typed_is_pressed_even_if_it_starts_with_a_command() {
    let typed = |rule: &str, side: Option<usize>, keys: &str| {
        let mut app = play(rule, side, "", (80, 24)).0;
        for key in keys.chars() {
            app.handle(&Event::Key(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) }.into()));
        }
        assert!(!app.session.is_editing() && !app.session.was_helped() && app.exit.is_none());
        let names = app.session.game().played().iter().map(|&index| app.session.puzzle().move_name(index));
        Vec::from_iter(names).join(" ")
    };
    assert_eq!(typed("lights_out", None, "c3b2\ne5A1a2u"), "c3 b2 e5 a1");
    assert_eq!(typed("lights_out", Some(20), "a1\na12h3q4s5"), "a1 a12 h3 q4 s5");
    assert_eq!(typed("lights_out", None, "a9:a1 3,3\n"), "a1 c3");
    assert_eq!(typed("linked_rings", None, "secondouter:inner-\n"), "second outer inner-");
    assert_eq!(typed("clocks", None, "19"), "1 9");
}

#[test]
fn every_cell_and_button_of_the_catalogue_is_on_a_small_screen_and_in_reach_of_the_arrows() {
    for variant in catalogue::VARIANTS {
        let (mut app, screen) = play(variant.name, None, "", (80, 24));
        let mut reached = vec![app.field.cursor];
        for at in 0.. {
            let Some(&from) = reached.get(at) else { break };
            for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                app.field.cursor = from;
                app.field.go(down, right);
                reached.extend(Some(app.field.cursor).filter(|target| !reached.contains(target)));
            }
        }
        let all = app.session.puzzle().board().cell_count() + app.session.targets().buttons().len();
        let places = (0..24).flat_map(|y| (0..80).map(move |x| (x, y)));
        let shown: std::collections::HashSet<_> = places.filter_map(|(x, y)| app.field.target_at(x, y)).collect();
        assert_eq!([reached.len(), shown.len()], [all, all], "{screen}");
    }
}
