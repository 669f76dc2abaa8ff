//! The one solver: it prepares what a puzzle needs, and picks each method.

mod lazy;
mod projection;
mod solution;

mod answer;
mod linear;

mod relaxation;

mod proof;

mod parity;

mod problem;

mod analysis;
mod route;

mod bases;
mod closest;
mod samples;

mod research;
mod risk;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;

use crate::algebra::Reduction;
use crate::budget::{Budget, Monitor, SolveError, Work};
use crate::database::{Database, DatabaseError};
use crate::limits;
use crate::method::Method;
use crate::position::Position;
use crate::puzzle::Puzzle;
use crate::retrograde::Table;
use crate::state::State;
use crate::symmetry::{Symmetries, SymmetryClass};
use crate::vector::Vector;
use analysis::Analyst;
use closest::ClosestSearch;
use problem::Problem;
use proof::Prover;
use risk::Assessor;
use route::Router;

pub use analysis::{Analysis, PieceStore, Shard, Share};
pub use answer::{Answer, Closest, Invariant, Mismatch, Parity, Proof, Solutions};
pub use bases::Basis;
pub use risk::Risk;
pub use solution::Solution;

/// Solves and analyses one puzzle. It prepares what it needs on first use and keeps it, so use one
/// solver for many positions. Threads may share it.
///
/// Every method that works can fail with a [`SolveError`], when the work is beyond the [`Budget`]
/// or a stated limit, or is cancelled.
///
/// ```
/// use flipwise_engine::{Answer, Pattern, Rule, Solver, Toggle};
///
/// let puzzle = Rule::grid(5, 5).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
/// let solver = Solver::new(&puzzle);
///
/// let Answer::Shortest(solution) = solver.solve(&puzzle.parse_position("on")?)? else { panic!() };
/// assert_eq!(solution.len(), 15);
/// assert_eq!(solver.analyze()?.gods_number(), Some(15));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    puzzle: Puzzle,
    budget: Budget,
    problem: Arc<Problem>,
    router: Arc<Router>,
    prover: Arc<Prover>,
    closest: Arc<ClosestSearch>,
    analyst: Arc<Analyst>,
    assessor: Arc<Assessor>,
}

