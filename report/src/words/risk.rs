//! Dead ends.

use flipwise_engine::{Game, Puzzle, Risk};

use super::numbers::{counted, grouped};
use super::rule::move_names;

/// "37%", "0.52%" or "1 in 4,100".
fn chance(chance: f64) -> String {
    let one_in = 1.0 / chance;
    match chance {
        0.995.. => "over 99%".into(),
        0.095.. => format!("{:.0}%", 100.0 * chance),
        0.0095.. => format!("{:.1}%", 100.0 * chance),
        1e-6.. => format!("1 in {}", grouped(one_in.round())),
        _ => format!("1 in {one_in:.1e}"),
    }
}

/// What a designer should know of a level. One that has no solution needs no more said.
pub fn risk(puzzle: &Puzzle, risk: &Risk) -> Option<String> {
    if risk.chance == 1.0 {
        return Some("It cannot be lost: no dead end can be reached.".into());
    }
    let losing = match &risk.losing_moves[..] {
        [] => "No first move loses, but a later one can".into(),
        moves => format!("First moves that lose: {}", move_names(puzzle, moves.iter().copied())),
    };
    (risk.chance > 0.0).then(|| format!("{losing}. Chance that random moves win: {}.", chance(risk.chance)))
}

/// "34 of 40 levels can be lost."
pub fn losable(losable: usize, levels: usize) -> String {
    format!("{} of {} can be lost, by a move into a dead end.", grouped(losable), counted(levels, "level"))
}

/// What to tell a player who is in a dead end.
pub fn dead_end(game: &Game) -> Option<String> {
    let (least, most) = game.moves_to_undo()?.into_inner();
    let doubt = if least < most { "at least " } else { "" };
    Some(format!("Dead end: the goal cannot be reached from here. Undo {doubt}{} to get out.", counted(least, "move")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_is_never_rounded_to_all_or_nothing() {
        let worded = [0.999_999, 0.994, 0.5, 0.0312, 0.000_25, 2.5e-9].map(chance);
        assert_eq!(worded, ["over 99%", "99%", "50%", "3.1%", "1 in 4,000", "1 in 4.0e8"]);
    }
}
