//! The words around the board.

use flipwise_engine::{Answer, Puzzle, Solution, Turn};
use flipwise_report::printable::printable;
use flipwise_report::proofs;
use flipwise_report::session::{Session, Shown};
use flipwise_report::words::{self, counted};

use super::app::App;
use crate::failure::Flags;

/// The runs of a solution that the status line lists.
const MOST_LISTED: usize = 12;

pub fn score(session: &Session) -> String {
    if !session.has_position() {
        return String::new();
    }
    let par = session.par_in_words();
    if session.is_editing() {
        "EDITING".into()
    } else {
        let tool = session.tool().map(|tool| format!("Using {}  ", printable(tool))).unwrap_or_default();
        let cost =
            if session.puzzle().has_costs() { format!("Cost {}  ", session.game().cost()) } else { String::new() };
        let par = if session.was_helped() && session.is_campaign() { format!("{par}  Helped") } else { par };
        format!("{tool}Moves {}  {cost}{par}", session.game().moves_made())
    }
}

/// What the status line says when no command has just spoken.
pub fn standing(session: &Session) -> String {
    if session.is_dealing() {
        return "Dealing… Esc stops.".into();
    }
    if session.is_forbidden() {
        return words::FORBIDDEN.into();
    }
    let left = words::pieces_left(session.puzzle(), session.game().position())
        .map(|left| format!(" {left}"))
        .unwrap_or_default();
    if session.is_editing() {
        return format!("Copy the board from your game. Then press i for one hint, or s for the whole answer.{left}");
    }
    if let Some(prompt) = session.prompt() {
        return prompt;
    }
    if let Some(dead_end) = session.dead_end().filter(|_| session.shown() != Shown::Solution) {
        return format!("{dead_end} Press u to undo, or s to see why.");
    }
    if session.shown() == Shown::Nothing {
        let is_lost = matches!(session.game().way(), Some(Answer::Impossible(_)));
        let warning = if is_lost { " It cannot be reached from here: press s to see why." } else { "" };
        let best = session.best_in_words().map(|best| format!(" {best}.")).unwrap_or_default();
        return format!("Goal: {}.{left}{best}{warning}", words::goals(session.puzzle()));
    }
    match (session.shown_answer(), session.solver_failure()) {
        (Some(answer), _) => explain(session, answer),
        (None, Some(failure)) => format!("This rule is too large to solve: {}.", failure.in_words(&Flags)),
        (None, None) => "Solving…".into(),
    }
}

pub fn after_a_win(session: &Session) -> String {
    let tally = session.tally_in_words().unwrap_or_default();
    match session.level() {
        Some((level, levels)) if level + 1 < levels => {
            format!("{tally} Press n for the next level, or r to try again.")
        }
        Some(_) => format!("That was the last level. {tally} Press - to go back."),
        None => "Press n for another, + for a harder one, or r to try this one again.".into(),
    }
}

fn explain(session: &Session, answer: &Answer) -> String {
    let (puzzle, verdict) = (session.puzzle(), words::verdict(session.puzzle(), answer));
    let solution = match answer {
        Answer::Shortest(solution) | Answer::BestFound { solution, .. } => solution,
        Answer::Impossible(proof) => {
            let parts = proofs::parts(puzzle, session.game().position(), proof);
            let others = if parts.len() > 1 { " `flipwise solve` shows the other goals' proofs." } else { "" };
            return format!("{verdict}. {}{others}", parts[0].words);
        }
    };
    let Some(hint) = session.game().hint() else { return format!("{verdict}.") };
    if session.shown() == Shown::Hint {
        format!("Hint: {}. {verdict}.", words::step(puzzle, (hint, 1)))
    } else if words::has_own_words(puzzle, solution) {
        format!("{verdict}. Next: {}.", words::step(puzzle, (hint, 1)))
    } else if puzzle.is_ordered() {
        format!("{verdict}, in this order: {}.", first_moves(puzzle, solution))
    } else if session.tool().is_some() || puzzle.button_of(hint) == flipwise_engine::Button::Several {
        format!("{verdict}, in any order: {}.", first_moves(puzzle, solution))
    } else if solution.runs().any(|(index, _)| puzzle.amount(index) < 0) {
        format!("{verdict}. Press each as often as its mark says; a minus is back.")
    } else if puzzle.states() == 2 {
        format!("{verdict}. Press each ●, in any order.")
    } else {
        format!("{verdict}. Press each as often as its mark says.")
    }
}

fn first_moves(puzzle: &Puzzle, solution: &Solution) -> String {
    let runs = || solution.runs().take(MOST_LISTED);
    let listed = words::runs(puzzle, runs());
    match solution.len() - runs().map(|(_, times)| times).sum::<usize>() {
        0 => listed,
        more => format!("{listed} and {}", counted(more, "further move")),
    }
}

/// The keys that matter most just now, each with what it does.
pub fn keys(App { session, field, has_picker, .. }: &App) -> Vec<(&'static str, &'static str)> {
    let own: &[_] = if session.is_editing() {
        &[("Space", "change"), ("0-9", "set"), ("c", "clear"), ("f", "fill"), ("u", "undo"), ("e", "play")]
    } else if session.shown() == Shown::Solution {
        &[("Space", "press"), (".", "next move"), ("p", "play all"), ("u", "undo"), ("s", "hide")]
    } else if session.is_campaign() {
        &[("Space", "press"), ("u", "undo"), ("i", "hint"), ("r", "restart"), ("- +", "level")]
    } else {
        &[("Space", "press"), ("u", "undo"), ("i", "hint"), ("s", "solution"), ("n", "new"), ("e", "edit")]
    };
    let mut keys = own.to_vec();
    // These matter more than the last few, which the help lists.
    let can_turn_back =
        session.move_at(field.cursor).is_some_and(|index| session.puzzle().turn(index) != Turn::Forward);
    for (applies, key) in [(session.tool().is_some(), ("t", "kind")), (can_turn_back, ("b", "back"))] {
        if applies && !session.is_editing() {
            keys.insert(1, key);
        }
    }
    match (session.puzzle().walker().is_some(), session.is_editing()) {
        (true, true) => keys.insert(2, ("w", "walker")),
        (true, false) => keys.insert(0, ("arrows", "walk")),
        (false, true) if session.piece_in_hand().is_some() => _ = keys.splice(2..2, [("t", "piece"), ("w", "used")]),
        (false, false) if session.targets().can_drag() => keys.insert(1, ("Shift-arrow", "drag")),
        _ => {}
    }
    keys.truncate(if keys.iter().any(|(key, _)| key.len() > 5) { 5 } else { 6 });
    [&keys[..], &[("?", "help"), ("q", if *has_picker { "leave" } else { "quit" })]].concat()
}
