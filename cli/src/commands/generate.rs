//! `generate`.

use flipwise_engine::{Answer, Budget, Method, Pack, Position, SolveError, Solver};
use flipwise_report::dealing::{self, DealtLevel};
use flipwise_report::records::{BoardRecord, DealRecord, LevelRecord};
use flipwise_report::review::{Card, Review};
use flipwise_report::risks::{DeadEnds, can_be_lost};
use flipwise_report::solving::{Solved, Solving};
use flipwise_report::source::Shape;
use flipwise_report::words;

use crate::arguments::{Format, Generate, Span};
use crate::effort::with_progress;
use crate::failure::{Failure, Flags, Result, Status, note};
use crate::output::Output;
use crate::render::csv::{self, Sheet};
use crate::render::json::{self, Array};
use crate::render::text::Text;
use crate::rules;

/// Positions solved at a time.
const PIECE: usize = 1024;

/// The positions of one rule.
struct Hand {
    solver: Solver,
    shape: Shape,
    /// What its records say of their rule, if they are levels of a pack.
    board: Option<BoardRecord>,
    positions: Vec<Position>,
}

struct Level<'a> {
    hand: &'a Hand,
    dealt: DealtLevel<'a>,
}

impl Generate {
    fn pack(&self) -> Pack {
        let mut pack = Pack::default();
        pack.pool = self.dealing.easiest_pool();
        pack.up_to = self.dealing.moves.map(|moves| moves.most);
        (pack.distinct, pack.symmetric) = (self.distinct, self.symmetric);
        pack.lit = self.lit.map(|lit| lit.least..=lit.most);
        pack.losing_moves = self.losing_moves.map(|moves| moves.least..=moves.most);
        pack.chance = self.chance.clone();
        pack
    }

    fn dead_ends(&self) -> DeadEnds {
        dealing::dead_ends(&self.pack(), self.order, self.dead_ends)
    }

    /// Whether each record is a level, with its rule, a label and its par. A plain deal has only its position, so
    /// that it can be solved under any rule.
    fn makes_a_pack(&self) -> bool {
        let has_filter = self.distinct || self.symmetric || self.lit.is_some();
        let is_by_risk = dealing::dead_ends(&self.pack(), self.order, false) == DeadEnds::Wanted;
        has_filter || is_by_risk || self.array || self.rules.len() > 1 || self.dealing.moves.is_some_and(Span::is_range)
    }
}

pub fn run(options: &Generate, budget: &Budget) -> Result<Status> {
    let format = options.destination.format_of_pack(options.array)?;
    if format == Format::Text && options.rules.len() > 1 {
        let failure = Failure::new("plain text cannot say which rule each level is for");
        return Err(failure.with_help("add --array, or --format json, csv or html"));
    }
    if format == Format::Html {
        Review::check_room(options.count)?;
    }
    let output = Output::open(options.destination.output.as_deref(), options.rules.iter().map(AsRef::as_ref))?;
    let seed = options.dealing.seed();
    let hands =
        (0..options.rules.len()).map(|at| deal(options, format, at, seed, budget)).collect::<Result<Vec<_>>>()?;
    if options.dealing.seed.is_none() {
        note(format!("Seed {seed}."));
    }

    let has_costs = hands.iter().any(|hand| hand.solver.puzzle().has_costs());
    let mut writer = Writer::start(output, options, format, has_costs, seed)?;
    if let ([hand], None) = (&hands[..], options.order) {
        for positions in hand.positions.chunks(PIECE) {
            hand.levels(positions, format, options.dead_ends())?
                .into_iter()
                .try_for_each(|level| writer.write(level))?;
        }
    } else {
        let mut levels = Vec::new();
        for hand in &hands {
            levels.extend(hand.levels(&hand.positions, format, options.dead_ends())?);
        }
        if hands.len() > 1 {
            levels.sort_by_key(|level| level.dealt.answer.as_ref().and_then(Answer::lower_bound).unwrap_or(usize::MAX));
        }
        if let Some(order) = options.order {
            order.sort(&mut levels, |level| level.dealt.risk.as_ref());
        }
        levels.into_iter().try_for_each(|level| writer.write(level))?;
    }
    writer.finish()?;
    Ok(Status::Done)
}

