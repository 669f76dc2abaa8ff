//! CSV, with the names of the JSON fields. No field is one that a spreadsheet would alter or run.

use std::borrow::Cow;
use std::io::{self, Write};

use flipwise_engine::Answer;
use flipwise_report::analysing::Analysing;
use flipwise_report::buttons::toggled_cell;
use flipwise_report::columns::{self, flattened};
use flipwise_report::printable::printable;
use flipwise_report::records::{ClosestRecord, SolveRecord};
use flipwise_report::risks::DeadEnds;
use flipwise_report::solving::{SolveRequest, Solved, Solving};
use flipwise_report::words;
use serde::Serialize;
use serde_json::Value;

use crate::arguments::Destination;
use crate::failure::Flags;

const SOLVE: [&str; 6] = ["label", "position", "status", "length", "optimal", "moves"];
const ALL: [&str; 1] = ["solution_count"];
const CLOSEST: [&str; 5] =
    ["closest_cells", "closest_position", "closest_moves", "closest_optimal", "closest_moves_optimal"];
const GENERATE: [&str; 4] = ["position", "length", "moves", "optimal"];
const LEVEL: [&str; 5] = ["label", "rule", "size", "states", "par"];
const NAMED_BY_USERS: [&str; 5] = ["name", "file", "moves", "losing_moves", "cells"];

pub struct Sheet<W> {
    output: W,
    /// The fields so far, each followed by a comma.
    line: Vec<u8>,
}

impl<W: Write> Sheet<W> {
    pub fn new(output: W) -> Self {
        Self { output, line: Vec::new() }
    }

    pub fn output(&mut self) -> &mut W {
        &mut self.output
    }

    fn row<T: AsRef<str>>(&mut self, fields: impl IntoIterator<Item = T>) -> io::Result<()> {
        fields.into_iter().for_each(|field| self.push(field.as_ref()));
        self.end_row()
    }

    /// For names and labels, which may be anything. The program's own numbers and truth values are to be read as such.
    fn push_users_text(&mut self, text: &str) {
        if reads_as_a_value(text) { self.push_quoted(&format!("'{}", printable(text))) } else { self.push(text) }
    }

    fn push(&mut self, text: &str) {
        if text.is_empty() {
            return self.push_bare("");
        }
        self.push_quoted(&guarded(&printable(text)));
    }

    fn push_quoted(&mut self, field: &str) {
        // Some spreadsheets part fields at a semicolon.
        if !field.contains([',', '"', ';']) {
            return self.push_bare(field);
        }
        let mut escaped = vec![0; 2 * field.len()];
        let (_, _, len) = csv_core::quote(field.as_bytes(), &mut escaped, b'"', b'"', true);
        self.line.extend([b"\"", &escaped[..len], b"\","].concat());
    }

    /// For a field that cannot need quotes or a guard.
    #[inline]
    fn push_bare(&mut self, field: &str) {
        self.line.extend_from_slice(field.as_bytes());
        self.line.push(b',');
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.line.pop();
        self.line.push(b'\n');
        let written = self.output.write_all(&self.line);
        self.line.clear();
        written
    }

    /// A sheet at the very start of its file.
    pub fn start(mut output: W, destination: &Destination) -> io::Result<Self> {
        if destination.bom {
            output.write_all("\u{feff}".as_bytes())?;
        }
        Ok(Self::new(output))
    }

    /// The column of costs comes last, and only where they differ from lengths, so that no other column moves.
    pub fn solve_header(&mut self, request: &SolveRequest, has_costs: bool) -> io::Result<()> {
        let all = if request.all.is_some() { &ALL[..] } else { &[] };
        let closest = if request.closest { &CLOSEST[..] } else { &[] };
        let runs = if request.grouped { &["runs"][..] } else { &[] };
        self.row([&SOLVE[..], all, closest, runs, risk_columns(request.dead_ends), cost_column(has_costs)].concat())
    }

