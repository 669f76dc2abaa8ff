//! What is found out, as plain data for JSON and CSV. `docs/commands.md` describes each field.
//!
//! Fields may be added, but are never renamed or removed. Counts that can pass 2^53 are strings.

mod analysis;
mod level;
mod rule;
mod solution;

use serde::Serialize;

use crate::failure::Failure;
use crate::remedy::Wording;

pub use analysis::{AnalysisRecord, DatabaseRecord, ShardRecord};
pub use level::{BoardRecord, LevelRecord};
pub use rule::{CheckRecord, EffectRecord, RuleRecord, ShowRecord};
pub use solution::{
    ApplyRecord, CertificateRecord, ClosestRecord, DealRecord, HintRecord, RunRecord, SizedRecord, SolveRecord,
    StepRecord,
};

/// Any record, with the version of the format in front.
#[derive(Serialize)]
pub struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    record: T,
}

impl<T> Versioned<T> {
    pub fn new(record: T) -> Self {
        Self { version: 1, record }
    }
}

/// What stands in for a record where there is nothing but an error.
#[derive(Serialize)]
pub struct FailureRecord {
    pub status: &'static str,
    pub message: String,
}

impl FailureRecord {
    pub fn new(failure: &Failure, wording: &dyn Wording) -> Self {
        Self { status: "error", message: failure.in_words(wording) }
    }
}
