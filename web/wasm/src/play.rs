//! The game that is being played.

use flipwise_engine::{Answer, Pool, Position};
use flipwise_report::campaign::Standing;
use flipwise_report::failure::{Failure, Result};
use flipwise_report::printable::printable;
use flipwise_report::request::RuleRequest;
use flipwise_report::scene::mirrors;
use flipwise_report::session::{Direction, Session, Shown, Tap};
use flipwise_report::sketch::Sketch;
use flipwise_report::words;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::bench::{Outcome, Task, seed};
use crate::files;
use crate::limits;
use crate::problem::{Controls, sentence};
use crate::views::{BoardView, Canvas, Marking, Trappings};

#[derive(Deserialize, TS)]
#[serde(tag = "from", rename_all = "lowercase")]
pub enum Start {
    Position {
        choice: RuleRequest,
        position: String,
    },
    Deal {
        choice: RuleRequest,
        seed: String,
        moves: Option<usize>,
    },
    Campaign {
        choice: RuleRequest,
    },
    /// The choice is for levels that state no rule. The files are rule files by name.
    Pack {
        choice: Option<RuleRequest>,
        text: String,
        files: Vec<(String, String)>,
    },
}

/// How far a game had come, to be caught up with as soon as it has a position.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub struct Resume {
    pub level: Option<usize>,
    /// The names of the moves, with spaces between.
    pub played: String,
    pub was_helped: bool,
    /// Whether someone else made the moves.
    pub is_borrowed: bool,
}

/// What a press would do.
#[derive(Serialize, TS)]
pub struct Preview {
    pub cells: Vec<usize>,
    pub words: String,
}

#[derive(Deserialize, TS)]
#[serde(tag = "act", rename_all = "snake_case")]
pub enum Command {
    Press {
        target: usize,
        is_back: bool,
    },
    /// So far down and right.
    Drag {
        target: usize,
        way: [f32; 2],
    },
    Take {
        piece: usize,
    },
    Undo,
    Redo,
    Restart,
    Hint,
    Solution,
    NextKind,
    /// The result of a task for the puzzle with this number.
    Receive {
        puzzle: usize,
        task: Task,
        outcome: Outcome,
    },
}

#[derive(Serialize, TS)]
pub struct GameView {
    /// It is only sent with the first view.
    pub board: Option<BoardView>,
    pub choice: RuleRequest,
    pub puzzle: usize,
    /// `null` until there has been a deal.
    pub states: Option<Vec<u8>>,
    pub trappings: Trappings,
    pub piece_in_hand: Option<usize>,
    /// The cells that are picked for a move, or that the hint's piece covers.
    pub outlined: Vec<usize>,
    pub start: String,
    pub position: String,
    pub resume: Resume,
    pub moves: usize,
    pub can_redo: bool,
    /// The cost so far, where moves have costs.
    pub cost: Option<usize>,
    pub par: Option<usize>,
    pub par_words: String,
    pub marking: Marking,
    pub shows_solution: bool,
    /// What there is to say about the position: a hint, or that it is lost.
    pub advice: Option<String>,
    /// Whether the move of the hint turns back, while there is a hint.
    pub hint_turns_back: Option<bool>,
    pub is_lost: bool,
    pub win: Option<String>,
    pub is_at_par: bool,
    pub kind: Option<String>,
    pub level_title: Option<String>,
    pub standings: Vec<Standing>,
    pub tally: Option<String>,
    /// Why the last command was refused, if it was.
    pub refusal: Option<String>,
    pub task: Option<Task>,
    /// The saved results with this game's added, whenever they have improved.
    pub progress: Option<String>,
}

pub struct Sitting {
    session: Session,
    canvas: Canvas,
    choices: Vec<RuleRequest>,
    resume: Option<Resume>,
    has_sent_board: bool,
    /// The position of the last view.
    shown: Option<Position>,
    /// Why the player's last command was refused. Par may arrive at any time, and must not take that off the screen.
    refusal: Option<Failure>,
}

