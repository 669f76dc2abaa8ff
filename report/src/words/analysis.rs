//! The figures of an analysis.

use flipwise_engine::{Analysis, Count, Puzzle, Share};

use super::numbers::{counted, number, total};
use super::rule::move_names;
use crate::analysing::Analysed;
use crate::failure::remedy_for_work;
use crate::remedy::{Remedy, Setting, Wording};

/// The positions that a share is of. Where moves carry pieces, only those that have the right ones are worth counting.
pub fn candidates(analysis: &Analysis) -> &Count {
    analysis.arrangements.as_ref().unwrap_or(&analysis.positions)
}

/// "all", "1 in 256" or "37.5%".
pub fn share(analysis: &Analysis, puzzle: &Puzzle) -> String {
    let Some(solvable) = &analysis.solvable else { return "unknown".into() };
    let all = candidates(analysis);
    let (fraction, one_in) = ((solvable.log2() - all.log2()).exp2(), all.checked_div(solvable).unwrap_or_default());
    if solvable == all {
        "all".into()
    } else if solvable.to_u64() == Some(0) {
        "none".into()
    } else if all.is_multiple_of(solvable) {
        format!("1 in {}", total(&one_in, puzzle))
    } else if fraction > 0.999 {
        "over 99.9%".into()
    } else if fraction >= 0.01 {
        format!("{:.1}%", 100.0 * fraction)
    } else {
        format!("about 1 in {}", number(&one_in).trim_start_matches("about "))
    }
}

pub fn gods_number(analysis: &Analysis) -> String {
    match analysis.gods_number_bounds {
        Some([low, high]) if low == high => low.to_string(),
        Some([low, high]) => format!("{low} to {high}"),
        None => "unknown".into(),
    }
}

/// The figures of an analysis, each with its name.
pub fn figures(Analysed { analysis, puzzle, risky_positions, .. }: &Analysed) -> Vec<(&'static str, String)> {
    let solvable =
        analysis.solvable.as_ref().map(|solvable| format!("{} ({})", total(solvable, puzzle), share(analysis, puzzle)));
    let independent = analysis.nullity.map(|nullity| format!(" ({nullity} independent)")).unwrap_or_default();
    let figures = [
        Some(("Positions", total(&analysis.positions, puzzle))),
        analysis.arrangements.as_ref().map(|count| ("With the goal's pieces", total(count, puzzle))),
        Some(("Solvable", solvable.unwrap_or_else(|| "unknown".into()))),
        risky_positions
            .as_ref()
            .map(|count| ("With a move into a dead end", count.as_ref().map_or("unknown".into(), number))),
        puzzle
            .is_additive()
            .then(|| ("Quiet patterns", format!("{}{independent}", total(&analysis.quiet_patterns, puzzle)))),
        Some((if puzzle.has_costs() { "God's number, as a cost" } else { "God's number" }, gods_number(analysis))),
    ];
    figures.into_iter().flatten().collect()
}

/// Why some of the figures are missing, if any is.
pub fn missing_figures(analysed: &Analysed, wording: &dyn Wording) -> Option<String> {
    let failure = analysed.risky_positions.as_ref().and_then(|count| count.as_ref().err());
    let of_dead_ends = failure.map(|why| format!("The dead ends were not counted: {}.", why.in_words(wording)));
    missing_distribution(&analysed.analysis, wording)
        .into_iter()
        .chain(of_dead_ends)
        .reduce(|first, second| first + " " + &second)
}

/// Why there is no count at each distance, if there is none.
pub fn missing_distribution(analysis: &Analysis, wording: &dyn Wording) -> Option<String> {
    if analysis.distribution.is_some() {
        return None;
    }
    if analysis.is_exact {
        return Some("The count at each distance is left out: it would pass the limit of ten million digits.".into());
    }
    let Some(reason) = &analysis.shortfall else { return Some("The distances were not counted, as asked.".into()) };
    let option = match remedy_for_work(reason) {
        Some(Remedy::MoreMemory) => wording.option(Setting::Memory),
        Some(Remedy::MoreTime) => wording.option(Setting::TimeLimit),
        _ => None,
    };
    let option = option.map(|option| format!(" ({option})")).unwrap_or_default();
    let proven = match analysis.gods_number_bounds {
        Some([low, high]) if low == high => " God's number is proven.",
        Some(_) => " The bounds are proven.",
        None => "",
    };
    Some(format!("The distances were not counted: {reason}{option}.{proven}"))
}

pub fn shard(puzzle: &Puzzle, Share { pieces, all_pieces, .. }: Share) -> String {
    if pieces == 0 {
        let all = counted(all_pieces as usize, "piece");
        return format!("{}: this shard has nothing to count, as there are only {all}.", super::title(puzzle));
    }
    let pieces = format!("{pieces} of {}", counted(all_pieces as usize, "piece"));
    format!("{}: this shard's share, {pieces}, is saved. A run with no shard adds them all up.", super::title(puzzle))
}

pub fn hardest_heading(analysis: &Analysis, puzzle: &Puzzle) -> String {
    match analysis.gods_number_bounds {
        Some([low, high]) if low < high && puzzle.has_costs() => format!("Hardest found, at a cost of {low}"),
        Some([low, high]) if low < high => format!("Hardest found, at {}", counted(low, "move")),
        _ => "Hardest positions".into(),
    }
}

pub const QUIET_HEADING: &str = "Presses that change nothing";

/// The moves of a quiet pattern, which gives a number of presses for each.
pub fn presses(puzzle: &Puzzle, presses: &[u8]) -> String {
    move_names(puzzle, presses.iter().enumerate().flat_map(|(index, &times)| std::iter::repeat_n(index, times.into())))
}
