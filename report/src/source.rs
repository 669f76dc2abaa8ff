//! A rule as the user gave it, with their changes, and with what is needed to report its mistakes.

use std::io::Read;

use flipwise_engine::{Entry, Pattern, Place, PositionReader, Puzzle, Rule, RuleError, Size, Toggle};

use crate::catalogue::{self, Variant};
use crate::failure::{Failure, Result};
use crate::remedy::{Remedy, Setting};
use crate::request::{RuleRequest, SizeChoice};
use crate::words::{counted, grouped};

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
}

const EDGE_LISTS: [&str; 6] = ["edges", "edgelist", "dimacs", "col", "clq", "gr"];

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|known| known.eq_ignore_ascii_case(own)))
}

/// Whether a file's name says that it holds graphs, one a line.
pub fn is_graph6(path: &str) -> bool {
    has_extension(path, &["g6", "graph6", "s6", "sparse6", "d6", "digraph6"])
}

/// Strings and arrays of them are written in TOML as they are in JSON.
fn in_toml(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).expect("it holds only text")
}

pub fn is_a_graph(path: &str) -> bool {
    is_graph6(path) || has_extension(path, &EDGE_LISTS)
}

#[derive(Clone)]
pub struct Source {
    /// The path or name as given.
    pub origin: String,
    /// The file's text, to quote from.
    text: String,
    rule: Rule,
    request: RuleRequest,
    /// The pattern, where its name is all the rule there is.
    pattern: Option<Pattern>,
    /// The position that came with the rule, as it does in a game of Flip.
    pub own_states: Option<Vec<u8>>,
    /// What it was read from, unless its name is all that is needed to find it again.
    file: Option<FileKind>,
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Toml,
    EdgeList,
    Graph6,
    Flip,
}

impl Source {
    /// The rule of a request that names no file.
    pub fn of(request: &RuleRequest) -> Result<Self> {
        if let Some(toml) = &request.toml {
            return Self::read("The rule".into(), "My puzzle", toml.as_bytes(), request);
        }
        Self::of_name(request.rule.as_deref().unwrap_or(""), request)
    }

    /// As [`Self::named`], where no file could be meant.
    pub fn of_name(name: &str, request: &RuleRequest) -> Result<Self> {
        Self::named(name, request).unwrap_or_else(|| {
            let failure = Failure::new(format!("there is no built-in puzzle called `{name:.60}`"));
            let suggest = |failure: Failure, near| failure.with_help(format!("did you mean `{near}`?"));
            Err(catalogue::nearest(name).into_iter().fold(failure, suggest))
        })
    }

    /// The rule that needs no file: a built-in, a pattern, or a game of Flip.
    pub fn named(name: &str, request: &RuleRequest) -> Option<Result<Self>> {
        let built_in = catalogue::find(name).map(|variant| Self::built_in(variant, request));
        let pattern = || Self::of_pattern(name, request).map(Ok);
        built_in.or_else(pattern).or_else(|| Rule::is_flip_game(name).then(|| Self::flip(name.into(), name, request)))
    }

    pub fn built_in(variant: &Variant, request: &RuleRequest) -> Result<Self> {
        Ok(Self { file: None, ..Self::read(variant.name.into(), variant.name, variant.bytes, request)? })
    }

    /// Reads a rule file, a graph, or a file that holds a game of Flip. If the rule has no name, it is called `default_name`.
    pub fn read(origin: String, default_name: &str, input: impl Read, request: &RuleRequest) -> Result<Self> {
        let text = Rule::read_text(input).map_err(|error| Failure::in_rule(&error, "").about(&origin))?;
        if is_graph6(&origin) {
            let mut lines = text.lines().filter(|line| !line.trim().is_empty());
            let (first, more) = (lines.next().unwrap_or_default(), lines.count());
            if more > 0 {
                let failure = Failure::new(format!("it holds {} graphs, and one is needed here", more + 1));
                return Err(failure.with_help("only `analyze` takes several").about(origin));
            }
            return Ok(Self { file: Some(FileKind::Graph6), ..Self::graph6(origin, first, request)? });
        }
        if has_extension(&origin, &EDGE_LISTS) {
            let rule = Rule::from_edge_list(&text).map_err(|error| Failure::in_rule(&error, &text).about(&origin))?;
            return Ok(Self {
                file: Some(FileKind::EdgeList),
                ..Self::new(origin, text, rule.name(default_name), request)
            });
        }
        if Rule::is_flip_game(&text) {
            let source = Self::flip(origin.clone(), &text, request).map_err(|failure| failure.about(origin))?;
            return Ok(Self { text, file: Some(FileKind::Flip), ..source });
        }
        let rule = Rule::from_toml(&text).map_err(|error| Failure::in_rule(&error, &text).about(&origin))?;
        Ok(Self { file: Some(FileKind::Toml), ..Self::new(origin, text, rule.default_name(default_name), request) })
    }

    /// One graph, which is named by its own graph6 text.
    pub fn graph6(origin: String, line: &str, request: &RuleRequest) -> Result<Self> {
        const LONGEST_NAME: usize = 1000;
        let rule = Rule::from_graph6(line).map_err(|error| Failure::in_rule(&error, "").about(&origin))?;
        let name = Some(line.trim().rsplit("<<").next().unwrap_or(line)).filter(|name| name.len() <= LONGEST_NAME);
        let rule = rule.name(name.unwrap_or(&origin));
        Ok(Self::new(origin, String::new(), rule, request))
    }

    pub fn flip(origin: String, game: &str, request: &RuleRequest) -> Result<Self> {
        let (rule, states) = Rule::from_flip_id(game).map_err(|error| Failure::in_rule(&error, ""))?;
        if request.size.is_some() {
            return Err(Failure::new("a Flip game ID has its own size").with_remedy(Remedy::LeaveOut(Setting::Size)));
        }
        Ok(Self { own_states: Some(states), ..Self::new(origin, String::new(), rule, request) })
    }