impl Solver {
    /// A solver with the default budget. Nothing is prepared yet.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::with(puzzle, Budget::default(), Method::Auto)
    }

    /// A solver that keeps to `budget` and works by `method`.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(5, 5).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let mut budget = Budget::default();
    /// budget.memory = 1 << 20;
    /// let solver = Solver::with(&puzzle, budget, Method::Depth);
    /// // The table would need one byte for each of 2^23 positions.
    /// assert!(matches!(solver.prepare(), Err(SolveError::Memory { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with(puzzle: &Puzzle, budget: Budget, method: Method) -> Self {
        let problem = Problem::new(puzzle.0.wiring.clone(), method, Some(puzzle));
        Self::of_problem(puzzle.clone(), budget, problem)
    }

    fn of_problem(puzzle: Puzzle, budget: Budget, problem: Problem) -> Self {
        let problem = Arc::new(problem);
        Self {
            puzzle,
            budget,
            router: Arc::default(),
            prover: Arc::new(Prover::new(problem.relaxation.as_ref())),
            closest: Arc::default(),
            analyst: Arc::new(Analyst::new(problem.clone())),
            assessor: Arc::default(),
            problem,
        }
    }

    /// This solver with its clock running, so that several calls share one time limit.
    #[doc(hidden)]
    pub fn timed(&self) -> Self {
        self.on_budget(self.budget.timed())
    }

    /// This solver for a lesser question, whose searches end after `time` at the latest.
    #[doc(hidden)]
    pub fn timed_within(&self, time: Duration) -> Self {
        self.on_budget(self.budget.timed_within(time))
    }

    /// This solver with another monitor, so that one call can be cancelled and not the others.
    #[doc(hidden)]
    pub fn watched_by(&self, monitor: &Monitor) -> Self {
        self.on_budget(Budget { monitor: monitor.clone(), ..self.budget.clone() })
    }

    /// Whether it is prepared to solve any position in a few words of arithmetic, on the calling thread.
    #[doc(hidden)]
    #[inline]
    pub fn is_instant(&self) -> bool {
        self.router.is_instant()
    }

    /// It shares all that is prepared, so the budget must differ only in its monitor, which has the clock.
    pub(crate) fn on_budget(&self, budget: Budget) -> Self {
        let Self { puzzle, problem, router, prover, closest, analyst, assessor, .. } = self;
        Self {
            puzzle: puzzle.clone(),
            budget,
            problem: problem.clone(),
            router: router.clone(),
            prover: prover.clone(),
            closest: closest.clone(),
            analyst: analyst.clone(),
            assessor: assessor.clone(),
        }
    }

    /// Looks positions up in `database`. [`Database`] has an example.
    ///
    /// # Errors
    /// If the database was built for a rule with another meaning.
    pub fn with_database(self, database: Database) -> Result<Self, DatabaseError> {
        if let Some(difference) = database.table.space.wiring.difference(self.puzzle.wiring()) {
            return Err(DatabaseError::WrongRule { name: database.name, difference });
        }
        let mut problem = Problem::new(self.problem.wiring.clone(), self.problem.method, Some(&self.puzzle));
        problem.adopt(database.table);
        Ok(Self::of_problem(self.puzzle, self.budget, problem))
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What it may spend.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Prepares now what [`Self::solve`] needs. Threads that start together would each prepare their own.
    pub fn prepare(&self) -> Result<(), SolveError> {
        self.router.prepare(&self.problem, &self.budget.timed())
    }

    /// As [`Self::prepare`], but it leaves a slow table that a search may spare. The solver then [searches](Self::searches).
    #[doc(hidden)]
    pub fn prepare_sparingly(&self) -> Result<(), SolveError> {
        if self.router.may_go_unprepared(&self.problem, &self.budget.timed())? { Ok(()) } else { self.prepare() }
    }

    /// Whether [`Self::solve`] searches against the clock on all threads. Positions that are solved
    /// side by side would then take time from each other.
    #[doc(hidden)]
    pub fn searches(&self) -> bool {
        self.router.reads_the_clock(&self.problem, &self.budget.timed())
    }

    /// A shortest solution, or a proof that there is none. Of several it is the first by its moves,
    /// except that a search may give another: of a large coset, or in place of a table that is slow to fill.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(5, 5).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// match Solver::new(&puzzle).solve(&puzzle.parse_position("on")?)? {
    ///     Answer::Shortest(solution) => assert_eq!(solution.len(), 15),
    ///     Answer::BestFound { .. } => unreachable!("a board this small never runs out of time"),
    ///     Answer::Impossible(_) => unreachable!("all lit can always be solved"),
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn solve(&self, position: &Position) -> Result<Answer, SolveError> {
        let position = self.own(position)?;
        match self.router.solve(&self.problem, position, &self.budget)? {
            Some(answer) => Ok(answer),
            None => self.prove_unsolvable(position).map(Answer::Impossible),
        }
    }

    /// The same for a position that is one word.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(3, 3).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let cross = State(0b010_111_010);
    /// let answer = Solver::new(&puzzle).solve_state(cross)?;
    /// let centre = answer.solution().unwrap().moves().next().unwrap();
    /// assert_eq!(cross.press(puzzle.mask(centre).unwrap()), State(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also [`SolveError::ForeignPosition`], where [`Puzzle::position_from_state`] would fail.
    pub fn solve_state(&self, state: State) -> Result<Answer, SolveError> {
        self.solve(&self.puzzle.position_from_state(state).map_err(|_| SolveError::ForeignPosition)?)
    }

    /// As [`Self::solve`], but of the shortest solutions it gives one with the fewest [runs](Solution::runs). That makes
    /// a difference only in an ordered rule: in any other, equal moves already stand together. Comparing the runs takes
    /// the rule's table, so this fails where that does not fit.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let lock = Rule::grid(1, 2).states(5).ends(Ends::Stop).turn(Turn::Both).toggle(Toggle::new()).compile()?;
    /// let answer = Solver::new(&lock).solve_grouped(&lock.parse_position("32")?)?;
    /// let runs: Vec<_> = answer.solution().unwrap().runs().map(|(index, times)| (lock.move_name(index), times)).collect();
    /// assert_eq!(runs, [("a1-".into(), 3), ("b1-".into(), 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_grouped(&self, position: &Position) -> Result<Answer, SolveError> {
        let timed = self.timed();
        match timed.solve(position)? {
            Answer::Shortest(solution) if self.puzzle.is_ordered() && solution.runs().count() > 1 => {
                self.router.fewest_runs(&self.problem, &position.0, &timed.budget).map(Answer::Shortest)
            }
            answer => Ok(answer),
        }
    }

    fn prove_unsolvable(&self, position: &Vector) -> Result<Proof, SolveError> {
        let budget = &self.budget.timed();
        let Some(relaxation) = &self.problem.relaxation else {
            // The answer is known by now, and its reason must not depend on the time that is left.
            let _excuse = budget.monitor.excuse();
            return Ok(self.problem.wrong_pieces_or_parity(position, budget)?.unwrap_or(Proof::Exhausted));
        };
        if self.puzzle.is_ordered() && !self.problem.is_ruled_out(position, budget)? {
            return Ok(Proof::Exhausted);
        }
        match self.prover.invariants(relaxation, position, budget).map(Proof::Invariants) {
            // A frontier needs no elimination, and has been through every way to press the moves.
            Err(SolveError::Limit(_) | SolveError::Memory { .. }) => Ok(Proof::Exhausted),
            proof => proof,
        }
    }

    /// Counts the shortest solutions, and lists up to `limit` of them.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(5, 5).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let all = Solver::new(&puzzle).shortest_solutions(&puzzle.parse_position("on")?, 2)?;
    /// assert_eq!((all.count.to_u64(), all.first.len()), (Some(4), 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shortest_solutions(&self, position: &Position, limit: usize) -> Result<Solutions, SolveError> {
        let (position, budget) = (self.own(position)?, &self.budget.timed());
        // An ordered solution is held as a list of moves, and any other as an amount for each move.
        let mut list_bytes = 0;
        if self.puzzle.is_ordered() {
            if !self.problem.has_built_table() && self.problem.is_ruled_out(position, budget)? {
                return Ok(Solutions::default());
            }
            let moves = self.table()?.distance(position).unwrap_or(0)
                / self.problem.wiring.costs.lowest_price(self.problem.wiring.dials());
            list_bytes = moves.saturating_mul(8);
        }
        let most = limits::listed_solutions(self.puzzle.move_count().max(list_bytes));
        let solutions = self.router.all(&self.problem, position, limit.min(most.most), budget)?;
        let count = usize::try_from(&solutions.count.0).unwrap_or(usize::MAX);
        most.check(limit.min(count))?;
        Ok(solutions)
    }

    /// The nearest solvable position, or `None` if `position` is solvable as it is.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(5, 5).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// // The cross in the middle has been mistyped.
    /// let mistyped = puzzle.parse_position("00000/00100/01000/00100/00000")?;
    /// let closest = Solver::new(&puzzle).closest(&mistyped)?.unwrap();
    /// assert_eq!((closest.cells.len(), closest.is_fewest), (1, true));
    /// assert!(closest.answer.solution().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn closest(&self, position: &Position) -> Result<Option<Closest>, SolveError> {
        let (start, timed) = (self.own(position)?, self.timed());
        if timed.can_win(start)? {
            return Ok(None);
        }
        let nearest = self.closest.nearest(&self.problem, start, &timed.budget)?;
        let cells = nearest.position.minus(start).support().collect();
        let position = Position(nearest.position);
        let answer = timed.solve(&position)?;
        if answer.solution().is_none() {
            return Err(SolveError::OutOfReach("find the closest solvable position without the rule's table"));
        }
        Ok(Some(Closest { cells, answer, position, is_fewest: nearest.is_proven, provenance: nearest.found_by.into() }))
    }

    /// Each cell whose change alone gives a solvable position. This is for a quick remark, so it
    /// is `None` on a board where asking would not be cheap.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(4, 4).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let one_lit = puzzle.parse_position("1000/0000/0000/0000")?;
    /// assert!(Solver::new(&puzzle).single_changes(&one_lit)?.unwrap().contains(&0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(hidden)]
    pub fn single_changes(&self, position: &Position) -> Result<Option<Vec<usize>>, SolveError> {
        closest::single_changes(&self.problem, self.own(position)?, &self.budget)
    }

    /// Counts the positions at each distance. Where that is beyond the budget, an order-free rule
    /// gets proven bounds at once, and an ordered one an error. One that is not additive gets its number of positions.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(4, 4).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let analysis = Solver::new(&puzzle).analyze()?;
    /// assert_eq!(analysis.solvable, Some(4096.into()));
    /// assert_eq!(analysis.gods_number(), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(&self) -> Result<Analysis, SolveError> {
        let mut analysis = self.analyst.analyze(&self.budget)?;
        samples::raise_bound(&mut analysis, &self.problem, &self.budget)?;
        Ok(analysis)
    }

    /// What [`Self::analyze`] gives without counting or searching.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(39, 39).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let outline = Solver::new(&puzzle).outline()?;
    /// assert_eq!((outline.nullity, outline.is_exact), (Some(32), false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outline(&self) -> Result<Analysis, SolveError> {
        self.analyst.outline(&self.budget)
    }

    /// The bytes that [`Self::analyze`] is estimated to take, for running several at once.
    #[doc(hidden)]
    pub fn analysis_memory(&self) -> Result<u64, SolveError> {
        Ok(self.analysis_work()?.map_or(0, |work| work.bytes as u64))
    }

    /// Up to `most` independent quiet patterns, each as the presses of every move. There are none to give where the
    /// sizes of the cells have no common multiple up to 256, or where the moves do more than add.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(1, 2).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// // Either of two cells in a row flips both, so pressing the two changes nothing.
    /// assert_eq!(Solver::new(&puzzle).quiet_patterns(10)?, [[1, 1]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn quiet_patterns(&self, most: usize) -> Result<Vec<Vec<u8>>, SolveError> {
        let joint = self.problem.relaxation.as_ref().and_then(|relaxation| relaxation.whole_board().joint.as_ref());
        let Some(linear) = joint else { return Ok(Vec::new()) };
        let wiring = &linear.wiring;
        let reduction = &linear.full(&self.budget)?.reduction;
        if wiring.sizes().is_uniform() && wiring.numbering.is_forward_only() {
            return Ok(reduction.quiet_patterns(most, &self.budget.monitor)?.vectors().map(Vector::to_bytes).collect());
        }
        let as_moves = |amounts: &Vector| {
            let mut presses = vec![0; wiring.moves()];
            for run in amounts.support().filter_map(|dial| wiring.run(dial, amounts.get(dial))) {
                presses[run.id.index()] = run.times as u8;
            }
            presses
        };
        // A whole turn of one dial is no press at all, and up to one pattern for each dial may be just that.
        let patterns = reduction.quiet_patterns(most.saturating_add(wiring.dials()), &self.budget.monitor)?;
        Ok(patterns
            .vectors()
            .map(as_moves)
            .filter(|presses| presses.iter().any(|&times| times > 0))
            .take(most)
            .collect())
    }

    /// A value that two positions share exactly when a symmetry maps one to the other. On a grid, a symmetry is a turn
    /// or a mirror, or a shift along edges that meet, that keeps the rule and its goals. With named cells it is any
    /// renaming that does.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::grid(2, 3).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
    /// let solver = Solver::new(&puzzle);
    /// let class = |text: &str| solver.symmetry_class(&puzzle.parse_position(text).unwrap());
    /// assert_eq!(class("100/000")?, class("000/001")?);
    /// assert_ne!(class("100/000")?, class("010/000")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn symmetry_class(&self, position: &Position) -> Result<SymmetryClass, SolveError> {
        Ok(self.symmetries()?.class_of(self.own(position)?))
    }

    pub(crate) fn symmetries(&self) -> Result<&Symmetries, SolveError> {
        self.problem.symmetries(&self.budget.timed())
    }

    /// Whether a position has a solution. Where the order of moves does not matter, elimination says so at once, which
    /// is far quicker than finding a shortest one. An ordered rule needs its table, unless an invariant rules the
    /// position out, so there this fails where the table does not fit. A rule that is not additive is then searched.
    pub fn is_solvable(&self, position: &Position) -> Result<bool, SolveError> {
        self.timed().can_win(self.own(position)?)
    }

    pub(crate) fn can_win(&self, position: &Vector) -> Result<bool, SolveError> {
        if self.problem.relaxation.is_none() && !self.problem.affords_table(&self.budget) {
            return self.router.finds_any(&self.problem, position, &self.budget);
        }
        self.problem.is_solvable(position, &self.budget)
    }

    /// Builds the table of every solvable position. [`Database`] has an example.
    pub fn database(&self) -> Result<Database, SolveError> {
        let table = self.problem.table(&self.budget)?.clone();
        Ok(Database { name: self.puzzle.name().into(), table })
    }

    #[inline]
    fn own<'a>(&self, position: &'a Position) -> Result<&'a Vector, SolveError> {
        if !self.puzzle.owns(position) {
            return Err(SolveError::ForeignPosition);
        }
        if self.problem.wiring.is_avoided(&position.0) { Err(SolveError::Forbidden) } else { Ok(&position.0) }
    }

    /// The work of an exact analysis, if the budget admits one.
    pub(crate) fn analysis_work(&self) -> Result<Option<Work>, SolveError> {
        self.analyst.work(&self.budget)
    }

    /// The elimination of a linear rule.
    pub(crate) fn reduction(&self) -> Result<&Reduction, SolveError> {
        self.problem.linear()?.reduction(&self.budget)
    }

    /// The first goal that is in reach of `position`, in a rule whose moves commute.
    pub(crate) fn goal_in_reach(&self, position: &Vector) -> Result<Option<usize>, SolveError> {
        self.problem.commuting()?.goal_in_reach(position, &self.budget)
    }

    /// For each goal of such a rule, how many positions can reach it.
    pub(crate) fn reach_of_goals(&self) -> Result<Vec<BigUint>, SolveError> {
        let mut reaches = vec![BigUint::ZERO; self.problem.wiring.goals.len()];
        for aim in &self.problem.commuting()?.aims {
            let reach = aim.reach(&self.budget)?;
            aim.goals.iter().for_each(|&goal| reaches[goal] = reach.clone());
        }
        Ok(reaches)
    }

    pub(crate) fn table(&self) -> Result<&Table, SolveError> {
        Ok(self.problem.table(&self.budget)?)
    }
}