/// Deals the share of the rule at this place among the arguments.
fn deal(options: &Generate, format: Format, at: usize, seed: u64, budget: &Budget) -> Result<Hand> {
    let source = rules::load(&options.rules[at], &options.overrides)?;
    let (puzzle, rules) = (source.puzzle()?, options.rules.len());
    let count = options.count / rules + usize::from(at < options.count % rules);
    let solver = Solver::with(&puzzle, budget.clone(), Method::Auto);
    let dealt = with_progress(&budget.monitor, |_| solver.deal_pack(&options.pack(), count, seed));
    let deal =
        dealt.map_err(|error| if rules > 1 { Failure::from(error).about(&source.origin) } else { error.into() })?;
    if !deal.is_uniform {
        note(if puzzle.is_ordered() { words::NOT_UNIFORM } else { words::SYMMETRIC_PRESSES });
    }
    let shape = Shape { rule: Some(source.origin.as_str().into()), ..Shape::read_by(&puzzle) };
    let states_rules = options.makes_a_pack() && matches!(format, Format::Json | Format::Csv);
    let board = states_rules.then(|| BoardRecord::new(&rules::for_a_pack(&source, &puzzle, options.count), &puzzle));
    Ok(Hand { solver, shape, board, positions: deal.positions })
}

impl Hand {
    fn levels<'a>(
        &'a self,
        positions: &'a [Position],
        format: Format,
        dead_ends: DeadEnds,
    ) -> Result<Vec<Level<'a>>, SolveError> {
        // A rule that is too large to solve can still be dealt, though not reviewed.
        let can_solve = format == Format::Html || (format != Format::Text && self.solver.prepare_sparingly().is_ok());
        let levels = dealing::levels(&self.solver, positions, can_solve, dead_ends)?;
        Ok(levels.into_iter().map(|dealt| Level { hand: self, dealt }).collect())
    }
}

struct Writer {
    output: Output,
    format: Format,
    is_pack: bool,
    columns: Vec<&'static str>,
    seed: u64,
    written: usize,
    losable: usize,
    array: Option<Array>,
    review: Review,
}

impl Writer {
    fn start(mut output: Output, options: &Generate, format: Format, has_costs: bool, seed: u64) -> Result<Self> {
        let (is_pack, array) = (options.makes_a_pack(), options.array.then(Array::default));
        let columns = csv::generate_columns(has_costs, is_pack, options.dead_ends());
        if format == Format::Csv {
            Sheet::start(&mut output, &options.destination)?.header(&columns)?;
        }
        Ok(Self { output, format, is_pack, columns, seed, written: 0, losable: 0, array, review: Review::default() })
    }

    fn write(&mut self, Level { hand, dealt }: Level) -> Result<()> {
        let puzzle = hand.solver.puzzle();
        self.written += 1;
        self.losable += usize::from(dealt.risk.as_ref().is_some_and(can_be_lost));
        match (self.format, dealt) {
            (Format::Text, dealt) => {
                Text::new(&mut self.output, false).line(&puzzle.format_position(dealt.position))?
            }
            (Format::Html, DealtLevel { position, answer: Some(answer), risk }) => {
                let item =
                    Solving::of(Solved { risk: risk.map(Box::new), ..Solved::new(puzzle, position.clone(), answer) });
                self.review.add(Card::new(&item, Some((&hand.shape, &hand.solver)), &Flags))?;
            }
            (_, dealt) => self.write_record(DealRecord::new(puzzle, &dealt, self.seed), hand)?,
        }
        Ok(())
    }

    fn write_record(&mut self, deal: DealRecord, hand: &Hand) -> std::io::Result<()> {
        let label = self.is_pack.then(|| format!("Level {}", self.written));
        let par = deal.cost.filter(|_| self.is_pack && deal.optimal == Some(true)).map(Into::into);
        let record = LevelRecord { label: label.as_deref(), par, ..LevelRecord::new(deal, hand.board.as_ref(), None) };
        match &mut self.array {
            Some(array) => {
                let mut line = Vec::new();
                json::line(&mut line, record)?;
                array.add(&mut self.output, &line)
            }
            None if self.format == Format::Json => json::line(&mut self.output, record),
            None => Sheet::new(&mut self.output).record(&record, &self.columns),
        }
    }

    fn finish(mut self) -> Result<()> {
        if let Some(array) = self.array {
            array.end(&mut self.output)?;
        }
        if self.format == Format::Html {
            self.review.write(&mut self.output)?;
        }
        self.output.finish()?;
        if self.losable > 0 {
            note(words::losable(self.losable, self.written));
        }
        Ok(())
    }
}
