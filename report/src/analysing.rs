//! Analysing one rule.

use std::time::Duration;

use flipwise_engine::{Analysis, Count, PieceStore, Puzzle, Size, SolveError, Solver};

use crate::failure::Result;

/// A report on a board with more cells than this leaves its pictures out.
pub const MOST_DRAWN: usize = 1600;

/// The time limit of an analysis, unless another is given.
pub const USUAL_TIME: Duration = Duration::from_secs(60);

const QUIET_PATTERNS_SHOWN: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct AnalyzeRequest<'a> {
    /// Leave out the distances, and give only what needs no counting.
    pub outline_only: bool,
    /// Count the positions that have a move into a dead end.
    pub dead_ends: bool,
    /// Where the pieces of the count are saved.
    pub store: Option<&'a dyn PieceStore>,
}

/// One rule of the input, and what came of it.
pub struct Analysing {
    /// The path or name as given.
    pub file: String,
    /// The size that was asked for, where the rule is analysed in several.
    pub size: Option<Size>,
    pub puzzle: Option<Puzzle>,
    pub outcome: Result<Analysed>,
    /// How long the analysis took, without any wait for its turn.
    pub time: Duration,
}

pub struct Analysed {
    pub puzzle: Puzzle,
    pub analysis: Analysis,
    /// A few, where the board is small enough to draw.
    pub quiet_patterns: Vec<Vec<u8>>,
    /// If it was asked for. A limit does not cost the rest of the analysis.
    pub risky_positions: Option<Result<Count>>,
}

impl AnalyzeRequest<'_> {
    pub fn analyze(&self, solver: &Solver) -> Result<Analysed> {
        let puzzle = solver.puzzle().clone();
        let analysis = match self.store {
            _ if self.outline_only => solver.outline()?,
            Some(store) => solver.analyze_with(store)?,
            None => solver.analyze()?,
        };
        let is_small = puzzle.board().cell_count().max(puzzle.move_count()) <= MOST_DRAWN;
        // In an ordered rule there may be no order in which a quiet pattern can be pressed.
        let shows_patterns = is_small && !puzzle.is_ordered();
        let quiet_patterns = if shows_patterns { solver.quiet_patterns(QUIET_PATTERNS_SHOWN)? } else { Vec::new() };
        let risky_positions = match self.dead_ends.then(|| solver.risky_positions()) {
            Some(Err(cancelled @ SolveError::Cancelled)) => return Err(cancelled.into()),
            counted => counted.map(|counted| Ok(counted?)),
        };
        Ok(Analysed { puzzle, analysis, quiet_patterns, risky_positions })
    }
}

impl Analysed {
    pub fn risky_count(&self) -> Option<&Count> {
        self.risky_positions.as_ref()?.as_ref().ok()
    }
}

impl Analysing {
    pub fn name(&self) -> &str {
        self.puzzle.as_ref().map_or(&self.file, Puzzle::name)
    }

    pub fn size(&self) -> Option<Size> {
        self.puzzle.as_ref().map(|puzzle| puzzle.board().size()).or(self.size)
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.outcome.as_ref().ok().map(|analysed| &analysed.analysis)
    }

    /// The `status` of its record, which says what is known of God's number.
    pub fn status_word(&self) -> &'static str {
        match self.analysis() {
            Some(analysis) if analysis.gods_number().is_some() => "exact",
            Some(_) => "bounded",
            None => "error",
        }
    }
}
