//! The records of positions and their solutions.

use std::borrow::Cow;

use flipwise_engine::{Answer, Closest, Invariant, Position, Proof, Puzzle, Risk, Size, Solution};
use serde::Serialize;

use crate::dealing::DealtLevel;
use crate::remedy::Wording;
use crate::solving::{Solved, Solving, Step};
use crate::words::cell_names;
use crate::{buttons, proofs};

type Names<'a> = Vec<Cow<'a, str>>;

fn names<'a>(puzzle: &'a Puzzle, solution: &Solution) -> Names<'a> {
    solution.moves().map(|index| puzzle.move_name(index)).collect()
}

fn losing_moves<'a>(puzzle: &'a Puzzle, risk: &Risk) -> Names<'a> {
    risk.losing_moves.iter().map(|&index| puzzle.move_name(index)).collect()
}

/// Whether the solution is proven shortest, if there is one.
fn optimal(answer: &Answer) -> Option<bool> {
    answer.solution().map(|_| matches!(answer, Answer::Shortest(_)))
}

#[derive(Default, Serialize)]
pub struct SolveRecord<'a> {
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub position: Option<String>,
    pub label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub seed: Option<String>,
    pub moves: Option<Names<'a>>,
    pub length: Option<usize>,
    pub cost: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<Vec<RunRecord<'a>>>,
    pub goal: Option<String>,
    pub optimal: Option<bool>,
    pub lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub losing_moves: Option<Names<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Vec<CertificateRecord>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<Names<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution_count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<ClosestRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<StepRecord<'a>>>,
}

impl<'a> SolveRecord<'a> {
    pub fn new(item: &'a Solving, wording: &dyn Wording) -> Self {
        let mut record = Self {
            status: item.verdict().word(),
            label: item.label.as_deref(),
            line: item.line,
            seed: item.seed.map(|seed| seed.to_string()),
            ..Self::default()
        };
        match &item.outcome {
            Ok(solved) => {
                record.add_answer(solved);
                record.add_extras(solved, wording);
            }
            Err(failure) => record.message = Some(failure.in_words(wording)),
        }
        record
    }

    fn add_answer(&mut self, Solved { puzzle, position, answer, is_grouped, .. }: &Solved<'a>) {
        self.position = Some(puzzle.format_position(position));
        self.optimal = optimal(answer);
        self.lower_bound = answer.lower_bound();
        if let Some(solution) = answer.solution() {
            self.moves = Some(names(puzzle, solution));
            self.length = Some(solution.len());
            self.cost = Some(solution.cost());
            self.runs = is_grouped.then(|| RunRecord::list(puzzle, solution));
            self.goal = Some(puzzle.format_position(solution.goal()));
        }
        if let Answer::Impossible(proof) = answer {
            self.reason = Some(proofs::reason(proof));
        }
        if let Answer::Impossible(Proof::Invariants(invariants)) = answer {
            self.certificate = Some(invariants.iter().map(|each| CertificateRecord::new(puzzle, each)).collect());
        }
    }

    fn add_extras(&mut self, solved: &Solved<'a>, wording: &dyn Wording) {
        let puzzle = solved.puzzle;
        if let Some(all) = &solved.solutions {
            self.solutions = Some(all.first.iter().map(|solution| names(puzzle, solution)).collect());
            self.solution_count = Some(all.count.to_string());
        }
        self.losing_moves = solved.risk.as_deref().map(|risk| losing_moves(puzzle, risk));
        self.chance = solved.risk.as_deref().map(|risk| risk.chance);
        self.closest = solved.closest.as_deref().map(|closest| ClosestRecord::new(puzzle, closest));
        self.steps = solved.steps.as_deref().map(|steps| StepRecord::list(puzzle, steps));
        let mut sentences = Vec::from_iter(solved.omissions.iter().map(|each| each.sentence(wording)));
        // An additive rule has a certificate instead.
        if let (Answer::Impossible(proof), false) = (&solved.answer, puzzle.is_additive()) {
            sentences.splice(
                ..0,
                proofs::parts(puzzle, &solved.position, proof).iter().map(|part| part.without_a_picture(puzzle)),
            );
        }
        if !sentences.is_empty() {
            self.message = Some(sentences.join(" "));
        }
    }
}

/// A record of one of several boards.
#[derive(Serialize)]
pub struct SizedRecord<'a> {
    size: String,
    #[serde(flatten)]
    record: SolveRecord<'a>,
}

impl<'a> SizedRecord<'a> {
    pub fn new(size: Size, record: SolveRecord<'a>) -> Self {
        Self { size: size.to_string(), record }
    }
}

