//! The command line.

mod commands;
mod options;
mod values;

use std::collections::BTreeSet;
use std::ffi::OsString;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};
use flipwise_report::printable::printable;

pub use commands::{
    Analyze, Apply, Check, Database, Draw, Export, Exported, Generate, Learn, New, Play, Read, Show, Snapshot, Solve,
};
pub use options::{Dealing, Destination, Effort, Format, Input, Method, Overrides, Saved};
pub use values::Span;

#[derive(Parser)]
#[command(name = "flipwise", version, max_term_width = 110)]
#[command(about = "Play, solve and analyse Lights Out and other toggle puzzles")]
#[command(after_help = "Examples:
  flipwise play
  flipwise solve lights_out 00000/00100/01110/00100/00000
  flipwise analyze black_or_white

RULE is the path of a rule file, a name from `flipwise list`, a pattern such as `plus`, a graph (.edges or .g6), or a game of Simon Tatham's Flip: its ID, link or save.
Exit status: 0 done; 1 a position has no solution, or a check fails; 2 bad input, a limit or an I/O failure.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub effort: Effort,
}

// Building the options of every command would take longer than solving a small puzzle.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find a shortest solution, or a proof that there is none
    #[command(after_help = "Examples:
  flipwise solve mini_lights_out 000/111/111 --all
  flipwise solve black_or_white --random --steps
  flipwise solve slider_lock 71264 --grouped
  flipwise solve row-and-column 1010/0110/0001/1000 --goal on
  flipwise solve lights_out --file screenshot.png --output marked.png
  flipwise solve lights_out OXO/XXX/OXO --size auto --symbols O,X --grid
  flipwise solve lights_out on --size 200x200 --output presses.png
  flipwise solve lights_out on --sizes 1..20
  flipwise solve lights_out --batch --file levels.csv --output answers.csv
  flipwise solve --batch --check --file pack.json --output review.html")]
    Solve(Solve),
    /// Read a board from a screenshot or a photo
    #[command(after_help = "Examples:
  flipwise read screenshot.png
  flipwise read photo.jpg --size 5x5 --states 3 --corners '72,440 484,377 475,783 84,800'")]
    Read(Read),
    /// Work out a game's rule from a few presses, and say which to make next
    #[command(after_help = "Examples:
  flipwise learn start.png
  flipwise learn start.png c3 second.png a1 third.png --output mine.toml
  flipwise learn 000/000/000 b2 010/111/010 --goal on
  flipwise learn 4444 a1 5434 --kind sliders --symbols 1,2,3,4,5,6,7")]
    Learn(Learn),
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
    /// Compare each rule's analysis and a few solutions with a file beside it
    #[command(after_help = "Examples:\n  flipwise snapshot my_rules --accept\n  flipwise snapshot my_rules")]
    Snapshot(Snapshot),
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

/// Every command with its options in place, for help and the manual page. Deferred options would be missing from the
/// page, and help would list them after the global ones.
pub fn whole_command_line() -> clap::Command {
    Arguments::command().mut_subcommands(|command| {
        let mut built = command.clone().disable_help_flag(true);
        built.build();
        command.defer(|command| command).args(built.get_arguments()).groups(built.get_groups())
    })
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
    // A message quotes the words, so it comes from a copy that is safe to print.
    let safe = || words.iter().map(|word| word.to_str().map_or(word.clone(), |word| printable(word).as_ref().into()));
    let parsed = Arguments::try_parse_from(&words);
    let is_doubtful =
        parsed.as_ref().map_or(true, |arguments| arguments.command.position().is_some_and(looks_like_an_option));
    if is_doubtful && let Some(error) = misspelt_option(safe()) {
        error.exit();
    }
    parsed.unwrap_or_else(|error| whole_command_line().try_get_matches_from(safe()).err().unwrap_or(error).exit())
}

impl Command {
    fn position(&self) -> Option<&str> {
        match self {
            Self::Solve(Solve { input, .. }) | Self::Play(Play { input, .. }) | Self::Draw(Draw { input, .. }) => {
                input.position.as_deref()
            }
            Self::Apply(apply) => apply.position.as_deref(),
            _ => None,
        }
    }
}

/// A row such as `--xx-` has few letters.
pub fn looks_like_an_option(word: &str) -> bool {
    const FEWEST_LETTERS: usize = 3;
    let letters = |name: &str| BTreeSet::from_iter(name.chars().filter(char::is_ascii_lowercase)).len();
    word.strip_prefix("--").is_some_and(|name| letters(name) >= FEWEST_LETTERS)
}

/// A position may start with dashes, so a misspelt option is taken for one. Reading the words as if it could not
/// shows the option that was meant.
fn misspelt_option(words: impl Iterator<Item = OsString>) -> Option<clap::Error> {
    let without_dashes =
        |argument: clap::Arg| if argument.is_positional() { argument.allow_hyphen_values(false) } else { argument };
    let strict = whole_command_line().mut_subcommands(|command| command.mut_args(without_dashes));
    let error = strict.try_get_matches_from(words).err()?;
    error.get(ContextKind::SuggestedArg).is_some().then_some(error)
}
