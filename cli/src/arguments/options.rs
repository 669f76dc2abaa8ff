//! The options that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use flipwise_engine::{Pool, Size, Spelling};
use flipwise_engine::{Turn, Wrap};
use flipwise_report::dealing;
use flipwise_report::failure::Failure;
use flipwise_report::request::{RuleRequest, SizeChoice};
use serde::de::DeserializeOwned;

use super::values::{Span, corners, seconds, sides, span};

#[derive(Args)]
#[group(skip)]
pub struct Sizes {
    /// Take each square board from A to B, both included
    #[arg(long, value_name = "A..B", value_parser = sides, conflicts_with = "size")]
    pub sizes: Option<RangeInclusive<usize>>,
    /// With --sizes, every rectangle with no more rows than columns
    #[arg(long, requires = "sizes")]
    pub rectangles: bool,
}

impl Sizes {
    /// None, unless they were asked for.
    pub fn all(&self) -> Result<Vec<Size>, Failure> {
        const MOST: usize = 10_000;
        let Some(sides) = &self.sizes else { return Ok(Vec::new()) };
        let widths = |rows: usize| rows..=if self.rectangles { *sides.end() } else { rows };
        let sizes = sides.clone().flat_map(|rows| widths(rows).map(move |columns| Size { rows, columns }));
        let sizes: Vec<Size> = sizes.take(MOST + 1).collect();
        if sizes.len() > MOST {
            return Err(Failure::new(format!("too many sizes: the limit is {MOST}")).with_help("narrow --sizes"));
        }
        Ok(sizes)
    }
}

#[derive(Args)]
pub struct Saved {
    /// Write to a file, whole or not at all
    #[arg(long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

#[derive(Args, Default)]
pub struct Input {
    /// Rows parted by `/`, such as 110/010/001; or `off` or `on`
    #[arg(allow_hyphen_values = true, conflicts_with = "file")]
    pub position: Option<String>,
    /// The rest of a position that was typed without quotes
    #[arg(hide = true, value_name = "ROW")]
    pub more_words: Vec<String>,
    /// Read the position from a file or a picture; `-` is standard input
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub layout: Layout,
}

// How positions are laid out in the input. Clap would take a doc comment for the summary of the command.
#[derive(Args, Clone, Default)]
pub struct Layout {
    /// The JSON field or the column that holds each position [default: position, board or grid]
    #[arg(long, value_name = "NAME")]
    pub field: Option<String>,
    /// How a position is written
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub notation: Notation,
    #[command(flatten)]
    pub framing: Framing,
}

#[derive(Args, Clone, Default)]
pub struct Framing {
    /// In a picture, the outer corners of the grid in pixels, clockwise from the top left
    #[arg(long, value_name = "X,Y X,Y X,Y X,Y", value_parser = corners, allow_hyphen_values = true)]
    pub corners: Option<[[f64; 2]; 4]>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Notation {
    /// The state of every cell, such as 110/010/000
    #[default]
    Rows,
    /// A number whose lowest bit is the first cell, such as 0x13
    Hex,
    /// The lit cells, by name or by number from 1, such as "a1 b1 5"
    Cells,
}

impl Notation {
    pub fn in_engine(self) -> Spelling {
        match self {
            Self::Rows => Spelling::Rows,
            Self::Hex => Spelling::Hex,
            Self::Cells => Spelling::Cells,
        }
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Changing the rule")]
pub struct Overrides {
    /// Play on another rectangle; `auto` takes it from the position
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = str::parse::<SizeChoice>)]
    pub size: Option<SizeChoice>,
    /// `off`, `on`, `uniform`, one state, or a position with ? for free cells; give it again for several
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Vec<String>,
    /// How states are typed and shown, state 0 (unlit) first
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    pub symbols: Option<String>,
    /// How many states a cell has
    #[arg(long, value_name = "N")]
    pub states: Option<usize>,
    /// Which edges of the board meet [alone: torus]
    #[arg(long, value_name = "EDGES", ignore_case = true, num_args = 0..=1, default_missing_value = "torus")]
    #[arg(value_parser = keyword::<Wrap>(&["none", "horizontal", "vertical", "torus"]))]
    pub wrap: Option<Wrap>,
    /// Which ways every move turns [alone: both]
    #[arg(long, value_name = "WAYS", ignore_case = true, num_args = 0..=1, default_missing_value = "both")]
    #[arg(value_parser = keyword::<Turn>(&["forward", "both", "any"]))]
    pub turn: Option<Turn>,
}

/// Takes one of these words of a rule file.
pub(super) fn keyword<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &[&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.into()))
}

impl Overrides {
    pub fn request(&self) -> RuleRequest {
        let Self { size, states, wrap, turn, .. } = *self;
        let symbols = self.symbols.as_deref().map(|list| list.split(',').map(|symbol| symbol.trim().into()).collect());
        RuleRequest { size, goal: self.goal.clone(), symbols, states, wrap, turn, ..RuleRequest::default() }
    }
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "Dealing")]
pub struct Dealing {
    /// Deal from all positions, solvable or not
    #[arg(long, conflicts_with_all = ["moves", "unique"])]
    pub any: bool,
    /// Deal only positions whose shortest solution has exactly N moves, or costs N; `generate` takes A..B too
    #[arg(long, value_name = "N", value_parser = span)]
    pub moves: Option<Span>,
    /// Deal only positions with exactly one shortest solution
    #[arg(long)]
    pub unique: bool,
    /// Repeat a deal
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Dealing {
    /// The pool of a deal of one position.
    pub fn pool(self) -> Result<Pool, Failure> {
        if self.moves.is_some_and(Span::is_range) {
            return Err(Failure::new("a range of moves is for `generate`").with_help("give --moves one number"));
        }
        Ok(self.easiest_pool())
    }

    pub fn easiest_pool(self) -> Pool {
        dealing::pool(self.any, self.unique, self.moves.map(|moves| moves.least))
    }

    /// A fresh seed is short, so that it is easy to pass on.
    pub fn seed(self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// text or json; csv for solve, generate and analyze; html for analyze, generate and solve --batch; svg and png for solve and draw; markdown for analyze; csv, json and mtx for export
    #[arg(long, value_enum, ignore_case = true, hide_possible_values = true)]
    pub format: Option<Format>,
    /// Write to a file, whole or not at all; its extension picks the default format
    #[arg(long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Start CSV with a byte order mark, which Excel on Windows needs for letters beyond ASCII
    #[arg(long)]
    pub bom: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Svg,
    Png,
    #[value(alias = "md")]
    Markdown,
    Html,
    #[value(aliases = ["matrix-market", "matrixmarket", "mm"])]
    Mtx,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Method {
    #[default]
    Auto,
    Depth,
    Sweep,
    Classes,
    None,
}

impl Method {
    pub fn in_engine(self) -> flipwise_engine::Method {
        match self {
            Self::Auto | Self::None => flipwise_engine::Method::Auto,
            Self::Depth => flipwise_engine::Method::Depth,
            Self::Sweep => flipwise_engine::Method::Sweep,
            Self::Classes => flipwise_engine::Method::Classes,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Effort")]
pub struct Effort {
    /// How many threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// For each position or rule [default: 10; analyze 60; database 600]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The most that preparation and tables may take, such as 512MB [default: half of what there is]
    #[arg(long, global = true, value_name = "SIZE")]
    pub memory: Option<bytesize::ByteSize>,
}
