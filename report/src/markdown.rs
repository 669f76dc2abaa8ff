//! A Markdown report of analyses.

use std::io::{self, Write};

use crate::analysing::{Analysing, MOST_DRAWN};
use crate::printable::printable;
use crate::remedy::Wording;
use crate::summary;
use crate::words;

/// Users' text, with everything that could start markup escaped.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' | '@' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

/// The first column is text, and the rest are figures.
pub fn table<R: IntoIterator<Item = String>>(
    output: &mut impl Write,
    headings: &[&str],
    rows: impl Iterator<Item = R>,
) -> io::Result<()> {
    writeln!(output, "\n| {} |\n|---|{}", headings.join(" | "), "--:|".repeat(headings.len() - 1))?;
    for row in rows {
        writeln!(output, "| {} |", row.into_iter().map(|field| escaped(&field)).collect::<Vec<_>>().join(" | "))?;
    }
    Ok(())
}

pub fn report(
    output: &mut impl Write,
    items: &[Analysing],
    with_details: bool,
    wording: &dyn Wording,
) -> io::Result<()> {
    writeln!(output, "# Toggle puzzle analysis\n\n{}.", summary::tally(items))?;
    table(output, &summary::headings(items), summary::rows(items).map(|row| row.into_iter().map(|field| field.text)))?;
    for grid in summary::size_grids(items) {
        writeln!(output, "\n## God's number by size: {}", escaped(&grid.name))?;
        let columns: Vec<String> = grid.columns.iter().map(usize::to_string).collect();
        let headings: Vec<&str> = ["Rows by columns"].into_iter().chain(columns.iter().map(String::as_str)).collect();
        let rows = grid.rows.into_iter().map(|row| {
            [row.heading].into_iter().chain(row.entries.into_iter().map(|entry| entry.unwrap_or_default().1))
        });
        table(output, &headings, rows)?;
    }
    items.iter().filter(|_| with_details).try_for_each(|item| details(output, item, wording))
}

fn details(output: &mut impl Write, item: &Analysing, wording: &dyn Wording) -> io::Result<()> {
    let done = match &item.outcome {
        Ok(done) => done,
        Err(failure) => {
            return writeln!(output, "\n## {}\n\nError: {}", escaped(item.name()), escaped(&failure.in_words(wording)));
        }
    };
    let (analysis, puzzle) = (&done.analysis, &done.puzzle);
    // The dimensions come first, so that users' text never starts a line.
    let about = puzzle.about().map(|about| format!(" {}", escaped(about))).unwrap_or_default();
    writeln!(output, "\n## {}\n\n{}.{about}\n", escaped(&words::title(puzzle)), words::dimensions(puzzle))?;
    for (name, figure) in words::figures(done) {
        writeln!(output, "- {name}: {figure}")?;
    }
    if let Some(reason) = words::missing_figures(done, wording) {
        writeln!(output, "\n{reason}")?;
    }
    if let Some(distribution) = &analysis.distribution {
        table(
            output,
            &["Distance", "Positions"],
            summary::bars(distribution).into_iter().map(|bar| [bar.distances, bar.count]),
        )?;
    }
    if !analysis.hardest.is_empty() && puzzle.board().cell_count() <= MOST_DRAWN {
        writeln!(output, "\n{}:\n", words::hardest_heading(analysis, puzzle))?;
        // Nothing can break out of an indented block.
        analysis
            .hardest
            .iter()
            .try_for_each(|position| writeln!(output, "    {}", puzzle.format_position(position)))?;
    }
    Ok(())
}
