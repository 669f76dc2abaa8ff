//! A rule as the user gave it, with their changes, and with what is needed to report its mistakes.

use std::io::Read;

use flipwise_engine::{Entry, Pattern, Place, Puzzle, Rule, RuleError, Size, Toggle, Turn, Wrap};

use crate::catalogue::{self, Variant};
use crate::failure::{Failure, Result};
use crate::remedy::{Remedy, Setting};

/// What the user has changed in a rule.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub size: Option<SizeChoice>,
    /// If there are any, they replace the rule's own.
    pub goals: Vec<String>,
    pub symbols: Option<Vec<String>>,
    pub states: Option<usize>,
    pub wrap: Option<Wrap>,
    pub turn: Option<Turn>,
}

impl Overrides {
    /// Makes every change but that of the size.
    fn apply(&self, mut rule: Rule) -> Rule {
        if let Some(states) = self.states {
            rule = rule.states(states);
        }
        if let Some(symbols) = &self.symbols {
            rule = rule.symbols(symbols);
        }
        if !self.goals.is_empty() {
            rule = rule.goals(&self.goals);
        }
        if let Some(wrap) = self.wrap {
            rule = rule.wrap(wrap);
        }
        if let Some(turn) = self.turn {
            rule = rule.turn_all(turn);
        }
        rule
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SizeChoice {
    Fixed(Size),
    /// Each position is a rectangle of its own size.
    FromPosition,
}

impl std::str::FromStr for SizeChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::FromPosition);
        }
        let side = |text: &str| text.trim().parse().ok().filter(|&side: &usize| side > 0);
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size = side(rows).zip(side(columns)).map(|(rows, columns)| Size { rows, columns });
        size.map(Self::Fixed).ok_or("expected ROWSxCOLUMNS, such as 5x7, or `auto`")
    }
}

/// What a position says of its own board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: Size,
    pub holes: Vec<Place>,
    pub states: usize,
    /// The rule that it states, as an item of a pack may.
    pub rule: Option<Box<str>>,
}

impl Shape {
    pub fn of_entry(entry: &Entry) -> Self {
        Self { size: entry.size, holes: entry.holes.clone(), states: entry.states, rule: entry.rule.clone() }
    }

    /// The shape of the positions that a puzzle reads as its own.
    pub fn read_by(puzzle: &Puzzle) -> Self {
        Self { size: puzzle.board().size(), holes: Vec::new(), states: puzzle.states(), rule: None }
    }

    #[inline]
    pub fn is_that_of(&self, entry: &Entry) -> bool {
        (self.size, self.states) == (entry.size, entry.states) && self.holes == entry.holes && self.rule == entry.rule
    }

    fn layout(&self) -> String {
        let mark = |place: Place| if self.holes.binary_search(&place).is_ok() { '.' } else { '#' };
        let row = |row: usize| (0..self.size.columns).map(|column| mark(Place { row, column })).collect::<String>();
        (0..self.size.rows).map(row).collect::<Vec<_>>().join("/")
    }
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|known| known.eq_ignore_ascii_case(own)))
}

/// Whether a file's name says that it holds graphs, one a line.
pub fn is_graph6(path: &str) -> bool {
    has_extension(path, &["g6", "graph6"])
}

#[derive(Clone)]
pub struct Source {
    /// The path or name as given.
    pub origin: String,
    /// The file's text, to quote from.
    text: String,
    rule: Rule,
    overrides: Overrides,
    /// The pattern, where its name is all the rule there is.
    pattern: Option<Pattern>,
    /// The position that came with the rule, as it does in a game of Flip.
    pub own_states: Option<Vec<u8>>,
}

impl Source {
    /// The rule that needs no file: a built-in, a pattern, or a game of Flip.
    pub fn named(name: &str, overrides: &Overrides) -> Option<Result<Self>> {
        let built_in = catalogue::find(name).map(|variant| Self::built_in(variant, overrides));
        let pattern = || Self::of_pattern(name, overrides).map(Ok);
        built_in.or_else(pattern).or_else(|| Rule::is_flip_game(name).then(|| Self::flip(name.into(), name, overrides)))
    }

    pub fn built_in(variant: &Variant, overrides: &Overrides) -> Result<Self> {
        Self::read(variant.name.into(), variant.name, variant.bytes, overrides)
    }

    /// Reads a rule file, a graph, or a file that holds a game of Flip. If the rule has no name, it is called `default_name`.
    pub fn read(origin: String, default_name: &str, input: impl Read, overrides: &Overrides) -> Result<Self> {
        let text = Rule::read_text(input).map_err(|error| Failure::in_rule(&error, "").about(&origin))?;
        if is_graph6(&origin) {
            let mut lines = text.lines().filter(|line| !line.trim().is_empty());
            let (first, more) = (lines.next().unwrap_or_default(), lines.count());
            if more > 0 {
                let failure = Failure::new(format!("it holds {} graphs, and one is needed here", more + 1));
                return Err(failure.with_help("only `analyze` takes several").about(origin));
            }
            return Self::graph6(origin, first, overrides);
        }
        if has_extension(&origin, &["edges", "edgelist"]) {
            let rule = Rule::from_edge_list(&text).map_err(|error| Failure::in_rule(&error, &text).about(&origin))?;
            return Ok(Self::new(origin, text, rule.name(default_name), overrides));
        }
        if Rule::is_flip_game(&text) {
            return Self::flip(origin.clone(), &text, overrides).map_err(|failure| failure.about(origin));
        }
        let rule = Rule::from_toml(&text).map_err(|error| Failure::in_rule(&error, &text).about(&origin))?;
        Ok(Self::new(origin, text, rule.default_name(default_name), overrides))
    }