    /// The rule that a pattern's name stands for, if `name` is one. Unless it is given a size, it takes its board
    /// from the position.
    pub fn of_pattern(name: &str, request: &RuleRequest) -> Option<Self> {
        let pattern = Pattern::named(name)?;
        let request = RuleRequest {
            size: request.size.or(Some(SizeChoice::FromPosition)),
            states: request.states.or(request.symbols.as_ref().map(Vec::len)),
            ..request.clone()
        };
        // The board is a stand-in. It has several rows, so that a block of lines is read as one position.
        let rule = Rule::grid(2, 2).name(name).toggle(Toggle::new().pattern(pattern));
        Some(Self { pattern: Some(pattern), ..Self::new(name.into(), String::new(), rule, &request) })
    }

    /// A rule that reads a board of any shape.
    pub(crate) fn any_board() -> Self {
        Self::of_pattern("plus", &RuleRequest::default()).expect("that is a pattern")
    }

    fn new(origin: String, text: String, rule: Rule, request: &RuleRequest) -> Self {
        let mut request = request.clone();
        request.holes.take_if(|holes| holes.is_empty());
        if request.toml.is_none() {
            request.rule.get_or_insert_with(|| origin.clone());
        }
        Self { origin, text, rule: request.apply(rule), request, pattern: None, own_states: None, file: None }
    }

    fn failure(&self, error: &RuleError) -> Failure {
        // A game ID is too long to head a message.
        let subject = if self.own_states.is_some() { "Flip" } else { &self.origin };
        Failure::in_rule(error, &self.text).about(subject)
    }

    pub fn request(&self) -> &RuleRequest {
        &self.request
    }

    /// The request with the whole rule in it, so that a pack needs no other file. `name` is that of its puzzle.
    pub fn self_contained(&self, name: &str) -> RuleRequest {
        let toml = match self.file.filter(|_| self.request.toml.is_none()) {
            None => return self.request.clone(),
            Some(FileKind::Flip) => return RuleRequest { rule: Some(self.text.trim().into()), ..self.request.clone() },
            Some(FileKind::Toml) => {
                // A rule with no name of its own is called after its file. One that has a name refuses a second.
                let named = format!("name = {}\n{}", in_toml(name), self.text);
                if Rule::from_toml(&named).is_ok() { named } else { self.text.clone() }
            }
            Some(FileKind::EdgeList | FileKind::Graph6) => {
                let (cells, edges) = self.rule.graph();
                format!(
                    "name = {}\n[board]\ncells = {}\n[toggle]\nedges = {}\n",
                    in_toml(name),
                    in_toml(cells),
                    in_toml(edges)
                )
            }
        };
        RuleRequest { rule: None, toml: Some(toml), ..self.request.clone() }
    }

    /// How many vertices and edges an edge list had, so that the user can tell that it was read as meant.
    pub fn graph_in_words(&self) -> Option<String> {
        let (vertices, edges) = (self.file == Some(FileKind::EdgeList)).then(|| self.rule.graph())?;
        let noun = if vertices.len() == 1 { "vertex" } else { "vertices" };
        Some(format!("{} has {} {noun} and {}", self.origin, grouped(vertices.len()), counted(edges.len(), "edge")))
    }

    /// The rule file that it was read from, if it was.
    pub fn toml(&self) -> Option<&str> {
        let is_toml = matches!(self.file, None | Some(FileKind::Toml));
        (is_toml && !self.text.is_empty()).then_some(&self.text)
    }

    /// The same rule with nothing to avoid. A board that is half entered may be any position.
    pub fn allowing_all(self) -> Self {
        Self { rule: self.rule.avoid([""; 0]), ..self }
    }

    pub fn takes_size_from_position(&self) -> bool {
        self.request.size == Some(SizeChoice::FromPosition)
    }

    pub fn takes_holes_from_position(&self) -> bool {
        self.pattern.is_some() && self.takes_size_from_position()
    }

    /// Lets a reader take whatever boards this rule leaves to its positions.
    pub fn with_its_boards<'a>(&self, reader: PositionReader<'a>) -> PositionReader<'a> {
        match self.takes_size_from_position() {
            true if self.pattern.is_some() => reader.any_layout(),
            true => reader.any_size(),
            false => reader,
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        match self.request.size {
            Some(SizeChoice::Fixed(size)) if let Some(rule) = self.with_holes(size, &self.request.holes_in(size)?) => {
                rule.compile().map_err(|error| self.failure(&error))
            }
            _ if self.request.holes.is_some() => Err(Failure::new("`holes` needs a pattern and a size")),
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

    /// `None` unless this is a pattern and there are holes.
    fn with_holes(&self, size: Size, holes: &[Place]) -> Option<Rule> {
        let pattern = self.pattern.filter(|_| !holes.is_empty())?;
        let mark = |place: Place| if holes.binary_search(&place).is_ok() { '.' } else { '#' };
        let row = |row: usize| (0..size.columns).map(|column| mark(Place { row, column })).collect::<String>();
        let layout = Vec::from_iter((0..size.rows).map(row)).join("/");
        Some(self.request.apply(Rule::layout(layout).name(&self.origin).toggle(Toggle::new().pattern(pattern))))
    }

    /// The puzzle for a position that has been read with this shape.
    pub fn puzzle_of_shape(&self, read_by: &Puzzle, shape: &Shape) -> Result<Puzzle> {
        let is_resized = self.request.size.is_some() || shape.size != read_by.board().size();
        let mut rule = match self.with_holes(shape.size, &shape.holes) {
            Some(rule) => Ok(rule),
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
