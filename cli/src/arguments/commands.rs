//! What each command takes.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use flipwise_engine::{Shard, Size};
use flipwise_report::columns::Column;
use flipwise_report::learning::Kind;
use flipwise_report::risks::{DeadEnds, Order};
use flipwise_report::solving::{SolveRequest, USUAL_SOLUTIONS_LISTED};

use super::options::{Dealing, Destination, Format, Framing, Input, Layout, Method, Overrides, Sizes, keyword};
use super::values::{Span, chances, shard, size, span};

#[derive(Args)]
pub struct Solve {
    /// A rule file, a built-in name, a pattern, or a Flip game ID; a pack may state its own
    #[arg(required_unless_present_any = ["batch", "check"])]
    pub rule: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
    /// Solve a random position
    #[arg(long, conflicts_with_all = ["position", "file", "batch"])]
    pub random: bool,
    /// Read many positions, one a line or in blocks
    #[arg(long)]
    pub batch: bool,
    /// Exit with 1 unless every level is solvable at exactly its par, and name those that are not
    #[arg(long, requires = "batch")]
    pub check: bool,
    /// Write one JSON document, a pack, in place of a record on each line
    #[arg(long, requires = "batch")]
    pub array: bool,
    /// Show the board after each move
    #[arg(long)]
    pub steps: bool,
    /// Give the moves as runs, such as "B back ×3", and as few runs as a shortest solution can have
    #[arg(long)]
    pub grouped: bool,
    /// Draw the presses on the board
    #[arg(long)]
    pub grid: bool,
    /// Count and list all the shortest solutions
    #[arg(long)]
    pub all: bool,
    /// With --all, count solutions that a symmetry of the position maps to each other once
    #[arg(long, requires = "all")]
    pub distinct: bool,
    /// The most solutions that --all lists
    #[arg(long, value_name = "N", default_value_t = USUAL_SOLUTIONS_LISTED, requires = "all")]
    pub limit: usize,
    /// If there is no solution, find the fewest cells to change so that there is
    #[arg(long)]
    pub closest: bool,
    /// Find the first moves that lose, and the chance that random moves win
    #[arg(long)]
    pub dead_ends: bool,
    #[command(flatten)]
    pub sizes: Sizes,
    /// Look the position up in a saved table
    #[arg(long, value_name = "PATH")]
    pub database: Option<PathBuf>,
    /// Force one way of working
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub method: Method,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub dealing: Dealing,
    #[command(flatten)]
    pub destination: Destination,
}

impl Solve {
    pub fn request(&self) -> SolveRequest {
        SolveRequest {
            steps: self.steps,
            grouped: self.grouped,
            all: self.all.then_some(self.limit),
            distinct: self.distinct,
            closest: self.closest,
            slips: false,
            dead_ends: if self.dead_ends { DeadEnds::Wanted } else { DeadEnds::Ignored },
        }
    }
}

#[derive(Args)]
pub struct Read {
    /// A PNG, JPEG or WebP file; `-` is standard input
    pub picture: PathBuf,
    /// The rows and columns of the grid
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    pub size: Option<Size>,
    /// How many states a cell has
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=256))]
    pub states: Option<u16>,
    #[command(flatten)]
    pub framing: Framing,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Learn {
    /// The board before the first press: typed, or the path of a picture or of a text file
    pub start: String,
    /// Each press, such as b2, A- or up, and then the board after it
    #[arg(value_name = "MOVE AFTER")]
    pub presses: Vec<String>,
    /// How many states a cell has; or each cell, with commas between [default: as many as the boards show]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    pub states: Vec<usize>,
    /// `off`, `on`, `uniform`, one state, or a position with ? for free cells; give it again for several
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Vec<String>,
    /// How states are typed, with commas between
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', allow_hyphen_values = true)]
    pub symbols: Option<Vec<String>>,
    /// What the cells are; sliders stop at their ends [default: lamps]
    #[arg(long, ignore_case = true, value_parser = keyword::<Kind>(&["lamps", "dials", "sliders"]))]
    pub kind: Option<Kind>,
    /// The names of all the buttons, if they are apart from the board
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    pub buttons: Vec<String>,
    /// Each button also turns back
    #[arg(long)]
    pub both_ways: bool,
    /// The rows and columns of the grid
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    pub size: Option<Size>,
    /// Typed boards are of hexagons: each row is half a cell right of the one above
    #[arg(long)]
    pub hexagons: bool,
    #[command(flatten)]
    pub framing: Framing,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Analyze {
    /// Rule files, built-in names, folders, or files of graphs; `-` is graph6 from standard input [default: every built-in]
    #[arg(value_name = "RULE_OR_FOLDER")]
    pub rules: Vec<PathBuf>,
    #[command(flatten)]
    pub sizes: Sizes,
    /// Give only these fields of the JSON record, such as size,nullity; also `method` and `seconds`
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = Column::named, conflicts_with = "shard")]
    pub columns: Vec<Column>,
    /// Save each finished piece of a count here, and go on from those that are there; this lifts the default time limit
    #[arg(long, value_name = "FOLDER")]
    pub work: Option<PathBuf>,
    /// Count only share I of N, from 1; a later run without this adds the pieces up
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "work")]
    pub shard: Option<Shard>,
    /// Force one way of working; `none` skips the distances
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub method: Method,
    /// Count the solvable positions that have a move into a dead end
    #[arg(long, conflicts_with = "shard")]
    pub dead_ends: bool,
    /// In text and Markdown, give only the tables that sum up
    #[arg(long)]
    pub summary: bool,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub destination: Destination,
}

