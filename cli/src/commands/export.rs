//! `export`.

use flipwise_engine::{Budget, Method, Solver};
use flipwise_report::exporting::Matrix;

use crate::arguments::{Export, Exported, Format};
use crate::failure::{Result, Status};
use crate::output::Output;
use crate::render::csv::Sheet;
use crate::render::{json, matrix_market};
use crate::rules;

pub fn run(options: &Export, budget: &Budget) -> Result<Status> {
    let format = options.destination.format(&[Format::Csv, Format::Json, Format::Mtx])?;
    let mut output = Output::open(options.destination.output.as_deref(), [options.rule.as_path()])?;
    let puzzle = rules::load(&options.rule, &options.overrides)?.puzzle()?;
    let solver = Solver::with(&puzzle, budget.clone(), Method::Auto);
    let matrix = match options.what {
        Exported::Matrix => Matrix::of_effects(&puzzle)?,
        Exported::QuietPatterns => Matrix::of_quiet_patterns(&solver)?,
        Exported::Invariants => Matrix::of_invariants(&solver)?,
    };
    match format {
        Format::Mtx => matrix_market::write(&mut output, &matrix)?,
        Format::Json => json::line(&mut output, matrix.record()?)?,
        _ => {
            let rows = matrix.dense_rows()?;
            Sheet::start(&mut output, &options.destination)?.matrix(&matrix.columns, rows)?;
        }
    }
    output.finish()?;
    Ok(Status::Done)
}
