//! The session's side of its jobs.

use flipwise_engine::{Answer, Position, Solver};

use super::{DealOrigin, Dealt, Done, Job, Session, Shown};
use crate::campaign::Campaign;
use crate::failure::{Cause, Result};

impl Session {
    /// The most urgent work: a deal, then par, then the way from here, and then where a dead end began.
    pub fn next_job(&self) -> Option<Job> {
        if self.awaits_levels {
            Some(Job::Levels)
        } else if let Some(request) = self.pending_deal {
            Some(Job::Deal(request))
        } else if self.solver_failure.is_some() || self.is_forbidden() {
            None
        } else if self.game.par().is_none() {
            Some(Job::Solve(self.game.start().clone()))
        } else if self.game.way().is_none() {
            Some(Job::Solve(self.game.position().clone()))
        } else {
            self.game.in_doubt().map(Job::Solve)
        }
    }

    /// Whether a running job is still of use. If not, it may be cancelled.
    pub fn still_wants(&self, job: &Job) -> bool {
        match job {
            Job::Levels => self.awaits_levels,
            Job::Deal(request) => self.pending_deal == Some(*request),
            Job::Solve(_) if self.is_dealing() => false,
            Job::Solve(position) => {
                [self.game.start(), self.game.position()].contains(&position)
                    || self.game.in_doubt().as_ref() == Some(position)
            }
        }
    }

    /// Takes the result of a job. It fails if a deal that is still wanted could not be made.
    pub fn receive(&mut self, done: Done) -> Result<()> {
        match done {
            Done::Solved(_, Err(failure)) | Done::Dealt(_, Err(failure)) | Done::Levels(Err(failure))
                if failure.cause() == Cause::Cancelled => {}
            Done::Solved(_, Err(failure)) => self.solver_failure = Some(failure),
            Done::Solved(position, Ok(answer)) => self.learn(&position, answer),
            Done::Levels(starts) => self.take_up(Campaign::of_rule(&self.puzzle, starts?)),
            Done::Dealt(request, _) if self.pending_deal != Some(request) => {}
            Done::Dealt(request, dealt) => {
                self.pending_deal = None;
                let Dealt { position, is_uniform } = dealt?;
                self.begin(position);
                self.origin = Some(DealOrigin { seed: request.seed, is_uniform });
                self.pool = request.pool;
                self.shown = Shown::Nothing;
            }
        }
        Ok(())
    }

    fn learn(&mut self, position: &Position, answer: Answer) {
        self.game.learn(position, answer);
        self.record();
        if self.game.way().is_some() {
            for _ in 0..std::mem::take(&mut self.owed_steps) {
                self.step();
            }
            self.focus_on_hint();
        }
    }

    /// Makes the deal that is waiting, if one is. This and the next three are for a front end that can afford to wait.
    pub fn deal_now(&mut self, solver: &Solver) -> Result<()> {
        match self.next_job().filter(|_| self.is_dealing()) {
            Some(job) => self.receive(job.run(solver)),
            None => Ok(()),
        }
    }

    /// The answer for the present position.
    pub fn solve_now(&mut self, solver: &Solver) -> Result<&Answer> {
        self.note_help();
        Ok(self.game.solve(solver)?)
    }

    /// Finds whether the game is in a dead end, and where that began. Once the solver has failed, it is not waited for again.
    pub fn find_dead_end_now(&mut self, solver: &Solver) {
        while let Some(position) = self.game.in_doubt().filter(|_| self.solver_failure.is_none()) {
            match solver.is_solvable(&position) {
                Ok(is_solvable) => self.game.learn_whether_solvable(&position, is_solvable),
                Err(error) => self.solver_failure = Some(error.into()),
            }
        }
    }

    /// Finds par, unless the rule is too large to solve.
    pub fn find_par_now(&mut self, solver: &Solver) {
        let start = self.game.start().clone();
        if self.game.par().is_none()
            && let Ok(answer) = solver.solve(&start)
        {
            self.learn(&start, answer);
        }
    }
}
