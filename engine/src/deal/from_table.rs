//! Dealing from a table, which also knows exactly what cannot be dealt.

use num_bigint::BigUint;

use super::dealer::{self, Dealer, keep_if_wanted};
use super::frozen;
use super::pool::{DealError, Pool};
use super::shuffle::Shuffle;
use crate::algebra::{Row, rough_size};
use crate::budget::Deadline;
use crate::random::Random;
use crate::retrograde::Table;
use crate::search::walk;
use crate::solver::Solver;
use crate::vector::Vector;

/// With this many copies of an entry, no deal that fits in memory can run out of positions.
const MOST_NUMBERED_COPIES: u64 = 1 << 24;

/// The entries of a table that are in a pool, leaving uniqueness aside.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    table: &'a Table,
    pool: Pool,
    entries: u64,
    /// How many of the positions that share each entry are told apart by number.
    copies: u64,
    /// How many of the ignored cells that number sets. There may be too many for it, and the rest are drawn.
    numbered_cells: usize,
    greatest_distance: usize,
}

/// The shifts that lead from the position of an entry to the others that share it.
fn folds(table: &Table) -> &[Row] {
    table.space.index.lattice().map_or(&[], |lattice| &lattice.folds.rows)
}

fn is_in_pool(pool: Pool, distance: usize) -> bool {
    distance > 0 && pool.distance().is_none_or(|wanted| wanted == distance)
}

impl<'a> Wanted<'a> {
    fn new(table: &'a Table, pool: Pool) -> Self {
        let counts = table.histogram();
        let entries = (0..counts.len()).filter(|&distance| is_in_pool(pool, distance)).map(|at| counts[at]).sum();
        let (sizes, ignored) = (table.space.index.sizes(), table.space.index.ignored());
        let (mut copies, mut numbered_cells) = (rough_size(folds(table)) as u64, 0);
        while copies < MOST_NUMBERED_COPIES && numbered_cells < ignored.len() {
            copies *= u64::from(sizes.of(ignored[numbered_cells]));
            numbered_cells += 1;
        }
        Self { table, pool, entries, copies, numbered_cells, greatest_distance: counts.len().saturating_sub(1) }
    }

    fn position(self, entry: usize, copy: u64, random: &mut Random) -> Vector {
        let (index, sizes) = (&self.table.space.index, self.table.space.index.sizes());
        let (numbered, drawn) = index.ignored().split_at(self.numbered_cells);
        let shifted = walk::nth(folds(self.table), index.position(entry), copy);
        let mut position =
            sizes.with_digits(shifted, numbered.iter().copied(), copy / rough_size(folds(self.table)) as u64);
        for &cell in drawn {
            position.set(cell, random.below(sizes.of(cell) as usize) as u32);
        }
        position
    }
}

/// How many positions of a table are in a pool, leaving uniqueness aside.
pub(super) fn pool_size(table: &Table, pool: Pool) -> BigUint {
    table.space.index.copies() * Wanted::new(table, pool).entries
}

pub(super) fn deal(dealer: &mut Dealer, table: &Table) -> Result<Vec<Vector>, DealError> {
    let wanted = Wanted::new(table, dealer.pool);
    let most = wanted.greatest_distance;
    if let Some(asked) = dealer.pool.distance()
        && most > 0
        && !(1..=most).contains(&asked)
    {
        return Err(DealError::NoSuchDistance { asked, most, is_attained: true });
    }
    if !dealer.pool.is_unique() && dealer.sieve.is_none() {
        dealer.check_enough((wanted.entries * wanted.copies).into())?;
    }
    dealer.check_memory()?;

    if frozen::probes(wanted.entries, table.space.index.boards(), dealer.count)
        && let Some(found) = probe(dealer, wanted)?
    {
        return Ok(found);
    }
    list_and_shuffle(dealer, wanted)
}

/// Tries random entries. Where the wanted ones are common, this is quicker than listing them.
fn probe(dealer: &mut Dealer, wanted: Wanted) -> Result<Option<Vec<Vector>>, DealError> {
    let (solver, Wanted { table, pool, copies, .. }) = (dealer.solver, wanted);
    dealer.try_drawing(|random| {
        let entry = random.below(table.boards());
        if !table.distances.get(entry).is_some_and(|distance| is_in_pool(pool, distance)) {
            return Ok(None);
        }
        let copy = random.below_u64(copies);
        keep_if_wanted(solver, pool, wanted.position(entry, copy, random))
    })
}

/// Goes through the wanted positions in a random order, so it also finds out how few there are.
fn list_and_shuffle(dealer: &mut Dealer, wanted: Wanted) -> Result<Vec<Vector>, DealError> {
    let (solver, Wanted { table, pool, copies, .. }) = (dealer.solver, wanted);
    let budget = solver.budget();
    let mut entries = match pool.distance().filter(|&distance| distance > 0) {
        Some(distance) => table.entries_at(distance),
        None => Box::new(table.entries(|distance| is_in_pool(pool, distance))),
    };
    let entries: Vec<u64> = budget.allocate(wanted.entries, || entries.next().unwrap_or(0) as u64)?;

    let mut shuffle = Shuffle::new(wanted.entries * copies);
    let mut found = Vec::new();
    budget.refund_admitted_work();
    while found.len() < dealer.count {
        let Some(number) = shuffle.next(&mut dealer.random) else {
            let nearest = if found.is_empty() && dealer.sieve.is_none() {
                nearest_unique(solver, wanted, budget.deadline())
            } else {
                None
            };
            return Err(DealError::TooFew { pool, available: (found.len() as u64).into(), nearest });
        };
        budget.monitor.check_cancelled()?;
        let position =
            wanted.position(entries[(number / copies) as usize] as usize, number % copies, &mut dealer.random);
        if let Some(position) = keep_if_wanted(solver, pool, position)?
            && dealer.sifts(&position)?
        {
            found.push(position);
            budget.restart_clock();
        } else if budget.deadline().passed() {
            return Err(DealError::TooRare(pool));
        }
    }
    Ok(found)
}

/// The distance nearest to the pool's at which some position has one shortest solution.
fn nearest_unique(solver: &Solver, wanted: Wanted, deadline: Deadline) -> Option<usize> {
    let (table, asked) = (wanted.table, wanted.pool.distance()?);
    let mut others: Vec<usize> = (1..=wanted.greatest_distance).filter(|&other| other != asked).collect();
    others.sort_by_key(|other| other.abs_diff(asked));
    for other in others {
        for entry in table.entries_at(other) {
            if deadline.passed() {
                return None;
            }
            if dealer::ties(solver, &table.space.index.position(entry)) == Ok(1) {
                return Some(other);
            }
        }
    }
    None
}
