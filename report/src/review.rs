//! A sheet for going over a pack: each level with its solution and its par, on one page that prints well.

use std::collections::HashMap;
use std::io::{self, Write};

use askama::Template;
use flipwise_engine::{Answer, Solver, SymmetryClass};

use crate::drawing::Drawing;
use crate::failure::{Failure, Result};
use crate::pack::Flaw;
use crate::printable::printable;
use crate::remedy::Wording;
use crate::risks::can_be_lost;
use crate::solving::{Omission, Solving};
use crate::source::Shape;
use crate::words::{self, counted};

/// A longer sheet would be of no use on paper, and slow to open.
pub const MOST_LEVELS: usize = 5000;

/// A longer position is left to its drawing.
const LONGEST_POSITION: usize = 160;

const CELL_PIXELS: f32 = 38.0;
const MOST_PIXELS: f32 = 230.0;

/// One level.
#[derive(Default)]
pub struct Card {
    label: Option<String>,
    rule: String,
    position: String,
    drawing: Option<Drawing>,
    par: String,
    solution: String,
    /// What is known of its dead ends, or why nothing is.
    risk: Option<String>,
    can_be_lost: bool,
    problem: Option<String>,
    /// Equal for levels that a symmetry maps to each other. `None` where the symmetries are not known.
    class: Option<(Shape, SymmetryClass)>,
    /// The first level that it is the same as, from 0.
    duplicates: Option<usize>,
}

impl Card {
    /// `solver` is the one that solved the item, with the shape that it is for.
    pub fn new(item: &Solving, solver: Option<(&Shape, &Solver)>, wording: &dyn Wording) -> Self {
        let label = item.label.as_deref().map(|label| printable(label).into());
        let solved = match &item.outcome {
            Ok(solved) => solved,
            Err(failure) => {
                let problem = format!("Line {}: {}.", item.line.unwrap_or(1), failure.in_words(wording));
                return Self { label, problem: Some(printable(&problem).into()), ..Self::default() };
            }
        };
        let (puzzle, position, answer) = (solved.puzzle, &solved.position, &solved.answer);
        let (drawing, captions) = Drawing::of_answer(puzzle, position, answer).unwrap_or_else(|_| {
            let moves = answer.solution().map(|solution| words::instructions(puzzle, solution));
            (Drawing::of_position(puzzle, position), Vec::from_iter(moves))
        });
        let omission = solved.omissions.iter().find(|omission| matches!(omission, Omission::Risk(_)));
        let risk = solved.risk.as_ref().and_then(|risk| words::risk(puzzle, risk));
        let written = puzzle.format_position(position);
        Self {
            label,
            rule: words::title(puzzle),
            position: if written.len() <= LONGEST_POSITION { printable(&written).into() } else { String::new() },
            drawing: Some(drawing),
            par: match answer {
                Answer::Shortest(solution) => format!("Par {}", solution.cost()),
                Answer::BestFound { solution, lower_bound } => {
                    format!("Par {lower_bound} to {}, not proven", solution.cost())
                }
                Answer::Impossible(_) => "No solution".into(),
            },
            solution: captions.last().map(|caption| printable(caption).into()).unwrap_or_default(),
            risk: risk.or_else(|| Some(omission?.sentence(wording))).map(|words| printable(&words).into()),
            can_be_lost: solved.risk.as_deref().is_some_and(can_be_lost),
            problem: Flaw::find(item).map(|flaw| printable(&format!("Fails: {flaw}.")).into()),
            class: solver.and_then(|(shape, solver)| Some((shape.clone(), solver.symmetry_class(position).ok()?))),
            duplicates: None,
        }
    }
}

#[derive(Default, Template)]
#[template(path = "review.html")]
pub struct Review {
    cards: Vec<Card>,
    first_of_class: HashMap<(Shape, SymmetryClass), usize>,
    /// How many levels could not be compared with the others.
    uncompared: usize,
}

impl Review {
    pub fn check_room(levels: usize) -> Result<()> {
        if levels <= MOST_LEVELS {
            return Ok(());
        }
        let failure = Failure::new(format!("a review sheet holds at most {}", counted(MOST_LEVELS, "level")));
        Err(failure.with_help("split the pack, or write it as JSON or CSV"))
    }

    pub fn add(&mut self, mut card: Card) -> Result<()> {
        let number = self.cards.len();
        Self::check_room(number + 1)?;
        match card.class.take() {
            Some(class) => {
                let first = *self.first_of_class.entry(class).or_insert(number);
                card.duplicates = (first != number).then_some(first);
            }
            None => self.uncompared += usize::from(card.drawing.is_some()),
        }
        card.drawing = card.drawing.map(|drawing| drawing.inline(number, CELL_PIXELS, MOST_PIXELS));
        self.cards.push(card);
        Ok(())
    }

    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        Template::write_into(self, output)
    }

    fn name(&self, number: &usize) -> String {
        self.cards[*number].label.clone().unwrap_or_else(|| format!("Level {}", number + 1))
    }

    fn failing(&self) -> Vec<usize> {
        (0..self.cards.len()).filter(|&number| self.cards[number].problem.is_some()).collect()
    }

    fn repeated(&self) -> Vec<usize> {
        (0..self.cards.len()).filter(|&number| self.cards[number].duplicates.is_some()).collect()
    }

    fn tally(&self) -> String {
        let (levels, duplicates) = (counted(self.cards.len(), "level"), counted(self.repeated().len(), "duplicate"));
        let doubt = match self.uncompared {
            0 => String::new(),
            some => format!(" {} could not be compared: the rule is too large.", counted(some, "level")),
        };
        let losable = match self.cards.iter().filter(|card| card.can_be_lost).count() {
            0 => String::new(),
            some => format!(" {}", words::losable(some, self.cards.len())),
        };
        format!("{levels}: {} failing, {duplicates}.{doubt}{losable}", self.failing().len())
    }
}
