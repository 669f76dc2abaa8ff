//! The chance of a win by random moves, among positions that all lead to each other.
//!
//! Each sweep of Gauss and Seidel lets more of the play leave these positions, as a win or as a loss. That alone would
//! take as many sweeps as random play takes moves, which may be millions. But each sweep's outflow at one position is
//! a sum of the last sweep's outflows at others. So if the share of wins in all of those is within some bounds, it is
//! within them for ever after, and so is that of all the play that is left. The bounds meet as soon as play has mixed.

use crate::budget::{Monitor, SolveError};

/// The error that is allowed, as a share of each chance.
const TOLERANCE: f64 = 1e-10;

/// The moves of one position, apart from those that change nothing.
#[derive(Default)]
pub(super) struct Row {
    /// Where those lead that stay among the positions.
    pub within: Vec<u32>,
    /// How many others there are, and the sum of their chances.
    pub exits: f64,
    pub wins: f64,
}

/// The play from one position in the latest sweep.
#[derive(Clone, Copy, Default)]
struct Flow {
    won: f64,
    lost: f64,
    left: f64,
}

/// The chance at each position. Some row must have an exit.
pub(super) fn chances(rows: &[Row], monitor: &Monitor) -> Result<Vec<f64>, SolveError> {
    let mut flows = vec![Flow { left: 1.0, ..Flow::default() }; rows.len()];
    let mut won = vec![0.0; rows.len()];
    let mut is_first = true;
    loop {
        // These bound the share of wins in each outflow.
        let (mut least, mut most) = (1.0f64, 0.0f64);
        for (at, row) in rows.iter().enumerate().rev() {
            let mut sum =
                if is_first { Flow { won: row.wins, lost: row.exits - row.wins, left: 0.0 } } else { Flow::default() };
            for next in row.within.iter().map(|&next| flows[next as usize]) {
                sum = Flow { won: sum.won + next.won, lost: sum.lost + next.lost, left: sum.left + next.left };
            }
            let moves = row.within.len() as f64 + row.exits;
            flows[at] = Flow { won: sum.won / moves, lost: sum.lost / moves, left: sum.left / moves };
            won[at] += flows[at].won;
            if sum.won + sum.lost > 0.0 {
                let share = sum.won / (sum.won + sum.lost);
                (least, most) = (least.min(share), most.max(share));
            }
        }
        let lower_bounds = || won.iter().zip(&flows).map(|(won, flow)| won + flow.left * least);
        let is_close =
            |(bound, flow): (f64, &Flow)| flow.left * (most - least) <= TOLERANCE * bound + f64::MIN_POSITIVE;
        if lower_bounds().zip(&flows).all(is_close) {
            return Ok(lower_bounds().collect());
        }
        monitor.check()?;
        is_first = false;
    }
}