impl Sitting {
    pub fn new(start: Start, resume: Resume, saved: Option<&str>) -> Result<Self> {
        let (session, choices) = match start {
            Start::Position { choice, position } => {
                let (choice, text) = choice.fitted_to(Some(&position))?;
                let puzzle = limits::puzzle(&choice)?;
                let start = match text {
                    Some(text) => Some(puzzle.parse_position(text)?),
                    None => limits::source(&choice)?.own_states.map(|states| puzzle.position(&states)).transpose()?,
                };
                (Session::new(&puzzle, start, Pool::Solvable, 0), vec![choice])
            }
            Start::Deal { choice, seed: text, moves } => {
                let pool = moves.map_or(Pool::Solvable, Pool::AtDistance);
                (Session::new(&limits::puzzle(&choice)?, None, pool, seed(&text)?), vec![choice])
            }
            Start::Campaign { choice } => {
                (Session::of_campaign(&limits::puzzle(&choice)?, files::progress(saved)), vec![choice])
            }
            Start::Pack { choice, text, files } => {
                let (pack, choices) = files::pack(text, choice.as_ref(), files)?;
                (Session::of_pack(pack, files::progress(saved)), choices)
            }
        };
        Ok(Self {
            canvas: Canvas::new(session.puzzle()),
            session,
            choices,
            resume: Some(resume),
            has_sent_board: false,
            shown: None,
            refusal: None,
        })
    }

    /// Only a first deal that cannot be made is a failure. Any other refusal is part of the view.
    pub fn obey(&mut self, command: Option<Command>, saved: Option<&str>) -> Result<GameView> {
        let is_by_player = !matches!(command, None | Some(Command::Receive { .. }));
        let outcome = command.map_or(Ok(()), |command| self.act(command));
        if !self.session.has_position() {
            outcome.clone()?;
        }
        let refusal = outcome.and_then(|()| self.catch_up()).err();
        if is_by_player {
            self.refusal.clone_from(&refusal);
        }
        Ok(self.view(refusal.or_else(|| self.refusal.clone()), saved))
    }

    fn act(&mut self, command: Command) -> Result<()> {
        let session = &mut self.session;
        match command {
            Command::Press { target, is_back } => session.press(self.canvas.target(target)?, direction(is_back))?,
            Command::Drag { target, way } => session.drag(target, way)?,
            Command::Take { piece } => session.take_piece(piece)?,
            Command::Undo => session.undo()?,
            Command::Redo => session.redo()?,
            Command::Restart => session.restart(),
            Command::Hint => session.show_hint(),
            Command::Solution => session.toggle_solution(),
            Command::NextKind => session.next_tool()?,
            // Only the task that is still wanted is taken, as any other may be of an earlier game.
            Command::Receive { puzzle, task, outcome } => {
                if puzzle == session.puzzle_number()
                    && session.next_job().as_ref().map(Task::of).as_ref() == Some(&task)
                {
                    session.receive(task.done(session.puzzle(), outcome)?)?;
                }
            }
        }
        Ok(())
    }

    fn catch_up(&mut self) -> Result<()> {
        let Some(Resume { level, played, was_helped, is_borrowed }) =
            self.resume.take_if(|_| self.session.has_position())
        else {
            return Ok(());
        };
        if let Some(level) = level {
            self.session.go_to_level(level)?;
            self.canvas = Canvas::new(self.session.puzzle());
        }
        if was_helped {
            self.session.note_help();
        }
        match played.trim() {
            "" => Ok(()),
            played if is_borrowed => self.session.borrow_moves(played),
            played => self.session.press_named(played),
        }
    }

    pub fn preview(&self, target: usize, is_back: bool) -> Result<Preview> {
        let (puzzle, position) = (&self.canvas.puzzle, self.session.game().position());
        let Tap::Move(index) = self.session.tap(self.canvas.target(target)?, direction(is_back))? else {
            return Ok(Preview { cells: Vec::new(), words: "This picks the cell, and the move needs another.".into() });
        };
        puzzle.press(&mut position.clone(), index)?;
        let sketch = Sketch::at(puzzle, position, index).unwrap_or_default();
        Ok(Preview {
            cells: self.canvas.changed_by(&sketch),
            words: printable(&words::effect(puzzle, index, &sketch)).into(),
        })
    }

