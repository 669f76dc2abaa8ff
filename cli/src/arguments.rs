//! The command line.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use flipwise_engine::{Pool, Shard, Size, Spelling};
use flipwise_report::columns::Column;
use flipwise_report::failure::Failure;
use flipwise_report::printable::printable;
use flipwise_report::solving::SolveRequest;
use flipwise_report::source::{self, SizeChoice};

#[derive(Parser)]
#[command(name = "flipwise", version, max_term_width = 110)]
#[command(about = "Play, solve and analyse Lights Out and other toggle puzzles")]
#[command(after_help = "Examples:
  flipwise play
  flipwise solve lights_out 00000/00100/01110/00100/00000
  flipwise analyze black_or_white

RULE is the path of a rule file, a name from `flipwise list`, a pattern such as `plus`, a graph (.edges or .g6), or a game of Simon Tatham's Flip: its ID, link or save.
Exit status: 0 done; 1 a position has no solution; 2 bad input, a limit or an I/O failure.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find a shortest solution, or a proof that there is none
    #[command(after_help = "Examples:
  flipwise solve mini_lights_out 000/111/111 --all
  flipwise solve black_or_white --random --steps
  flipwise solve slider_lock 71264 --grouped
  flipwise solve row-and-column 1010/0110/0001/1000 --goal on
  flipwise solve lights_out OXO/XXX/OXO --size auto --symbols O,X --grid
  flipwise solve lights_out on --size 200x200 --output presses.png
  flipwise solve lights_out on --sizes 1..20
  flipwise solve lights_out --batch --file levels.csv --output answers.csv
  flipwise solve --batch --check --file pack.json --output review.html")]
    Solve(Solve),
    /// Count the solvable positions at each distance, and find the hardest
    #[command(
        visible_alias = "analyse",
        after_help = "Examples:
  flipwise analyze lights_out
  flipwise analyze --output report.html
  flipwise analyze lights_out --sizes 2..6 --rectangles --summary
  flipwise analyze lights_out --sizes 1..40 --columns size,nullity
  flipwise analyze knight --size 8x8 --work pieces --shard 1/4
  geng -c 6 | flipwise analyze - --format csv"
    )]
    Analyze(Analyze),
    /// Play: full screen on a terminal, line by line otherwise
    #[command(after_help = "Examples:
  flipwise play
  flipwise play lights_out --moves 8
  flipwise play hexagon --campaign
  flipwise play --pack pack.json
  flipwise play black_or_white --plain")]
    Play(Play),
    /// Deal random positions, one a line, or a whole pack of levels
    #[command(after_help = "Examples:
  flipwise generate lights_out --moves 12 --count 50 --unique
  flipwise generate black_or_white --count 10 --seed 7 --format csv
  flipwise generate lights_out --moves 3..15 --count 60 --distinct --array --output pack.json
  flipwise generate lights_out hexagon --count 12 --symmetric --output review.html")]
    Generate(Generate),
    /// Show the position after some moves
    #[command(after_help = "Examples:
  flipwise apply mini_lights_out on c3
  flipwise apply lights_out off a1 3,3 --steps")]
    Apply(Apply),
    /// Draw a position as SVG or PNG
    #[command(after_help = "Examples:
  flipwise draw lights_out 00000/00100/01110/00100/00000 --output start.svg
  flipwise draw slider_lock 71264 --title 'The cellar' --output lock.png")]
    Draw(Draw),
    /// Write a rule's matrix, quiet patterns or invariants as CSV, JSON or Matrix Market
    #[command(after_help = "Examples:
  flipwise export lights_out quiet-patterns
  flipwise export plus matrix --size 30x30 --output matrix.mtx")]
    Export(Export),
    /// Save or check the table of every solvable position
    #[command(
        subcommand,
        after_help = "Examples:
  flipwise database build black_or_white --output bw.db
  flipwise database verify bw.db"
    )]
    Database(Database),
    /// List the built-in variants
    #[command(after_help = "Example:\n  flipwise list")]
    List(Destination),
    /// Draw a rule's board, its goals, and what each kind of move does
    #[command(after_help = "Examples:\n  flipwise show hexagon\n  flipwise show xl25_knight --size 7x7")]
    Show(Show),
    /// Check rule files, and point out moves and cells that look unintended
    #[command(after_help = "Example:\n  flipwise check my_puzzle.toml")]
    Check(Check),
    /// Write a commented starter rule to NAME.toml
    #[command(after_help = "Example:\n  flipwise new my_puzzle")]
    New(New),
    /// Print the JSON Schema of rule files, for editors
    #[command(after_help = "Example:\n  flipwise schema --output rule.schema.json")]
    Schema(Saved),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  flipwise completions bash --output flipwise.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
        #[command(flatten)]
        saved: Saved,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  flipwise man --output flipwise.1")]
    Man(Saved),
}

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
    #[arg(long, value_name = "N", default_value_t = 100, requires = "all")]
    pub limit: usize,
    /// If there is no solution, find the fewest cells to change so that there is
    #[arg(long)]
    pub closest: bool,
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
        }
    }
}

