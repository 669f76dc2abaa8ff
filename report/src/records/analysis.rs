//! The records of counts.

use flipwise_engine::{Count, Database, Puzzle, Share};
use serde::Serialize;

use super::RuleRecord;
use crate::analysing::{Analysed, Analysing};
use crate::remedy::Wording;
use crate::words;

fn strings(counts: &[Count]) -> Vec<String> {
    counts.iter().map(Count::to_string).collect()
}

#[derive(Default, Serialize)]
pub struct AnalysisRecord<'a> {
    #[serde(flatten)]
    pub rule: RuleRecord<'a>,
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub positions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrangements: Option<String>,
    pub solvable: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risky_positions: Option<String>,
    pub quiet_patterns: Option<String>,
    pub nullity: Option<usize>,
    pub distribution: Option<Vec<String>>,
    pub gods_number: Option<usize>,
    pub gods_number_bounds: Option<[usize; 2]>,
    pub hardest: Vec<String>,
}

impl<'a> AnalysisRecord<'a> {
    pub fn new(item: &'a Analysing, wording: &dyn Wording) -> Self {
        let mut rule = RuleRecord::new(&item.file, item.puzzle.as_ref());
        rule.size = item.size().map(|size| size.to_string());
        let status = item.status_word();
        let done @ Analysed { puzzle, analysis, .. } = match &item.outcome {
            Ok(analysed) => analysed,
            Err(failure) => return Self { rule, status, message: Some(failure.in_words(wording)), ..Self::default() },
        };
        Self {
            rule,
            status,
            message: words::missing_figures(done, wording),
            positions: Some(analysis.positions.to_string()),
            arrangements: analysis.arrangements.as_ref().map(Count::to_string),
            solvable: analysis.solvable.as_ref().map(Count::to_string),
            risky_positions: done.risky_count().map(Count::to_string),
            quiet_patterns: puzzle.is_additive().then(|| analysis.quiet_patterns.to_string()),
            nullity: analysis.nullity,
            distribution: analysis.distribution.as_deref().map(strings),
            gods_number: analysis.gods_number(),
            gods_number_bounds: analysis.gods_number_bounds,
            hardest: analysis.hardest.iter().map(|position| puzzle.format_position(position)).collect(),
        }
    }
}

/// One share of a count, which is saved but says nothing of the distances yet.
#[derive(Serialize)]
pub struct ShardRecord<'a> {
    #[serde(flatten)]
    rule: RuleRecord<'a>,
    status: &'static str,
    pieces: u64,
    all_pieces: u64,
}

impl<'a> ShardRecord<'a> {
    pub fn new(file: &'a str, puzzle: &'a Puzzle, Share { pieces, all_pieces, .. }: Share) -> Self {
        Self { rule: RuleRecord::new(file, Some(puzzle)), status: "saved", pieces, all_pieces }
    }
}

/// A database that was written or verified.
#[derive(Serialize)]
pub struct DatabaseRecord<'a> {
    pub status: &'static str,
    pub name: &'a str,
    pub file: &'a str,
    pub distribution: Vec<String>,
}

impl<'a> DatabaseRecord<'a> {
    pub fn new(file: &'a str, database: &'a Database) -> Self {
        Self { status: "ok", name: database.name(), file, distribution: strings(&database.distribution()) }
    }
}