    /// One graph, which is named by its own graph6 text.
    pub fn graph6(origin: String, line: &str, overrides: &Overrides) -> Result<Self> {
        const LONGEST_NAME: usize = 1000;
        let rule = Rule::from_graph6(line).map_err(|error| Failure::in_rule(&error, "").about(&origin))?;
        let name = Some(line.trim().trim_start_matches(">>graph6<<")).filter(|name| name.len() <= LONGEST_NAME);
        let rule = rule.name(name.unwrap_or(&origin));
        Ok(Self::new(origin, String::new(), rule, overrides))
    }

    pub fn flip(origin: String, game: &str, overrides: &Overrides) -> Result<Self> {
        let (rule, states) = Rule::from_flip_id(game).map_err(|error| Failure::in_rule(&error, ""))?;
        if overrides.size.is_some() {
            return Err(Failure::new("a Flip game ID has its own size").with_remedy(Remedy::LeaveOut(Setting::Size)));
        }
        Ok(Self { own_states: Some(states), ..Self::new(origin, String::new(), rule, overrides) })
    }

    /// The rule that a pattern's name stands for, if `name` is one. Unless it is given a size, it takes its board
    /// from the position.
    pub fn of_pattern(name: &str, overrides: &Overrides) -> Option<Self> {
        let pattern = Pattern::named(name)?;
        let overrides = Overrides {
            size: overrides.size.or(Some(SizeChoice::FromPosition)),
            states: overrides.states.or(overrides.symbols.as_ref().map(Vec::len)),
            ..overrides.clone()
        };
        // The board is a stand-in. It has several rows, so that a block of lines is read as one position.
        let rule = Rule::grid(2, 2).name(name).toggle(Toggle::new().pattern(pattern));
        Some(Self { pattern: Some(pattern), ..Self::new(name.into(), String::new(), rule, &overrides) })
    }

    /// A rule that reads a board of any shape.
    pub(crate) fn any_board() -> Self {
        Self::of_pattern("plus", &Overrides::default()).expect("that is a pattern")
    }

    fn new(origin: String, text: String, rule: Rule, overrides: &Overrides) -> Self {
        Self {
            origin,
            text,
            rule: overrides.apply(rule),
            overrides: overrides.clone(),
            pattern: None,
            own_states: None,
        }
    }

    fn failure(&self, error: &RuleError) -> Failure {
        // A game ID is too long to head a message.
        let subject = if self.own_states.is_some() { "Flip" } else { &self.origin };
        Failure::in_rule(error, &self.text).about(subject)
    }

    pub fn overrides(&self) -> &Overrides {
        &self.overrides
    }

    pub fn takes_size_from_position(&self) -> bool {
        self.overrides.size == Some(SizeChoice::FromPosition)
    }

    pub fn takes_holes_from_position(&self) -> bool {
        self.pattern.is_some() && self.takes_size_from_position()
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        match self.overrides.size {
            Some(SizeChoice::Fixed(size)) => self.puzzle_of_size(size),
            Some(SizeChoice::FromPosition) if self.pattern.is_some() => {
                let failure = Failure::new(format!("the pattern `{}` has no board of its own", self.origin));
                Err(failure.with_remedy(Remedy::GiveSize))
            }
            Some(SizeChoice::FromPosition) => {
                Err(Failure::new("there is no position to take the size from")
                    .with_remedy(Remedy::LeaveOut(Setting::Size)))
            }
            None => self.rule.compile().map_err(|error| self.failure(&error)),
        }
    }

    pub fn puzzle_of_size(&self, size: Size) -> Result<Puzzle> {
        self.rule.resized(size).and_then(|rule| rule.compile()).map_err(|error| self.failure(&error))
    }

    /// The puzzle for a position that has been read with this shape.
    pub fn puzzle_of_shape(&self, read_by: &Puzzle, shape: &Shape) -> Result<Puzzle> {
        let is_resized = self.overrides.size.is_some() || shape.size != read_by.board().size();
        let mut rule = match self.pattern.filter(|_| !shape.holes.is_empty()) {
            Some(pattern) => {
                let rule = Rule::layout(shape.layout()).name(&self.origin).toggle(Toggle::new().pattern(pattern));
                Ok(self.overrides.apply(rule))
            }
            None if is_resized => self.rule.resized(shape.size),
            None => Ok(self.rule.clone()),
        };
        if shape.states != read_by.states() {
            rule = rule.map(|rule| rule.states(shape.states));
        }
        rule.and_then(|rule| rule.compile()).map_err(|error| self.failure(&error))
    }

    /// Why the rule cannot have another size, if it cannot.
    pub fn fixed_size(&self) -> Option<RuleError> {
        self.rule.resized(Size { rows: 1, columns: 1 }).err()
    }

    /// A puzzle that reads this rule's positions. Where those give their own size, only its symbols matter.
    pub fn puzzle_for_reading(&self) -> Result<Puzzle> {
        if !self.takes_size_from_position() {
            return self.puzzle();
        }
        if let Some(error) = self.fixed_size() {
            return Err(self.failure(&error));
        }
        // A pictured goal that the user gave fits the board to come, and not the rule's own.
        self.rule.clone().goals(["uniform"]).compile().map_err(|error| self.failure(&error))
    }
}
