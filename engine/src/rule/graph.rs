//! Graphs as rules: a press toggles a vertex and its neighbours.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::error::RuleError;
use super::{Rule, Toggle};
use crate::limits;
use crate::text::excerpt;

/// The first line of a table of edges may name its columns in one of these ways.
const HEADERS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["node1", "node2"]];

/// Each character of graph6 holds six bits, from this code up. The greatest marks a longer number of vertices.
const FIRST_CODE: u8 = 63;
const LONGER: u8 = 63;

impl Rule {
    /// Reads an edge list. Each line has two vertices, or one that may have no edge. Whatever follows a `#` is a comment.
    /// The vertices keep the order in which they first appear, unless all are whole numbers.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let path = Rule::from_edge_list("2 3\n1 2")?.compile()?;
    /// assert_eq!(Vec::from_iter(path.effect(0).map(|(cell, _)| path.board().cell_name(cell))), ["1", "2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a line holds anything else, but for an edge's weight or its data in braces, which are left out.
    pub fn from_edge_list(text: &str) -> Result<Self, RuleError> {
        let mut lines = Line::all(text);
        if has_header(&lines) {
            lines.remove(0);
        }
        refuse_other_formats(&lines)?;
        let (mut names, mut seen, mut edges) = (Vec::new(), FxHashSet::default(), Vec::new());
        for line in &lines {
            let ends = match line.fields[..] {
                [_] | [_, _] => &line.fields[..],
                [_, _, weight] if weight.parse::<f64>().is_ok() => &line.fields[..2],
                _ => {
                    return Err(
                        line.error(format!("an edge has two vertices, but this line has {}", line.fields.len()))
                    );
                }
            };
            if let [a, b] = *ends {
                edges.extend((a != b).then_some([a, b]));
            }
            names.extend(ends.iter().filter(|&&name| seen.insert(name)));
        }
        if names.iter().copied().all(is_number) {
            names.sort_by_cached_key(|name| name.parse::<i64>().ok());
        }
        of_graph(names, edges)
    }

    /// Reads one graph in the graph6 format of nauty. Its vertices are numbered from 0.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let petersen = Rule::from_graph6("IheA@GUAo")?.compile()?;
    /// assert_eq!((petersen.board().cell_count(), petersen.effect(0).len()), (10, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the line is malformed.
    pub fn from_graph6(line: &str) -> Result<Self, RuleError> {
        let line = line.trim().trim_start_matches(">>graph6<<");
        let malformed = |problem: &str| RuleError::new(format!("`{}` is not graph6: {problem}", excerpt(line)));
        if line.starts_with([':', ';', '&', '>']) {
            return Err(malformed("it is another of nauty's formats").advising("`copyg -g` converts a graph to graph6"));
        }
        let six_bits = |byte: u8| byte.checked_sub(FIRST_CODE).filter(|&bits| bits < 64);
        let codes = line.bytes().map(six_bits).collect::<Option<Vec<u8>>>();
        let codes = codes.ok_or_else(|| malformed("its characters must be from `?` to `~`"))?;
        let (digits, bits) = match &codes[..] {
            [LONGER, LONGER, rest @ ..] => rest.split_at_checked(6),
            [LONGER, rest @ ..] => rest.split_at_checked(3),
            all => all.split_at_checked(1),
        }
        .ok_or_else(|| malformed("it has no number of vertices"))?;
        let vertices = digits.iter().fold(0u64, |number, &digit| number << 6 | u64::from(digit));
        limits::cells(2).check(usize::try_from(vertices).unwrap_or(usize::MAX))?;
        let pairs = vertices * vertices.saturating_sub(1) / 2;
        if bits.len() as u64 != pairs.div_ceil(6) {
            let needed = pairs.div_ceil(6);
            return Err(malformed(&format!(
                "the edges of {vertices} vertices need a length of {needed}, not {}",
                bits.len()
            )));
        }
        let names: Vec<String> = (0..vertices).map(|vertex| vertex.to_string()).collect();
        let mut is_set = bits.iter().flat_map(|code| (0..6).rev().map(move |bit| code >> bit & 1 == 1));
        let all_pairs = (0..names.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let edges =
            all_pairs.filter(|_| is_set.next() == Some(true)).map(|ends| ends.map(|end| names[end].as_str())).collect();
        if is_set.any(|bit| bit) {
            return Err(malformed("it is not padded with zeros"));
        }
        of_graph(names.iter().map(String::as_str).collect(), edges)
    }
}

/// A line of an edge list that holds more than a comment.
struct Line<'a> {
    fields: Vec<&'a str>,
    span: Range<usize>,
}

