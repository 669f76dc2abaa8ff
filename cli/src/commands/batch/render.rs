//! Turns results into bytes, on the thread that found them.

use flipwise_report::pack::Flaw;
use flipwise_report::records::{LevelRecord, SolveRecord};
use flipwise_report::review::Card;
use flipwise_report::risks::can_be_lost;
use flipwise_report::solving::{SolveRequest, Solving};

use super::Prepared;
use super::totals::Totals;
use crate::arguments::{Format, Solve};
use crate::failure::{Flags, Result};
use crate::render::csv::Sheet;
use crate::render::json;
use crate::render::text::Text;

/// Some results, rendered.
pub struct Piece {
    /// It holds the bytes of every format, and keeps its buffer for a row from one item to the next.
    pub sheet: Sheet<Vec<u8>>,
    /// The levels of a review sheet, which is written whole at the end.
    pub cards: Vec<Card>,
    /// What the format has no place for.
    pub remarks: Vec<String>,
    pub totals: Totals,
}

impl Piece {
    pub fn with_room_for(items: usize) -> Self {
        let sheet = Sheet::new(Vec::with_capacity(96 * items));
        Self { sheet, cards: Vec::new(), remarks: Vec::new(), totals: Totals::default() }
    }
}

pub struct Renderer<'a> {
    pub options: &'a Solve,
    pub request: SolveRequest,
    pub format: Format,
    pub has_colour: bool,
    pub has_costs: bool,
}

impl Renderer<'_> {
    #[inline]
    pub(super) fn render(&self, item: &Solving, prepared: Option<&Prepared>, piece: &mut Piece) -> Result<()> {
        let options = self.options;
        piece.totals.count(item.verdict());
        if item.outcome.as_ref().is_ok_and(|solved| solved.risk.as_deref().is_some_and(can_be_lost)) {
            piece.totals.count_losable();
        }
        if let Some(flaw) = self.flaw(item) {
            piece.totals.count_flaw();
            piece.remarks.push(format!("{} fails: {flaw}.", name(item)));
        }
        if self.format == Format::Csv || (options.check && item.outcome.is_err()) {
            add_remarks(item, &mut piece.remarks);
        }
        match self.format {
            Format::Json => self.record(piece.sheet.output(), item, prepared)?,
            Format::Csv => piece.sheet.solving(item, &self.request, self.has_costs)?,
            Format::Html => {
                piece.cards.push(Card::new(item, prepared.map(|prepared| (&prepared.shape, &prepared.solver)), &Flags));
            }
            _ if options.steps || options.grid || options.all || options.closest || options.dead_ends => {
                let mut text = Text::new(piece.sheet.output(), self.has_colour);
                text.solving(item, options.grid)?;
                text.gap()?;
            }
            _ => Text::new(piece.sheet.output(), self.has_colour).solving_in_brief(item)?,
        }
        Ok(())
    }

    #[inline]
    fn flaw(&self, item: &Solving) -> Option<Flaw> {
        if self.options.check { Flaw::find(item) } else { None }
    }

    fn record(&self, bytes: &mut Vec<u8>, item: &Solving, prepared: Option<&Prepared>) -> std::io::Result<()> {
        let (record, board) = (SolveRecord::new(item, &Flags), prepared.and_then(|prepared| prepared.board.as_ref()));
        if board.is_none() && !self.options.check {
            return json::line(bytes, record);
        }
        let flaw = self.flaw(item).map(|flaw| flaw.to_string());
        json::line(bytes, LevelRecord { flaw, ..LevelRecord::new(record, board, item.par.as_deref()) })
    }
}

fn name(item: &Solving) -> String {
    let line = item.line.unwrap_or(1);
    match (&item.label, &item.outcome) {
        (Some(label), _) => format!("{label} (line {line})"),
        // A whole pack may be on one line, so a position that is short enough helps to name its level.
        (None, Ok(solved)) if solved.puzzle.board().cell_count() <= 100 => {
            format!("The level {} at line {line}", solved.puzzle.format_position(&solved.position))
        }
        (None, _) => format!("The level at line {line}"),
    }
}

#[inline]
fn add_remarks(item: &Solving, remarks: &mut Vec<String>) {
    let line = item.line.unwrap_or(1);
    match &item.outcome {
        Ok(solved) => {
            for omission in &solved.omissions {
                remarks.push(format!("line {line}: {}", omission.sentence(&Flags)));
            }
        }
        Err(failure) => remarks.push(format!("line {line}: error: {}", failure.in_words(&Flags))),
    }
}
