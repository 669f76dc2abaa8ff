//! Writes each analysis as it comes, and what sums them up at the end.

use std::io::Write;

use flipwise_report::analysing::Analysing;
use flipwise_report::columns::{self, Column};
use flipwise_report::records::AnalysisRecord;
use flipwise_report::{html, markdown};

use crate::arguments::{Analyze, Format};
use crate::failure::{self, Flags, Result, Status};
use crate::output::Output;
use crate::render::csv::Sheet;
use crate::render::json;
use crate::render::text::Text;

pub struct Report<'a> {
    options: &'a Analyze,
    format: Format,
    output: Output,
    is_batch: bool,
    /// Kept only for the formats that sum up at the end: whole, or only the columns that were picked.
    items: Vec<Analysing>,
    rows: Vec<Vec<String>>,
    has_results: bool,
    pub finished: usize,
    pub status: Status,
}

impl<'a> Report<'a> {
    pub fn begin(options: &'a Analyze, format: Format, mut output: Output, is_batch: bool) -> Result<Self> {
        if format == Format::Csv {
            Sheet::start(&mut output, &options.destination)?.header(&options.sheet_columns())?;
        }
        let (items, rows) = Default::default();
        Ok(Self {
            options,
            format,
            output,
            is_batch,
            items,
            rows,
            has_results: false,
            finished: 0,
            status: Status::Done,
        })
    }

    fn text(&mut self) -> Text<&mut Output> {
        let has_colour = self.output.has_colour();
        Text::new(&mut self.output, has_colour)
    }

    pub fn add(&mut self, item: Analysing) -> Result<()> {
        self.finished += 1;
        self.has_results |= item.outcome.is_ok();
        if let Err(failure) = &item.outcome {
            self.status = self.status.max(failure::report(failure));
        }
        let picked = &self.options.columns;
        match self.format {
            Format::Json if picked.is_empty() => json::line(&mut self.output, AnalysisRecord::new(&item, &Flags))?,
            Format::Json => json::line(&mut self.output, columns::Picked::new(&item, picked, &Flags))?,
            Format::Csv => Sheet::new(&mut self.output).analysing(&item, &self.options.sheet_columns())?,
            _ if !picked.is_empty() => self.rows.push(columns::Picked::new(&item, picked, &Flags).texts()),
            Format::Text if !self.options.summary && (self.is_batch || item.outcome.is_ok()) => {
                self.text().analysing(&item)?;
                if self.is_batch {
                    self.text().gap()?;
                }
                self.items.push(item);
            }
            _ => self.items.push(item),
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        Ok(self.output.flush()?)
    }

    pub fn end(&mut self) -> Result<()> {
        let (items, rows) = (std::mem::take(&mut self.items), std::mem::take(&mut self.rows));
        let headings: Vec<&str> = self.options.columns.iter().map(Column::name).collect();
        match self.format {
            Format::Markdown if !rows.is_empty() => markdown::table(&mut self.output, &headings, rows.into_iter())?,
            Format::Text if !rows.is_empty() => self.text().picked(&headings, rows)?,
            _ if items.is_empty() => {}
            Format::Html => html::report(&mut self.output, &items, &Flags)?,
            Format::Markdown => markdown::report(&mut self.output, &items, !self.options.summary, &Flags)?,
            Format::Text if self.is_batch || self.options.summary => self.text().summary(&items)?,
            _ => {}
        }
        self.output.finish_if(self.has_results)
    }
}