impl<'a> Line<'a> {
    fn all(text: &'a str) -> Vec<Self> {
        let (mut lines, mut start) = (Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            let fields = fields(line.split(['#', '{']).next().unwrap_or(""));
            if fields.first().is_some_and(|first| !first.starts_with('%')) {
                lines.push(Self { fields, span: start..start + line.trim_end().len() });
            }
            start += line.len();
        }
        lines
    }

    fn error(&self, message: impl Into<String>) -> RuleError {
        RuleError::new(message)
            .at(Some(self.span.clone()))
            .advising("write each edge on a line of its own, as in `1 2`")
    }
}

fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

/// A header has the usual words, or else is the only line whose vertices are not numbers.
fn has_header(lines: &[Line]) -> bool {
    let [Line { fields: first, .. }, rest @ ..] = lines else { return false };
    let is_usual = |header: &[&str; 2]| header.iter().zip(first).all(|(a, b)| a.eq_ignore_ascii_case(b));
    let are_numbered = !rest.is_empty() && rest.iter().all(|line| line.fields.iter().copied().take(2).all(is_number));
    first.len() >= 2 && (HEADERS.iter().any(is_usual) || (are_numbered && !first.iter().copied().any(is_number)))
}

/// These could be read as edges, but would give another graph than was meant.
fn refuse_other_formats(lines: &[Line]) -> Result<(), RuleError> {
    let [first, rest @ ..] = lines else { return Ok(()) };
    let is_row =
        |line: &Line| line.fields.len() == lines.len() && line.fields.iter().all(|field| ["0", "1"].contains(field));
    if lines.len() > 2 && lines.iter().all(is_row) {
        return Err(first.error("this is an adjacency matrix, and not a list of edges"));
    }
    let with_three = lines.iter().find(|line| line.fields.len() == 3 && is_number(line.fields[2]));
    if let Some(line) = with_three.filter(|_| lines.iter().any(|line| line.fields.len() == 2)) {
        return Err(line.error("the third number may be a vertex or a weight, since other lines have none"));
    }
    if let [vertices, edges] = first.fields[..]
        && let (Ok(vertices), Ok(edges)) = (vertices.parse::<usize>(), edges.parse::<usize>())
        && edges == rest.len()
        && edges > 1
        && rest
            .iter()
            .flat_map(|line| line.fields.iter().take(2))
            .all(|end| end.parse().is_ok_and(|end: usize| end < vertices))
    {
        let error = first.error("this line may be an edge, or the numbers of vertices and edges");
        return Err(error.advising("if it is an edge, move it down; if not, delete it"));
    }
    Ok(())
}

/// Commas, semicolons or tabs part the fields if the line has any, so that a name may hold a space.
fn fields(line: &str) -> Vec<&str> {
    let has_marks = line.trim().contains([',', ';', '\t']);
    let parts = |c: char| if has_marks { matches!(c, ',' | ';' | '\t') } else { c.is_whitespace() };
    line.split(parts).map(|field| field.trim().trim_matches('"')).filter(|field| !field.is_empty()).collect()
}

fn of_graph(names: Vec<&str>, edges: Vec<[&str; 2]>) -> Result<Rule, RuleError> {
    if names.is_empty() {
        return Err(RuleError::new("the graph has no vertex"));
    }
    // Moves are named after their vertices, and are listed with spaces between.
    let joined = |name: &str| name.replace(char::is_whitespace, "_");
    Ok(Rule::cells(names.into_iter().map(joined))
        .toggle(Toggle::new().edges(edges.into_iter().map(|ends| ends.map(joined)))))
}
