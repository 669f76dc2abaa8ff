//! The arguments of the calls. They have the names and the meanings of the command line's options.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;
use flipwise_engine::{Pack, Turn, Wrap};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::dealing;
use crate::failure::{Failure, Result};
use crate::request::RuleRequest;
use crate::risks::{DeadEnds, Order};
use crate::solving::{SolveRequest, USUAL_SOLUTIONS_LISTED};

/// A mistake is reported with the name of its option.
pub(super) fn parse<T: DeserializeOwned>(arguments: &str) -> Result<T> {
    // An error from a value has no line and column, which would be those of text that the user never saw.
    let value: Value = serde_json::from_str(arguments).map_err(Failure::new)?;
    serde_path_to_error::deserialize(value).map_err(|error| wrong(&error.path().to_string(), error.inner()))
}

fn wrong(option: &str, why: impl std::fmt::Display) -> Failure {
    Failure::new(format!("`{option}` is wrong: {why}"))
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, or a list of texts")]
enum Texts {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a goal, a list of goals, or rows of states")]
enum Goals {
    Texts(Texts),
    Rows(Vec<Value>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number of bytes, or text such as \"512MB\"")]
enum Memory {
    Bytes(u64),
    Text(String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text such as \"5x7\", a side, or the rows and the columns")]
enum Size {
    Text(String),
    Side(usize),
    Sides(usize, usize),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number, or the least and the most")]
enum Span<T> {
    One(T),
    Range(T, T),
}

impl<T: Copy + PartialOrd> Span<T> {
    fn range(self, option: &str) -> Result<RangeInclusive<T>> {
        match self {
            Self::One(only) => Ok(only..=only),
            Self::Range(least, most) if least <= most => Ok(least..=most),
            Self::Range(..) => Err(wrong(option, "the least must come first")),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Opening {
    pub rule: Value,
    size: Option<Size>,
    goal: Option<Goals>,
    symbols: Option<Texts>,
    states: Option<usize>,
    wrap: Option<Wrap>,
    turn: Option<Turn>,
    time_limit: Option<f64>,
    memory: Option<Memory>,
}

impl Opening {
    /// The changes to the rule.
    pub fn request(&self) -> Result<RuleRequest> {
        let size = self.size.as_ref().map(|size| match size {
            Size::Text(text) => text.parse(),
            Size::Side(side) => side.to_string().parse(),
            Size::Sides(rows, columns) => format!("{rows}x{columns}").parse(),
        });
        let symbols = self.symbols.as_ref().map(|symbols| match symbols {
            Texts::One(list) => list.split(',').map(|symbol| symbol.trim().into()).collect(),
            Texts::Several(symbols) => symbols.clone(),
        });
        Ok(RuleRequest {
            size: size.transpose().map_err(|why| wrong("size", why))?,
            goal: match &self.goal {
                None => Vec::new(),
                Some(Goals::Texts(Texts::One(goal))) => vec![goal.clone()],
                Some(Goals::Texts(Texts::Several(goals))) => goals.clone(),
                Some(Goals::Rows(rows)) => vec![super::stated::in_lines(rows)],
            },
            symbols,
            states: self.states,
            wrap: self.wrap,
            turn: self.turn,
            ..RuleRequest::default()
        })
    }

    pub fn memory(&self) -> Result<Option<u64>> {
        let bytes = |memory: &Memory| match memory {
            Memory::Bytes(bytes) => Ok(*bytes),
            Memory::Text(text) => text.parse().map(|ByteSize(bytes)| bytes).map_err(|why| wrong("memory", why)),
        };
        self.memory.as_ref().map(bytes).transpose()
    }

    pub fn time_limit(&self) -> Result<Option<Duration>> {
        match self.time_limit {
            Some(..0.0) => Err(wrong("time_limit", "expected a number of seconds, such as 30 or 0.5")),
            seconds => Ok(seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OnePosition {
    pub position: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Solve {
    pub position: Value,
    steps: bool,
    grouped: bool,
    all: bool,
    limit: Option<usize>,
    distinct: bool,
    closest: bool,
    dead_ends: bool,
}

impl Solve {
    pub fn request(&self) -> Result<SolveRequest> {
        if !self.all && (self.distinct || self.limit.is_some()) {
            return Err(Failure::new("`distinct` and `limit` are for a list of solutions").with_help("add `all`"));
        }
        Ok(SolveRequest {
            steps: self.steps,
            grouped: self.grouped,
            all: self.all.then_some(self.limit.unwrap_or(USUAL_SOLUTIONS_LISTED)),
            distinct: self.distinct,
            closest: self.closest,
            slips: false,
            dead_ends: if self.dead_ends { DeadEnds::Wanted } else { DeadEnds::Ignored },
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Apply {
    #[serde(default)]
    pub position: Value,
    moves: Value,
    #[serde(default)]
    pub steps: bool,
}

impl Apply {
    /// The moves as they would be typed. A vertex may have a number for its name, and a hint has both a name and a cell.
    pub fn typed(&self) -> Result<String> {
        let from_one = |number: &Value| number.as_u64()?.checked_add(1);
        let typed = |given: &Value| match (given, &given["move"]) {
            (Value::String(names), _) | (_, Value::String(names)) => Some(names.clone()),
            (Value::Number(name), _) => Some(name.to_string()),
            _ => Some(format!("{},{}", from_one(&given["row"])?, from_one(&given["column"])?)),
        };
        let moves = self.moves.as_array().map_or(std::slice::from_ref(&self.moves), Vec::as_slice);
        let names: Option<Vec<String>> = moves.iter().map(typed).collect();
        let unreadable = || wrong("moves", "expected names, hints, or cells with a `row` and a `column` from 0");
        Ok(names.ok_or_else(unreadable)?.join(" "))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Draw {
    pub position: Value,
    /// Mark its solution, or the proof that it has none.
    pub answer: bool,
    /// The solution and the bound of an earlier call, which need not be found again.
    pub moves: Option<Vec<String>>,
    pub lower_bound: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Analyze {
    pub distances: Option<bool>,
    pub dead_ends: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Generate {
    pub count: Option<usize>,
    /// It is text, since JavaScript has no number that holds every seed.
    seed: String,
    any: bool,
    unique: bool,
    moves: Option<Span<usize>>,
    distinct: bool,
    symmetric: bool,
    lit: Option<Span<usize>>,
    losing_moves: Option<Span<usize>>,
    chance: Option<Span<f64>>,
    pub order: Option<Order>,
    pub dead_ends: bool,
}

impl Generate {
    pub fn seed(&self) -> Result<u64> {
        self.seed.parse().map_err(|_| wrong("seed", "expected a whole number from 0 to 2^64 − 1"))
    }

    pub fn pack(&self) -> Result<Pack> {
        if self.any && (self.unique || self.moves.is_some()) {
            return Err(Failure::new("`any` cannot go with `moves` or `unique`"));
        }
        let (mut pack, moves) = (Pack::default(), self.moves.map(|moves| moves.range("moves")).transpose()?);
        pack.pool = dealing::pool(self.any, self.unique, moves.as_ref().map(|moves| *moves.start()));
        pack.up_to = moves.map(|moves| *moves.end());
        (pack.distinct, pack.symmetric) = (self.distinct, self.symmetric);
        pack.lit = self.lit.map(|lit| lit.range("lit")).transpose()?;
        pack.losing_moves = self.losing_moves.map(|moves| moves.range("losing_moves")).transpose()?;
        pack.chance = self.chance.map(|chance| chance.range("chance")).transpose()?;
        if pack.chance.as_ref().is_some_and(|chance| *chance.start() < 0.0 || *chance.end() > 1.0) {
            return Err(wrong("chance", "a chance is from 0 to 1"));
        }
        Ok(pack)
    }
}
