//! Analyses as text.

use std::io::{self, Write};

use flipwise_report::analysing::{Analysed, Analysing, MOST_DRAWN};
use flipwise_report::picture::Picture;
use flipwise_report::summary;
use flipwise_report::words;

use super::{Text, board};
use crate::failure::Flags;

const BAR_WIDTH: f64 = 36.0;

/// Eighths of a character, and at least one so that no count looks like none.
fn bar(length: f64) -> String {
    let eighths = ((8.0 * BAR_WIDTH * length).round() as usize).max(usize::from(length > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

impl<W: Write> Text<W> {
    pub fn analysing(&mut self, item: &Analysing) -> io::Result<()> {
        match &item.outcome {
            Ok(done) => self.analysed(done),
            Err(failure) => {
                self.heading(
                    &item.size().map_or_else(|| item.name().into(), |size| format!("{} ({size})", item.name())),
                )?;
                self.line(&format!("error: {}", failure.in_words(&Flags)))
            }
        }
    }

    fn analysed(&mut self, done: &Analysed) -> io::Result<()> {
        let Analysed { puzzle, analysis, quiet_patterns, .. } = done;
        self.heading(&words::title(puzzle))?;
        self.line(&words::dimensions(puzzle))?;
        self.gap()?;
        self.table(words::figures(done).into_iter().map(|(name, figure)| [name.into(), figure]), 0..0)?;
        self.gap()?;
        if let Some(distribution) = &analysis.distribution {
            let rows =
                summary::bars(distribution).into_iter().map(|each| [each.distances, each.count, bar(each.length)]);
            self.table([["Distance", "Positions", ""].map(String::from)].into_iter().chain(rows), 0..2)?;
        }
        if let Some(reason) = words::missing_figures(done, &Flags) {
            self.paragraph(&reason)?;
        }
        if !analysis.hardest.is_empty() {
            self.gap()?;
            if puzzle.board().cell_count() > MOST_DRAWN {
                return self.line(&format!(
                    "{}: too large to show here; use --format json.",
                    words::hardest_heading(analysis, puzzle)
                ));
            }
            self.line(&format!("{}:", words::hardest_heading(analysis, puzzle)))?;
            analysis
                .hardest
                .iter()
                .try_for_each(|position| self.line(&format!("  {}", puzzle.format_position(position))))?;
        }
        if !quiet_patterns.is_empty() {
            self.gap()?;
            self.line(&format!("{}, such as:", words::QUIET_HEADING))?;
            let draw = |presses: &Vec<u8>| match Picture::of_quiet_pattern(puzzle, presses) {
                Some(picture) => board::lines(&picture, false),
                None => vec![words::presses(puzzle, presses)],
            };
            self.side_by_side(&quiet_patterns.iter().map(draw).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// A table of the columns that the user picked.
    pub fn picked(&mut self, headings: &[&str], rows: Vec<Vec<String>>) -> io::Result<()> {
        self.table([headings.iter().copied().map(String::from).collect()].into_iter().chain(rows), 0..0)
    }

    pub fn summary(&mut self, items: &[Analysing]) -> io::Result<()> {
        let headings = Vec::from_iter(summary::headings(items).into_iter().map(String::from));
        let figures = 1..headings.len() - 1;
        let rows = summary::rows(items).map(|row| row.into_iter().map(|field| field.text).collect());
        self.table([headings].into_iter().chain(rows), figures)?;
        for grid in summary::size_grids(items) {
            self.gap()?;
            self.heading(&format!("God's number by size: {}", grid.name))?;
            let heading =
                [String::new()].into_iter().chain(grid.columns.iter().map(usize::to_string)).collect::<Vec<_>>();
            let rows = grid.rows.into_iter().map(|row| {
                [row.heading + ":"]
                    .into_iter()
                    .chain(row.entries.into_iter().map(|entry| entry.unwrap_or_default().1))
                    .collect()
            });
            self.table([heading].into_iter().chain(rows), 0..usize::MAX)?;
        }
        self.gap()?;
        self.line(&format!("{}.", summary::tally(items)))
    }
}