/// One move, made so many times in a row.
#[derive(Serialize)]
pub struct RunRecord<'a> {
    #[serde(rename = "move")]
    pub pressed: Cow<'a, str>,
    pub times: usize,
}

impl<'a> RunRecord<'a> {
    fn list(puzzle: &'a Puzzle, solution: &Solution) -> Vec<Self> {
        solution.runs().map(|(index, times)| Self { pressed: puzzle.move_name(index), times }).collect()
    }
}

#[derive(Serialize)]
pub struct CertificateRecord {
    pub goal: String,
    pub weights: Vec<u8>,
    pub modulus: usize,
}

impl CertificateRecord {
    fn new(puzzle: &Puzzle, invariant: &Invariant) -> Self {
        Self {
            goal: puzzle.format_partial(invariant.partial_goal()),
            weights: invariant.weights().collect(),
            modulus: invariant.modulus(),
        }
    }
}

#[derive(Serialize)]
pub struct ClosestRecord<'a> {
    pub cells: Vec<String>,
    pub position: String,
    pub moves: Option<Names<'a>>,
    pub cost: Option<usize>,
    /// Whether no fewer cells would do.
    pub optimal: bool,
    /// Whether the moves are proven shortest.
    pub moves_optimal: Option<bool>,
}

impl<'a> ClosestRecord<'a> {
    pub fn new(puzzle: &'a Puzzle, closest: &Closest) -> Self {
        Self {
            cells: cell_names(puzzle, closest.cells.iter().copied()),
            position: puzzle.format_position(&closest.position),
            moves: closest.answer.solution().map(|solution| names(puzzle, solution)),
            cost: closest.answer.solution().map(Solution::cost),
            optimal: closest.is_fewest,
            moves_optimal: optimal(&closest.answer),
        }
    }
}

#[derive(Serialize)]
pub struct StepRecord<'a> {
    #[serde(rename = "move")]
    pub pressed: Cow<'a, str>,
    pub position: String,
}

impl<'a> StepRecord<'a> {
    fn list(puzzle: &'a Puzzle, steps: &[Step]) -> Vec<Self> {
        let record = |step: &Step| Self {
            pressed: puzzle.move_name(step.pressed),
            position: puzzle.format_position(&step.after),
        };
        steps.iter().map(record).collect()
    }
}

/// The first move of a solution, with the place of its cell if it has one.
#[derive(Serialize)]
pub struct HintRecord<'a> {
    #[serde(rename = "move")]
    pub pressed: Cow<'a, str>,
    pub row: Option<usize>,
    pub column: Option<usize>,
    pub length: usize,
    pub optimal: bool,
}

impl<'a> HintRecord<'a> {
    /// `None` where the position is won, or has no solution.
    pub fn new(puzzle: &'a Puzzle, answer: &Answer) -> Option<Self> {
        let solution = answer.solution()?;
        let index = solution.moves().next()?;
        let place = buttons::cell_of(puzzle, index).map(|cell| puzzle.board().place(cell));
        Some(Self {
            pressed: puzzle.move_name(index),
            row: place.map(|place| place.row),
            column: place.map(|place| place.column),
            length: solution.len(),
            optimal: optimal(answer)?,
        })
    }
}

/// One dealt position.
#[derive(Serialize)]
pub struct DealRecord<'a> {
    pub position: String,
    pub length: Option<usize>,
    pub cost: Option<usize>,
    pub moves: Option<Names<'a>>,
    pub optimal: Option<bool>,
    pub seed: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub losing_moves: Option<Names<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
}

impl<'a> DealRecord<'a> {
    pub fn new(puzzle: &'a Puzzle, DealtLevel { position, answer, risk }: &DealtLevel, seed: u64) -> Self {
        let solution = answer.as_ref().and_then(Answer::solution);
        Self {
            position: puzzle.format_position(position),
            length: solution.map(Solution::len),
            cost: solution.map(Solution::cost),
            moves: solution.map(|solution| names(puzzle, solution)),
            optimal: answer.as_ref().and_then(optimal),
            seed: seed.to_string(),
            losing_moves: risk.as_ref().map(|risk| losing_moves(puzzle, risk)),
            chance: risk.as_ref().map(|risk| risk.chance),
        }
    }
}

/// The position after some moves.
#[derive(Serialize)]
pub struct ApplyRecord<'a> {
    pub position: String,
    pub solved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<StepRecord<'a>>>,
}

impl<'a> ApplyRecord<'a> {
    pub fn new(puzzle: &'a Puzzle, end: &Position, steps: Option<&[Step]>) -> Self {
        Self {
            position: puzzle.format_position(end),
            solved: puzzle.is_won(end),
            steps: steps.map(|steps| StepRecord::list(puzzle, steps)),
        }
    }
}