    fn view(&mut self, refusal: Option<Failure>, saved: Option<&str>) -> GameView {
        let progress = self.session.take_progress().map(|results| {
            let mut progress = files::progress(saved);
            progress.merge(results);
            progress.to_json()
        });
        let (session, puzzle, game) = (&self.session, &self.canvas.puzzle, self.session.game());
        let par = if let Some(Answer::Shortest(solution)) = game.par() { Some(solution.cost()) } else { None };
        let played = words::move_names(puzzle, game.played().iter().copied());
        let now = Resume {
            level: session.level().map(|(level, _)| level),
            played,
            was_helped: session.was_helped(),
            is_borrowed: session.is_borrowed(),
        };
        let (before, next) = (self.shown.replace(game.position().clone()), session.shown_move());
        let covered = next.as_ref().filter(|_| session.piece_in_hand().is_some()).map(Sketch::touched);
        GameView {
            trappings: self.canvas.trappings(game.position(), before.as_ref()),
            piece_in_hand: session.piece_in_hand(),
            outlined: covered.unwrap_or_else(|| session.picked().into()),
            board: (!std::mem::replace(&mut self.has_sent_board, true)).then(|| self.canvas.view()),
            choice: self.choices[session.puzzle_number()].clone(),
            puzzle: session.puzzle_number(),
            states: session.has_position().then(|| mirrors::seen(puzzle, game.position())),
            start: puzzle.format_position(game.start()),
            position: puzzle.format_position(game.position()),
            resume: self.resume.clone().unwrap_or(now),
            moves: game.moves_made(),
            can_redo: game.can_redo(),
            cost: puzzle.has_costs().then(|| game.cost()),
            par,
            par_words: session.par_in_words(),
            marking: self.canvas.marking(&session.marks(), next.as_ref()),
            shows_solution: session.shown() == Shown::Solution,
            advice: session
                .prompt()
                .or_else(|| session.dead_end())
                .or_else(|| self.advice())
                .map(|advice| printable(&advice).into()),
            hint_turns_back: (game.hint().filter(|_| session.shown() == Shown::Hint))
                .map(|hint| words::shorter_amount(puzzle, hint) < 0),
            is_lost: session.dead_end().is_some() || matches!(game.way(), Some(Answer::Impossible(_))),
            win: session.win(),
            is_at_par: game.is_won() && par == Some(game.cost()) && !session.was_helped() && !session.is_borrowed(),
            kind: session
                .tool()
                .filter(|_| session.targets().tools() > puzzle.uses().len() || session.piece_in_hand().is_none())
                .map(|kind| printable(kind).into()),
            level_title: session.level_title().map(|title| printable(&title).into()),
            standings: session.standings(),
            tally: session.tally_in_words(),
            refusal: refusal.map(|failure| sentence(&failure.in_words(&Controls))),
            task: session.next_job().as_ref().map(Task::of),
            progress,
        }
    }

    fn advice(&self) -> Option<String> {
        let (session, puzzle) = (&self.session, &self.canvas.puzzle);
        let answer = match (session.game().way(), session.solver_failure()) {
            (Some(Answer::Impossible(_)), _) => return Some("The goal cannot be reached from here.".into()),
            _ if session.shown() == Shown::Nothing || session.game().is_won() => return None,
            (Some(answer), _) => answer,
            (None, failure) => return failure.map(|failure| format!("There is no hint: {}.", failure.message())),
        };
        let (solution, hint) = answer.solution().zip(session.game().hint())?;
        let doubt = if matches!(answer, Answer::Shortest(_)) { "" } else { ", not proven shortest" };
        let what = match session.shown() {
            Shown::Hint => words::step(puzzle, (hint, 1)),
            _ => words::instructions(puzzle, solution),
        };
        Some(format!(
            "{}. You are {} from the goal{doubt}.",
            what.trim_end_matches('.'),
            words::length(puzzle, solution)
        ))
    }
}

fn direction(is_back: bool) -> Direction {
    if is_back { Direction::Back } else { Direction::Forward }
}
