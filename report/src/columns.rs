//! The fields of an analysis that a user can pick.

use flipwise_engine::{Analysis, PartialPosition, Puzzle};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::analysing::Analysing;
use crate::records::AnalysisRecord;
use crate::remedy::Wording;

/// The columns of a sheet, unless others are picked.
const USUAL: [&str; 16] = [
    "name",
    "file",
    "size",
    "cells",
    "moves",
    "states",
    "status",
    "positions",
    "solvable",
    "quiet_patterns",
    "nullity",
    "distribution",
    "gods_number",
    "gods_number_bounds",
    "hardest",
    "message",
];

/// The last two can differ from one run to the next, so no output has them unless they are picked.
const OTHERS: [&str; 4] = ["ordered", Column::RISKY_POSITIONS.0, "method", "seconds"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column(&'static str);

impl Column {
    pub const RISKY_POSITIONS: Self = Self("risky_positions");

    pub fn named(word: &str) -> Result<Self, String> {
        let word = word.trim().to_lowercase().replace('-', "_");
        let names = [&USUAL[..], &OTHERS].concat();
        let known = names.iter().find(|&&name| name == word);
        known.map(|name| Self(name)).ok_or_else(|| format!("the columns are {}", names.join(", ")))
    }

    pub fn name(&self) -> &'static str {
        self.0
    }

    /// Those that were picked, or else the usual ones, with that of dead ends last if it is asked for.
    pub fn names_for_a_sheet(picked: &[Self], dead_ends: bool) -> Vec<&'static str> {
        if picked.is_empty() {
            return USUAL.into_iter().chain(dead_ends.then_some(Self::RISKY_POSITIONS.0)).collect();
        }
        picked.iter().map(Self::name).collect()
    }

    /// Whether the positions have to be counted to fill it. Elimination alone gives the others, at once.
    pub fn needs_count(self, puzzle: &Puzzle) -> bool {
        let frees_a_cell =
            |goal: &PartialPosition| (0..puzzle.board().cell_count()).any(|cell| goal.get(cell).is_none());
        match self.0 {
            "solvable" => puzzle.is_ordered() || puzzle.partial_goals().iter().any(frees_a_cell),
            "status" | "distribution" | "gods_number" | "gods_number_bounds" | "hardest" | "message" => true,
            // These are asked about a count.
            "method" | "seconds" => true,
            _ => false,
        }
    }
}

/// Every field that can be picked.
pub fn fields(item: &Analysing, wording: &dyn Wording) -> Value {
    let mut record = serde_json::to_value(AnalysisRecord::new(item, wording)).expect("a record is plain data");
    record["method"] = item.analysis().map(Analysis::method).into();
    // Whole milliseconds never print with an exponent.
    record["seconds"] = item.analysis().map(|_| item.time.as_millis() as f64 / 1e3).into();
    record
}

/// Some fields of a record, in the order in which they were picked.
pub struct Picked(Vec<(&'static str, Value)>);

impl Picked {
    pub fn new(item: &Analysing, columns: &[Column], wording: &dyn Wording) -> Self {
        let record = fields(item, wording);
        Self(columns.iter().map(|&Column(name)| (name, record[name].clone())).collect())
    }

    pub fn texts(&self) -> Vec<String> {
        self.0.iter().map(|(_, value)| flattened(value)).collect()
    }
}

impl Serialize for Picked {
    /// An object has each key once.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_first = |at: &usize| self.0[..*at].iter().all(|(name, _)| *name != self.0[*at].0);
        serializer.collect_map((0..self.0.len()).filter(is_first).map(|at| (self.0[at].0, &self.0[at].1)))
    }
}

/// A field as text, with a list joined by spaces.
pub fn flattened(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(flattened).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