#[derive(Args)]
pub struct Analyze {
    /// Rule files, built-in names, folders, or files of graphs; `-` is graph6 from standard input [default: every built-in]
    #[arg(value_name = "RULE_OR_FOLDER")]
    pub rules: Vec<PathBuf>,
    #[command(flatten)]
    pub sizes: Sizes,
    /// Give only these fields of the JSON record, such as size,nullity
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
    /// In text and Markdown, give only the tables that sum up
    #[arg(long)]
    pub summary: bool,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub destination: Destination,
}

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
pub struct New {
    /// The puzzle's name, or the path of its file
    pub name: PathBuf,
    /// Write here instead; `-` is standard output
    #[arg(long, value_name = "PATH")]
    pub output: Option<PathBuf>,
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
    /// Read the position from a file; `-` is standard input
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub layout: Layout,
}

/// How positions are laid out in the input.
#[derive(Args, Clone, Default)]
pub struct Layout {
    /// The JSON field or the column that holds each position [default: position, board or grid]
    #[arg(long, value_name = "NAME")]
    pub field: Option<String>,
    /// How a position is written
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub notation: Notation,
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
    #[arg(long, value_enum, value_name = "EDGES", ignore_case = true, num_args = 0..=1, default_missing_value = "torus")]
    pub wrap: Option<Wrap>,
    /// Which ways every move turns [alone: both]
    #[arg(long, value_enum, value_name = "WAYS", ignore_case = true, num_args = 0..=1, default_missing_value = "both")]
    pub turn: Option<Turn>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Wrap {
    None,
    Horizontal,
    Vertical,
    Torus,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Turn {
    Forward,
    Both,
    Any,
}

impl Overrides {
    pub fn in_report(&self) -> source::Overrides {
        let split = |list: &str| list.split(',').map(|symbol| symbol.trim().to_owned()).collect();
        source::Overrides {
            size: self.size,
            goals: self.goal.clone(),
            symbols: self.symbols.as_deref().map(split),
            states: self.states,
            wrap: self.wrap.map(|wrap| match wrap {
                Wrap::None => flipwise_engine::Wrap::None,
                Wrap::Horizontal => flipwise_engine::Wrap::Horizontal,
                Wrap::Vertical => flipwise_engine::Wrap::Vertical,
                Wrap::Torus => flipwise_engine::Wrap::Torus,
            }),
            turn: self.turn.map(|turn| match turn {
                Turn::Forward => flipwise_engine::Turn::Forward,
                Turn::Both => flipwise_engine::Turn::Both,
                Turn::Any => flipwise_engine::Turn::Any,
            }),
        }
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

/// One number, or all from one to another.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub least: usize,
    pub most: usize,
}

impl Span {
    pub fn is_range(self) -> bool {
        self.least != self.most
    }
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
        let least = self.moves.map(|moves| moves.least);
        match self {
            Self { any: true, .. } => Pool::Any,
            Self { unique: true, .. } => least.map_or(Pool::Unique, Pool::UniqueAtDistance),
            _ => least.map_or(Pool::Solvable, Pool::AtDistance),
        }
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

/// Parses the command line, or prints help or an error and exits.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> Arguments {
    let mut words: Vec<OsString> = words.into_iter().collect();
    // A last `--` ends no options, so it is a position of two cells.
    if words.iter().position(|word| word == "--").is_some_and(|at| at + 1 == words.len()) {
        words.push("--".into());
    }
    // `--wrap` and `--turn` may stand alone, so a position after one is not its value.
    for at in 1..words.len() {
        let next = words[at].to_string_lossy();
        let is_position = ["on", "off"].contains(&&*next) || !next.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
        match words[at - 1].to_str() {
            Some("--wrap") if is_position => words[at - 1] = "--wrap=torus".into(),
            Some("--turn") if is_position => words[at - 1] = "--turn=both".into(),
            _ => {}
        }
    }
    Arguments::try_parse_from(&words).unwrap_or_else(|error| {
        // The message quotes the words, so it comes from a copy that is safe to print.
        let safe = words.iter().map(|word| word.to_str().map_or(word.clone(), |word| printable(word).as_ref().into()));
        Arguments::try_parse_from(safe).err().unwrap_or(error).exit()
    })
}

fn side(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&side| side > 0)
}

fn sides(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = side(first).zip(side(last.trim_start_matches('='))).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("expected A..B with 1 ≤ A ≤ B, such as 2..8")
}

fn span(text: &str) -> Result<Span, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let ends = least.trim().parse().ok().zip(most.trim_start_matches('=').trim().parse().ok());
    let span = ends.map(|(least, most)| Span { least, most }).filter(|span| span.least <= span.most);
    span.ok_or("expected a number, or A..B with A ≤ B, such as 3..15")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(number, shards)| number.trim().parse().ok().zip(shards.trim().parse().ok()));
    numbers.and_then(|(number, shards)| Shard::new(number, shards)).ok_or("expected I/N with 1 ≤ I ≤ N, such as 3/8")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
