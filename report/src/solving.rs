//! Solving one position, with whatever else is asked for beside the answer.

use flipwise_engine::{Answer, Closest, Position, Puzzle, Risk, Solution, Solutions, SolveError, Solver};

use crate::failure::{Failure, Result};
use crate::proofs;
use crate::remedy::{Remedy, Setting, Wording};
use crate::risks::DeadEnds;

/// The most cells and moves that the steps or a list of solutions may hold, for one position.
pub const MOST_PRINTED: u64 = 1 << 25;

/// How many shortest solutions are listed, unless another number is asked for.
pub const USUAL_SOLUTIONS_LISTED: usize = 100;

/// What to find out beside the answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolveRequest {
    /// The position after each move.
    pub steps: bool,
    /// Give the moves as runs, and choose a solution that has the fewest.
    pub grouped: bool,
    /// Count the shortest solutions, and list up to this many.
    pub all: Option<usize>,
    /// Count those that a symmetry of the position maps to each other once.
    pub distinct: bool,
    /// If there is no solution, the nearest position that has one.
    pub closest: bool,
    /// If there is no solution, the cells whose change alone would give one.
    pub slips: bool,
    pub dead_ends: DeadEnds,
}

/// One position of the input, and what came of it.
pub struct Solving<'a> {
    pub label: Option<String>,
    /// Where it starts in a batch.
    pub line: Option<usize>,
    pub seed: Option<u64>,
    /// The par and the moves that it states, as they are written.
    pub par: Option<Box<str>>,
    pub moves: Option<Box<str>>,
    pub outcome: Result<Solved<'a>>,
}

pub struct Solved<'a> {
    pub puzzle: &'a Puzzle,
    pub position: Position,
    pub answer: Answer,
    /// Whether the moves are to be given as runs.
    pub is_grouped: bool,
    pub steps: Option<Vec<Step>>,
    pub solutions: Option<Solutions>,
    pub is_up_to_symmetry: bool,
    pub closest: Option<Box<Closest>>,
    pub slips: Vec<usize>,
    /// The likeliest slips, where the proof points to some. Each is some cells with their states.
    pub repairs: Vec<Vec<(usize, u8)>>,
    pub risk: Option<Box<Risk>>,
    pub omissions: Vec<Omission>,
}

/// A move, and the position after it.
pub struct Step {
    pub pressed: usize,
    pub after: Position,
}

/// Something that was asked for beside the answer, but is missing.
pub enum Omission {
    /// There are no shortest solutions to count until one is proven.
    NothingProven,
    Solutions(Failure),
    Closest(Failure),
    FewestRuns(Failure),
    Risk(Failure),
}

impl Omission {
    pub fn sentence(&self, wording: &dyn Wording) -> String {
        match self {
            Self::NothingProven => "The shortest solutions were not counted, because none is proven shortest.".into(),
            Self::Solutions(why) => format!("The shortest solutions were not counted: {}.", why.in_words(wording)),
            Self::FewestRuns(why) => {
                format!("Another shortest solution may have fewer runs: {}.", why.in_words(wording))
            }
            Self::Risk(why) => format!("The dead ends were not found: {}.", why.in_words(wording)),
            Self::Closest(why) => format!("The closest solvable position was not found: {}.", why.in_words(wording)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved,
    Unsolvable,
    Error,
}

impl Verdict {
    /// The `status` of a record.
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Error => "error",
        }
    }
}

impl<'a> Solving<'a> {
    /// A position that came with nothing else.
    #[inline]
    pub fn of(solved: Solved<'a>) -> Self {
        Self { label: None, line: None, seed: None, par: None, moves: None, outcome: Ok(solved) }
    }

    #[inline]
    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Ok(Solved { answer: Answer::Impossible(_), .. }) => Verdict::Unsolvable,
            Ok(_) => Verdict::Solved,
            Err(_) => Verdict::Error,
        }
    }
}

impl SolveRequest {
    /// The answer, and whatever else was asked for that the limits allow.
    #[inline]
    pub fn solve<'a>(&self, solver: &'a Solver, position: Position) -> Result<Solved<'a>> {
        // All that is asked about one position shares its time limit.
        let timed = (self.all.is_some() || self.grouped || self.closest || self.slips).then(|| solver.timed());
        let (puzzle, solver) = (solver.puzzle(), timed.as_ref().unwrap_or(solver));
        let answer = solver.solve(&position)?;
        let mut solved = Solved::new(puzzle, position, answer);
        solved.is_grouped = self.grouped;
        if let Some(limit) = self.all {
            solved.is_up_to_symmetry = self.distinct;
            solved.add_solutions(solver, limit)?;
        }
        if self.grouped && matches!(solved.answer, Answer::Shortest(_)) {
            let position = solved.position.clone();
            if let Some(answer) = solved.with_fewest_runs(solver, &position)? {
                solved.answer = answer;
            }
        }
        match self.dead_ends.risk(solver, &solved.position) {
            Ok(risk) => solved.risk = risk.map(Box::new),
            Err(error) => solved.omit(Omission::Risk, error)?,
        }
        match solved.answer.solution() {
            Some(solution) if self.steps => {
                let moves: Vec<usize> = solution.moves().collect();
                solved.steps = Some(steps(solved.puzzle, &solved.position, &moves)?);
            }
            Some(_) => {}
            None => {
                if self.closest {
                    solved.add_closest(solver)?;
                }
                if let (Answer::Impossible(proof), true) = (&solved.answer, self.slips) {
                    solved.repairs = proofs::slips(solver, &solved.position, proof);
                }
                if self.slips && solved.repairs.is_empty() {
                    solved.slips = match solver.single_changes(&solved.position) {
                        // A mere remark must not cost the proof.
                        Err(SolveError::Unfinished(_)) => Vec::new(),
                        slips => slips?.unwrap_or_default(),
                    };
                }
            }
        }
        Ok(solved)
    }
}

