//! The ways in which a program states a rule: by name, as the text of a rule file, as its keys, or as a matrix.

use serde_json::{Value, json};

use super::Finder;
use crate::failure::{Failure, Result};
use crate::request::{RuleRequest, SizeChoice};
use crate::source::Source;

pub(super) fn source(rule: &Value, mut request: RuleRequest, find: Finder) -> Result<Source> {
    let toml = match rule {
        // A rule file has a board and some moves, so it has two lines at least.
        Value::String(text) if text.contains('\n') => text.clone(),
        Value::String(name) => return find(name, &request),
        Value::Object(_) => in_toml(rule.clone())?,
        Value::Array(rows) => in_toml(of_matrix(rows, request.size.take())?)?,
        _ => return Err(Failure::new("a rule is a name, the text of a rule file, its keys, or a matrix")),
    };
    Source::of(&RuleRequest { toml: Some(toml), ..request })
}

/// Rows of numbers as a rule file writes them, with a line for each.
pub(super) fn in_lines(rows: &[Value]) -> String {
    let entry = |entry: &Value| {
        step(entry).map_or_else(|| entry.as_str().map_or(entry.to_string(), String::from), |step| step.to_string())
    };
    let line = |row: &[Value]| Vec::from_iter(row.iter().map(entry)).join(" ");
    match rows.iter().map(|row| row.as_array().map(|row| line(row))).collect::<Option<Vec<_>>>() {
        Some(lines) => lines.join("\n"),
        None => line(rows),
    }
}

fn in_toml(mut keys: Value) -> Result<String> {
    let toggles = match keys.get_mut("toggle") {
        Some(Value::Array(toggles)) => toggles.iter_mut().collect(),
        toggle => Vec::from_iter(toggle),
    };
    for matrix in toggles.into_iter().filter_map(|toggle| toggle.get_mut("matrix")) {
        if let Value::Array(rows) = matrix {
            *matrix = in_lines(rows).into();
        }
    }
    toml::to_string(&keys)
        .map_err(|_| Failure::new("a value of the rule is missing, or is none that a rule file can hold"))
}

/// Each row is a move, and each column a cell. Both are named by their numbers from 0, unless a size lays the cells out.
fn of_matrix(rows: &[Value], size: Option<SizeChoice>) -> Result<Value> {
    let unreadable = || Failure::new("a matrix is a list of rows of one length, which hold whole numbers");
    let row = |row: &Value| row.as_array()?.iter().map(step).collect::<Option<Vec<i64>>>();
    let rows: Vec<Vec<i64>> = rows.iter().map(row).collect::<Option<_>>().ok_or_else(unreadable)?;
    let cells =
        rows.first().map(Vec::len).filter(|&cells| rows.iter().all(|row| row.len() == cells)).ok_or_else(unreadable)?;
    let board = match size {
        None => json!({ "cells": Vec::from_iter(0..cells) }),
        Some(SizeChoice::Fixed(size)) if size.rows.checked_mul(size.columns) == Some(cells) => {
            json!({ "rows": size.rows, "columns": size.columns })
        }
        Some(size) => {
            return Err(Failure::new(format!(
                "the matrix has {cells} columns, which are not the cells of size {size}"
            )));
        }
    };
    if rows.len() == cells {
        return Ok(json!({ "name": "Matrix", "board": board, "toggle": { "matrix": rows } }));
    }
    let width = if let Some(SizeChoice::Fixed(size)) = size { size.columns } else { cells.max(1) };
    let laid_out = |row: &[i64]| in_lines(&Vec::from_iter(row.chunks(width).map(Value::from)));
    let moves = Vec::from_iter(
        rows.iter().enumerate().map(|(at, row)| json!({ "name": at.to_string(), "adds": laid_out(row) })),
    );
    Ok(json!({ "name": "Matrix", "board": board, "move": moves }))
}

/// Libraries of arrays often hold whole numbers as floats, or as truth values.
fn step(entry: &Value) -> Option<i64> {
    entry.as_bool().map(i64::from).or_else(|| entry.as_f64().filter(|step| step.fract() == 0.0).map(|step| step as i64))
}