impl Analyze {
    pub fn sheet_columns(&self) -> Vec<&'static str> {
        Column::names_for_a_sheet(&self.columns, self.dead_ends)
    }
}

#[derive(Args)]
pub struct Export {
    /// A rule file, a built-in name, a pattern, a graph, or a Flip game ID
    pub rule: PathBuf,
    /// What to write
    #[arg(value_enum, ignore_case = true)]
    pub what: Exported,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Exported {
    /// A row for each move, with what it adds to each cell
    Matrix,
    /// A basis of the presses that change nothing, with a column for each move
    #[value(alias = "quiet_patterns")]
    QuietPatterns,
    /// A basis of the weightings whose sum no move changes, with a column for each cell
    Invariants,
}

#[derive(Args)]
pub struct Play {
    /// A rule file, a built-in name, a pattern, or a Flip game ID [default: pick from the catalogue]
    pub rule: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
    /// Play the rule's own rising levels, and save the best results
    #[arg(long, conflicts_with_all = ["position", "file", "any", "moves", "unique", "seed"])]
    pub campaign: bool,
    /// Play the levels of a pack in order, and save the best results
    #[arg(long, value_name = "PATH")]
    #[arg(conflicts_with_all = ["position", "file", "any", "moves", "unique", "seed", "campaign", "database"])]
    pub pack: Option<PathBuf>,
    /// Play line by line, even on a terminal
    #[arg(long)]
    pub plain: bool,
    /// Take hints from a saved table
    #[arg(long, value_name = "PATH")]
    pub database: Option<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub dealing: Dealing,
}

#[derive(Args)]
pub struct Generate {
    /// Rule files, built-in names, patterns, or Flip game IDs; several share the count
    #[arg(value_name = "RULE", required = true)]
    pub rules: Vec<PathBuf>,
    /// How many positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,
    /// Deal no two levels that a turn, a mirror or a shift of the board maps to each other
    #[arg(long)]
    pub distinct: bool,
    /// Deal only levels that a turn, a mirror or a shift of the board leaves the same
    #[arg(long)]
    pub symmetric: bool,
    /// Deal only levels with this many lit cells
    #[arg(long, value_name = "A..B", value_parser = span)]
    pub lit: Option<Span>,
    /// Deal only levels with this many first moves that lose
    #[arg(long, value_name = "A..B", value_parser = span)]
    pub losing_moves: Option<Span>,
    /// Deal only levels that random moves win with this chance, such as 0.1..0.5 or 10%..50%; 1 cannot be lost
    #[arg(long, value_name = "A..B", value_parser = chances)]
    pub chance: Option<RangeInclusive<f64>>,
    /// Put the safest levels first, by this measure
    #[arg(long, value_name = "BY", ignore_case = true, value_parser = keyword::<Order>(&["chance", "losing-moves"]))]
    pub order: Option<Order>,
    /// Look for dead ends even in a large rule, and add their columns to CSV
    #[arg(long)]
    pub dead_ends: bool,
    /// Write one JSON document, a pack, in place of a record on each line
    #[arg(long)]
    pub array: bool,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub dealing: Dealing,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Apply {
    /// A rule file, a built-in name, a pattern, or a Flip game ID
    pub rule: PathBuf,
    /// The position to start from, unless --file or a game ID gives it
    #[arg(allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Moves, by name or as ROW,COLUMN
    #[arg(value_name = "MOVE", allow_negative_numbers = true)]
    pub moves: Vec<String>,
    /// Read the position from a file; `-` is standard input
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub layout: Layout,
    /// Read more moves from a file; `-` is standard input
    #[arg(long, value_name = "PATH")]
    pub moves_file: Option<PathBuf>,
    /// Show the board after each move
    #[arg(long)]
    pub steps: bool,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Draw {
    /// A rule file, a built-in name, a pattern, or a Flip game ID
    pub rule: PathBuf,
    #[command(flatten)]
    pub input: Input,
    /// The words above the board [default: the position's label, or the rule's name]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Subcommand)]
pub enum Database {
    /// Work out every distance, and save them
    #[command(after_help = "Example:\n  flipwise database build black_or_white --output bw.db")]
    Build {
        /// A rule file, a built-in name, a pattern, or a Flip game ID
        rule: PathBuf,
        /// The file to write, whole or not at all
        #[arg(long, value_name = "PATH")]
        output: PathBuf,
        /// The format of the report: text or json
        #[arg(long, value_enum, ignore_case = true)]
        format: Option<Format>,
        #[command(flatten)]
        overrides: Overrides,
    },
    /// Check a database's bytes, and work out its distances again
    #[command(after_help = "Example:\n  flipwise database verify bw.db")]
    Verify {
        /// The database
        path: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(Args)]
pub struct Show {
    /// A rule file, a built-in name, a pattern, or a Flip game ID
    pub rule: PathBuf,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Check {
    /// Rule files, built-in names or folders
    #[arg(value_name = "RULE_OR_FOLDER", required = true)]
    pub rules: Vec<PathBuf>,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Snapshot {
    /// Rule files, folders of them, or built-in names
    #[arg(value_name = "RULE_OR_FOLDER", required = true)]
    pub rules: Vec<PathBuf>,
    /// Write the snapshots, as RULE.snap
    #[arg(long)]
    pub accept: bool,
}

#[derive(Args)]
pub struct New {
    /// The puzzle's name, or the path of its file
    pub name: PathBuf,
    /// Write here instead; `-` is standard output
    #[arg(long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}