    /// A batch writes millions of these, so it makes no record, and each field gets only the checks that it can need.
    pub fn solving(&mut self, item: &Solving, request: &SolveRequest, has_costs: bool) -> io::Result<()> {
        let solved = item.outcome.as_ref().ok();
        self.push_users_text(item.label.as_deref().unwrap_or(""));
        let position = solved.map(|solved| solved.puzzle.format_position(&solved.position)).unwrap_or_default();
        // No symbol holds a comma, a semicolon, a quote or a control character.
        self.push_bare(&guarded(&position));
        self.push_bare(item.verdict().word());
        self.push_solution(solved);
        if request.all.is_some() {
            let all = solved.and_then(|solved| solved.solutions.as_ref());
            self.push(&all.map(|all| all.count.to_string()).unwrap_or_default());
        }
        if request.closest {
            self.push_closest(solved)?;
        }
        if request.grouped {
            let runs = solved.and_then(|solved| Some(words::runs(solved.puzzle, solved.answer.solution()?.runs())));
            self.push_users_text(&runs.unwrap_or_default());
        }
        if request.dead_ends == DeadEnds::Wanted {
            let record = serde_json::to_value(SolveRecord::new(item, &Flags))?;
            risk_columns(request.dead_ends).iter().for_each(|heading| self.push_field(&record, heading));
        }
        if has_costs {
            let cost = solved.and_then(|solved| solved.answer.solution()).map(|solution| solution.cost().to_string());
            self.push_bare(&cost.unwrap_or_default());
        }
        self.end_row()
    }

    /// The fields `length`, `optimal` and `moves`.
    #[inline]
    fn push_solution(&mut self, solved: Option<&Solved>) {
        let Some(Solved { puzzle, answer, .. }) = solved else { return self.line.extend(b",,,") };
        let Some(solution) = answer.solution() else { return self.line.extend(b",,,") };
        self.push_bare(itoa::Buffer::new().format(solution.len()));
        self.push_bare(if matches!(answer, Answer::Shortest(_)) { "true" } else { "false" });
        let moves = words::move_names(puzzle, solution.moves());
        // Only one toggle can go without a name, so if the first move and the last are its, all are.
        let is_coordinate = |index: usize| toggled_cell(puzzle, index).is_some() && puzzle.move_kind(index).is_none();
        let are_coordinates = puzzle.board().is_grid() && is_coordinate(0) && is_coordinate(puzzle.move_count() - 1);
        if are_coordinates { self.push_bare(&moves) } else { self.push_users_text(&moves) }
    }

    fn push_closest(&mut self, solved: Option<&Solved>) -> io::Result<()> {
        let record = solved.and_then(|solved| Some(ClosestRecord::new(solved.puzzle, solved.closest.as_ref()?)));
        let record = serde_json::to_value(record)?;
        for heading in CLOSEST {
            self.push_field(&record, heading.trim_start_matches("closest_"));
        }
        Ok(())
    }

    pub fn header(&mut self, columns: &[&str]) -> io::Result<()> {
        self.row(columns)
    }

    pub fn analysing(&mut self, item: &Analysing, columns: &[&str]) -> io::Result<()> {
        self.record(&columns::fields(item, &Flags), columns)
    }

    pub fn matrix(&mut self, columns: &[String], rows: impl Iterator<Item = Vec<i32>>) -> io::Result<()> {
        // A name that is a plain number stays one, as a heading is never taken for data.
        self.row(columns)?;
        for row in rows {
            row.into_iter().for_each(|entry| self.push_bare(itoa::Buffer::new().format(entry)));
            self.end_row()?;
        }
        Ok(())
    }

    /// The fields of a record that have these names.
    pub fn record(&mut self, record: &impl Serialize, headings: &[&str]) -> io::Result<()> {
        let record = serde_json::to_value(record)?;
        headings.iter().for_each(|heading| self.push_field(&record, heading));
        self.end_row()
    }

    fn push_field(&mut self, record: &Value, name: &str) {
        let value = &record[name];
        if NAMED_BY_USERS.contains(&name) && !value.is_number() {
            self.push_users_text(&flattened(value));
        } else if name == "seconds" || name == "chance" {
            // It looks like a date to the guard, but is meant as the number that it is.
            self.push_bare(&flattened(value));
        } else {
            self.push(&flattened(value));
        }
    }
}

pub fn generate_columns(has_costs: bool, is_pack: bool, dead_ends: DeadEnds) -> Vec<&'static str> {
    [&GENERATE[..], cost_column(has_costs), if is_pack { &LEVEL } else { &[] }, risk_columns(dead_ends)].concat()
}

fn risk_columns(dead_ends: DeadEnds) -> &'static [&'static str] {
    if dead_ends == DeadEnds::Wanted { &["losing_moves", "chance"] } else { &[] }
}