impl<'a> Solved<'a> {
    /// The answer, with nothing beside it.
    #[inline]
    pub fn new(puzzle: &'a Puzzle, position: Position, answer: Answer) -> Self {
        Self {
            puzzle,
            position,
            answer,
            is_grouped: false,
            steps: None,
            solutions: None,
            is_up_to_symmetry: false,
            closest: None,
            slips: Vec::new(),
            repairs: Vec::new(),
            risk: None,
            omissions: Vec::new(),
        }
    }

    /// The repairs, or else the first few slips, each with a state of its cell that makes the position solvable.
    pub fn mended_slips(&self, solver: &Solver, most: usize) -> Vec<Vec<(usize, u8)>> {
        let is_mended = |change: &Vec<(usize, u8)>| {
            proofs::changed(self.puzzle, &self.position, change)
                .is_some_and(|changed| solver.is_solvable(&changed) == Ok(true))
        };
        let mend =
            |&cell: &usize| (0..self.puzzle.states_of(cell)).map(|state| vec![(cell, state as u8)]).find(is_mended);
        self.repairs.iter().cloned().chain(self.slips.iter().filter_map(mend)).take(most).collect()
    }

    fn add_solutions(&mut self, solver: &Solver, limit: usize) -> Result<()> {
        if let Answer::BestFound { .. } = self.answer {
            self.omissions.push(Omission::NothingProven);
            return Ok(());
        }
        let list = if self.is_up_to_symmetry { Solver::distinct_solutions } else { Solver::shortest_solutions };
        let all = match list(solver, &self.position, limit) {
            Ok(all) => all,
            Err(error) => return self.omit(Omission::Solutions, error),
        };
        check_printed(all.first.iter().map(|each: &Solution| each.len() as u64).sum(), Setting::AllSolutions)?;
        // Branch and bound may have found another, and the answer should be the one that heads the list.
        if let Some(first) = all.first.first() {
            self.answer = Answer::Shortest(first.clone());
        }
        self.solutions = Some(all);
        Ok(())
    }

    fn add_closest(&mut self, solver: &Solver) -> Result<()> {
        match solver.closest(&self.position) {
            Ok(Some(mut closest)) => {
                if self.is_grouped {
                    closest.answer = self.with_fewest_runs(solver, &closest.position)?.unwrap_or(closest.answer);
                }
                self.closest = Some(Box::new(closest));
            }
            Ok(None) => {}
            Err(error) => self.omit(Omission::Closest, error)?,
        }
        Ok(())
    }

    /// An answer to put in place of the first, where the order of the moves can make a difference.
    fn with_fewest_runs(&mut self, solver: &Solver, position: &Position) -> Result<Option<Answer>> {
        if !self.puzzle.is_ordered() {
            return Ok(None);
        }
        match solver.solve_grouped(position) {
            Ok(answer) => Ok(Some(answer)),
            Err(error) => self.omit(Omission::FewestRuns, error).map(|()| None),
        }
    }

    /// There is an answer already, so a limit on something extra is only noted.
    fn omit(&mut self, omission: fn(Failure) -> Omission, error: SolveError) -> Result<()> {
        if matches!(error, SolveError::Cancelled | SolveError::DamagedTable) {
            return Err(error.into());
        }
        self.omissions.push(omission(error.into()));
        Ok(())
    }
}

fn check_printed(cells: u64, setting: Setting) -> Result<()> {
    if cells <= MOST_PRINTED {
        return Ok(());
    }
    let message = format!("too much output: this would print {cells} cells and moves, and the limit is {MOST_PRINTED}");
    Err(Failure::new(message).with_remedy(Remedy::LeaveOut(setting)))
}

/// The position after all of `moves`.
pub fn after(puzzle: &Puzzle, start: &Position, moves: &[usize]) -> Result<Position> {
    let mut position = start.clone();
    for (&index, number) in moves.iter().zip(1..) {
        puzzle.press(&mut position, index).map_err(|error| Failure::from(error).about(format!("move {number}")))?;
    }
    Ok(position)
}

/// The position after each of `moves`.
pub fn steps(puzzle: &Puzzle, start: &Position, moves: &[usize]) -> Result<Vec<Step>> {
    check_printed(moves.len() as u64 * puzzle.board().cell_count() as u64, Setting::Steps)?;
    let mut position = start.clone();
    let mut steps = Vec::with_capacity(moves.len());
    for &pressed in moves {
        puzzle.press(&mut position, pressed)?;
        steps.push(Step { pressed, after: position.clone() });
    }
    Ok(steps)
}
