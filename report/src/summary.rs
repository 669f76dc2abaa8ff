//! The tables that sum up an analysis or a batch, for any format that has tables.

use flipwise_engine::{Count, Size};

use crate::analysing::{Analysed, Analysing};
use crate::printable::printable;
use crate::words;

const HEADINGS: [&str; 8] = ["Rule", "Size", "States", "Solvable", "Share", "Quiet patterns", "God's number", "Status"];

pub struct Field {
    pub text: String,
    /// What it sorts by, if not by its text.
    pub rank: Option<f64>,
}

impl Field {
    fn text(text: &str) -> Self {
        Self { text: printable(text).into(), rank: None }
    }

    fn ranked(text: String, rank: f64) -> Self {
        Self { text, rank: Some(rank) }
    }

    fn unknown() -> Self {
        Self::ranked(String::new(), f64::MIN)
    }
}

/// The column of dead ends is there only if they were asked for, and comes before the status.
fn has_dead_ends(items: &[Analysing]) -> bool {
    items.iter().flat_map(|item| &item.outcome).any(|done| done.risky_positions.is_some())
}

pub fn headings(items: &[Analysing]) -> Vec<&'static str> {
    let mut headings = HEADINGS.to_vec();
    if has_dead_ends(items) {
        headings.insert(HEADINGS.len() - 1, "With a losing move");
    }
    headings
}

/// For each item, a field for each of the [`headings`].
pub fn rows(items: &[Analysing]) -> impl Iterator<Item = Vec<Field>> {
    let has_dead_ends = has_dead_ends(items);
    items.iter().map(move |item| {
        let mut fields = Vec::from(row(item));
        if has_dead_ends {
            let count = item.outcome.as_ref().ok().and_then(Analysed::risky_count);
            let field =
                count.map_or_else(Field::unknown, |count| Field::ranked(words::number(count), count.log2().max(-1.0)));
            fields.insert(HEADINGS.len() - 1, field);
        }
        fields
    })
}

/// One field for each of the [`HEADINGS`].
fn row(item: &Analysing) -> [Field; 8] {
    let [mut size, mut states, mut solvable, mut share, mut quiet, mut gods_number] =
        [(); 6].map(|()| Field::unknown());
    if let Some(asked) = item.size() {
        let text = item.puzzle.as_ref().map_or(asked.to_string(), words::size);
        size = Field::ranked(text, asked.rows as f64 * asked.columns as f64);
    }
    if let Some(puzzle) = &item.puzzle {
        states = Field::ranked(words::states(puzzle), puzzle.states() as f64);
    }
    if let Ok(Analysed { puzzle, analysis, .. }) = &item.outcome {
        let total = |count: &Count| Field::ranked(words::total(count, puzzle), count.log2());
        if puzzle.is_additive() {
            quiet = total(&analysis.quiet_patterns);
        }
        if let Some(count) = &analysis.solvable {
            solvable = total(count);
            share = Field::ranked(words::share(analysis, puzzle), count.log2() - words::candidates(analysis).log2());
        }
        if let Some([low, _]) = analysis.gods_number_bounds {
            gods_number = Field::ranked(words::gods_number(analysis), low as f64);
        }
    }
    [Field::text(item.name()), size, states, solvable, share, quiet, gods_number, Field::text(item.status_word())]
}

/// "24 puzzles: 23 exact, 1 bounded".
pub fn tally(items: &[Analysing]) -> String {
    let mut counts = Vec::new();
    for (status, word) in [("exact", "exact"), ("bounded", "bounded"), ("error", "failed")] {
        let count = items.iter().filter(|item| item.status_word() == status).count();
        if count > 0 {
            counts.push(format!("{count} {word}"));
        }
    }
    format!("{}: {}", words::counted(items.len(), "puzzle"), counts.join(", "))
}

/// God's number of one rule by rows and columns.
pub struct SizeGrid {
    pub name: String,
    pub columns: Vec<usize>,
    pub rows: Vec<GridRow>,
}

pub struct GridRow {
    /// The number of rows, or "n" where all the boards are square.
    pub heading: String,
    /// For each column, the item and its God's number.
    pub entries: Vec<Option<(usize, String)>>,
}

/// One item that was analysed in a size that was asked for.
struct Resized<'a> {
    number: usize,
    item: &'a Analysing,
    size: Size,
}

/// A grid for each rule that was analysed in several sizes.
pub fn size_grids(items: &[Analysing]) -> Vec<SizeGrid> {
    let resized: Vec<Resized> = items
        .iter()
        .enumerate()
        .filter_map(|(number, item)| Some(Resized { number, item, size: item.size? }))
        .collect();
    // The sizes of one rule rise, so a fall shows that the same file was given again.
    let is_next_size = |a: &Resized, b: &Resized| {
        a.item.file == b.item.file && (a.size.rows, a.size.columns) < (b.size.rows, b.size.columns)
    };
    resized.chunk_by(is_next_size).filter(|sizes| sizes.len() > 1).map(size_grid).collect()
}

fn size_grid(sizes: &[Resized]) -> SizeGrid {
    let mut columns: Vec<usize> = sizes.iter().map(|each| each.size.columns).collect();
    columns.sort_unstable();
    columns.dedup();
    let all_square = sizes.iter().all(|each| each.size.rows == each.size.columns);
    let mut rows = Vec::new();
    for row in sizes.chunk_by(|a, b| all_square || a.size.rows == b.size.rows) {
        let entry = |&column: &usize| {
            let found = row.iter().find(|each| each.size.columns == column)?;
            Some((found.number, found.item.analysis().map_or("error".into(), words::gods_number)))
        };
        let heading = if all_square { "n".into() } else { row[0].size.rows.to_string() };
        rows.push(GridRow { heading, entries: columns.iter().map(entry).collect() });
    }
    SizeGrid { name: printable(sizes[0].item.name()).into(), columns, rows }
}

/// Distances in a row that have the same count.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bar {
    /// The first of them, unless nothing is at that distance or the bar stands for those that are left out.
    pub first: Option<usize>,
    /// "7", or "0-511".
    pub distances: String,
    pub count: String,
    /// Against the longest bar, from 0 to 1.
    pub length: f64,
}

/// Each count against the greatest, from 0 to 1.
pub fn heights(distribution: &[Count]) -> Vec<f64> {
    let greatest = distribution.iter().max().map_or(0.0, Count::log2);
    distribution.iter().map(|count| (count.log2() - greatest).exp2()).collect()
}

/// A bar for each distance. A long distribution joins equal counts, and a longer one keeps only its ends.
pub fn bars(distribution: &[Count]) -> Vec<Bar> {
    const JOIN_FROM: usize = 40;
    const MOST: usize = 200;
    let (heights, mut first) = (heights(distribution), 0);
    let runs: Vec<_> = distribution.chunk_by(|a, b| distribution.len() > JOIN_FROM && a == b).collect();
    let mut bars = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        if runs.len() <= MOST || !(MOST / 8..runs.len() - MOST / 8).contains(&at) {
            let (distances, each) = match run.len() {
                1 => (first.to_string(), ""),
                len => (format!("{first}-{}", first + len - 1), " each"),
            };
            bars.push(Bar {
                first: (heights[first] > 0.0).then_some(first),
                distances,
                count: words::number(&run[0]) + each,
                length: heights[first],
            });
        } else if at == MOST / 8 {
            bars.push(Bar {
                first: None,
                distances: "...".into(),
                count: "(all are in JSON and CSV)".into(),
                length: 0.0,
            });
        }
        first += run.len();
    }
    bars
}
