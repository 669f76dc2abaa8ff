//! How many positions of a batch came out each way.

use flipwise_report::solving::Verdict;
use flipwise_report::words::{self, counted, grouped};

use crate::failure::Status;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    solved: usize,
    unsolvable: usize,
    failed: usize,
    /// Those that were solved or proven unsolvable, and fail their check.
    flawed: usize,
    losable: usize,
}

impl Totals {
    pub fn count(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Solved => self.solved += 1,
            Verdict::Unsolvable => self.unsolvable += 1,
            Verdict::Error => self.failed += 1,
        }
    }

    pub fn count_flaw(&mut self) {
        self.flawed += 1;
    }

    pub fn count_losable(&mut self) {
        self.losable += 1;
    }

    pub fn add(&mut self, more: Self) {
        self.solved += more.solved;
        self.unsolvable += more.unsolvable;
        self.failed += more.failed;
        self.flawed += more.flawed;
        self.losable += more.losable;
    }

    pub fn positions(self) -> usize {
        self.solved + self.unsolvable + self.failed
    }

    pub fn has_answers(self) -> bool {
        self.failed < self.positions()
    }

    pub fn sentence(self) -> String {
        let (positions, errors) = (counted(self.positions(), "position"), counted(self.failed, "error"));
        format!("{positions}: {} solved, {} unsolvable, {errors}.", grouped(self.solved), grouped(self.unsolvable))
    }

    pub fn risk_sentence(self) -> Option<String> {
        (self.losable > 0).then(|| words::losable(self.losable, self.positions()))
    }

    pub fn check_sentence(self) -> String {
        match self.flawed + self.failed {
            0 => "Every level passes.".into(),
            1 => "1 level fails.".into(),
            failing => format!("{} fail.", counted(failing, "level")),
        }
    }

    pub fn status(self) -> Status {
        match self {
            Self { failed: 1.., .. } => Status::Failed,
            Self { unsolvable: 1.., .. } | Self { flawed: 1.., .. } => Status::Unsolvable,
            _ => Status::Done,
        }
    }
}