fn cost_column(has_costs: bool) -> &'static [&'static str] {
    if has_costs { &["cost"] } else { &[] }
}

/// A leading apostrophe makes a spreadsheet keep the field as text. The position reader drops it.
#[inline]
fn guarded(field: &str) -> Cow<'_, str> {
    let needs_guard = match field.as_bytes().first() {
        None | Some(b'a'..=b'z' | b'A'..=b'Z') => false,
        _ => {
            field.trim_start().starts_with(['=', '+', '-', '@', '\'', '＝', '＋', '－', '＠'])
                || would_be_converted(field.trim_start())
        }
    };
    if needs_guard { format!("'{field}").into() } else { field.into() }
}

/// Whether a spreadsheet would read a date, a time, or a number that it shows differently.
fn would_be_converted(field: &str) -> bool {
    if !field.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return false;
    }
    let all_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if all_digits(field) {
        // Spreadsheets keep 15 digits, and show 11.
        return field.len() > 11 || (field.len() > 1 && field.starts_with('0'));
    }
    let parts = || field.split(['/', '-', ':', '.']);
    let is_date = field.len() <= 14
        && parts().count() <= 3
        && parts().all(|part| all_digits(part) && (1..=4).contains(&part.len()));
    is_date || (!field.bytes().any(|byte| byte == b'/') && field.trim_end_matches('%').parse::<f64>().is_ok())
}

/// Whether a spreadsheet would take a label for a truth value, or for an amount, a date or a time in words or signs.
fn reads_as_a_value(text: &str) -> bool {
    const WORDS: [&str; 19] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
        "monday",
        "tuesday",
        "wednesday",
        "thursday",
        "friday",
        "saturday",
        "sunday",
    ];
    let text = text.trim();
    if text.is_empty() {
        return false;
    }
    if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
        return true;
    }
    // Plain numbers and lists of them are left to `guarded`, and so are positions.
    let is_plain = |c: char| c.is_ascii_digit() || c == ' ';
    let is_position = text.bytes().all(|byte| byte.is_ascii_digit() || b"/_".contains(&byte));
    if !text.contains(|c: char| c.is_ascii_digit()) || text.chars().all(is_plain) || is_position || text.len() > 40 {
        return false;
    }
    let is_part_of_a_value = |word: &str| {
        let word = word.to_lowercase();
        let is_in_time = ["am", "pm"].contains(&word.as_str()) || (word == "t" && text.contains(':'));
        is_in_time || (word.len() >= 3 && WORDS.iter().any(|whole| whole.starts_with(&word)))
    };
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).all(is_part_of_a_value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_and_quotes_are_quoted() {
        let mut bytes = Vec::new();
        Sheet::new(&mut bytes).row(["a", "", "b, \"c\"", "=d;"]).unwrap();
        assert_eq!(bytes, b"a,,\"b, \"\"c\"\"\",\"'=d;\"\n");
    }

    #[test]
    fn labels_that_read_as_dates_or_amounts_stay_text() {
        let written = |label: &str| {
            let mut bytes = Vec::new();
            let mut sheet = Sheet::new(&mut bytes);
            sheet.push_users_text(label);
            sheet.end_row().unwrap();
            String::from_utf8(bytes).unwrap().replace(['"', '\n'], "")
        };
        let values = ["March 3", "(1)", "$5", "1,000", "3 PM", "5-Sept", "€ 2.50", "1 1/2", "TRUE", "2024-01-02T10:00"];
        for label in values {
            assert_eq!(written(label), format!("'{label}"));
        }
        for label in ["March", "Level 3", "3rd", "a1 e5", "Marching 3", "12", "5x5", "1 25 300", "11111/00000"] {
            assert_eq!(written(label), label);
        }
    }

    #[test]
    fn only_what_a_spreadsheet_would_change_is_guarded() {
        for field in
            ["=1+1", " =A1", "-+--/----", "@x", "010", "110010001110", "10/01", "1/1/1", "1e5", "1.50", "3-4", "'a"]
        {
            assert_eq!(guarded(field), format!("'{field}"));
        }
        for field in ["", "0", "15", "a1 b2", "5x5", "Level 1", "10001/01010/00100/01010/10001", "1 25 300", "..#/#.."]
        {
            assert_eq!(guarded(field), field);
        }
    }
}
