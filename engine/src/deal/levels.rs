//! The levels of a pack at one distance, or at any.
//!
//! Each level is uniform among the positions that the pack still allows. As in [`super::frozen`], nothing that picks a
//! way of drawing may change, or depend on the budget.

use num_bigint::BigUint;

use super::dealer::{self, Dealer, Drawn};
use super::frozen::{self, TableSize};
use super::goals::GoalSampler;
use super::pool::{DealError, Pool};
use super::shuffle::Shuffle;
use super::sieve::{Pack, Sieve};
use super::sources::Source;
use super::space::{Member, Space};
use super::{Deal, from_pool, from_table};
use crate::position::Position;
use crate::solver::{Answer, Solver};
use crate::symmetry::Permutation;
use crate::vector::Vector;
use crate::wiring::StateGraph;

/// `pack` has been narrowed to one distance, or has none.
pub(super) fn deal(solver: &Solver, pack: &Pack, count: usize, seed: u64) -> Result<Deal, DealError> {
    let mut dealer = Dealer::new(solver, pack.pool, count, seed);
    if !pack.has_filters() {
        return from_pool(&mut dealer);
    }
    dealer.sieve = Some(Sieve::new(solver, pack)?);
    let maps = if pack.symmetric { solver.symmetries()?.listed() } else { None };
    if maps.is_some_and(<[Permutation]>::is_empty) {
        return Err(DealError::NoSymmetry);
    }
    let wiring = dealer.wiring();
    if wiring.has_cases() {
        return from_pool(&mut dealer);
    }
    let by_presses = wiring.commuting().filter(|_| pack.pool != Pool::Any);
    let held = if pack.distinct || pack.symmetric { solver.symmetries()?.bytes() } else { 0.0 };
    let budget = &solver.budget().holding(held);
    let symmetric_presses = match maps.zip(by_presses.as_ref()) {
        Some((maps, rule)) => Source::by_symmetric_presses(rule, pack.pool.distance(), maps, budget)?,
        None => None,
    };
    let mut sources = vec![Source::by_cells(wiring, pack, maps, budget)?];
    let has_small_table = pack.pool != Pool::Any && TableSize::of(wiring) == TableSize::Small;
    if let Some((rule, cost)) = by_presses.as_ref().filter(|_| !has_small_table).zip(pack.pool.distance()) {
        sources.extend(Source::by_presses(rule, cost, budget)?);
    }
    let mut last_resort = None;
    match symmetric_presses {
        Some(source) if has_one_solution_each(solver)? => sources.push(source),
        source => last_resort = source.filter(|source| source.len() != BigUint::ZERO),
    }
    let source = sources.into_iter().min_by_key(Source::len).expect("there is one by cells");

    let is_listable = source.len() <= frozen::MOST_SHUFFLED.into();
    let pool_size = pool_size(solver, pack.pool, has_small_table)?;
    if maps.is_none() && pool_size.is_some_and(|size| size < source.len() && (has_small_table || !is_listable)) {
        return from_pool(&mut dealer);
    }
    if is_listable {
        return Ok(Deal::new(shuffled(&mut dealer, pack, &source)?, true));
    }
    let Some(last_resort) = last_resort else {
        return Ok(Deal::new(drawn(&mut dealer, pack, &source, u64::MAX)?.ok_or(DealError::TooRare(pack.pool))?, true));
    };
    match drawn(&mut dealer, pack, &source, frozen::most_idle_levels(wiring.cells()))? {
        Some(found) => Ok(Deal::new(found, true)),
        None => Ok(Deal::new(
            drawn(&mut dealer, pack, &last_resort, u64::MAX)?.ok_or(DealError::TooRare(pack.pool))?,
            false,
        )),
    }
}

/// Whether no position has two solutions, so that a symmetric one has a symmetric solution.
fn has_one_solution_each(solver: &Solver) -> Result<bool, DealError> {
    let wiring = solver.puzzle().wiring();
    let only_turns_one_way = wiring.numbering.is_forward_only() || wiring.modulus() == 2;
    let has_one_goal = matches!(&wiring.goals[..], [only] if only.is_whole());
    let has_distinct_dials = || solver.quiet_patterns(1).map(|patterns| patterns.is_empty());
    Ok(wiring.sizes().is_uniform()
        && has_one_goal
        && (only_turns_one_way || has_no_negative_step(solver))
        && has_distinct_dials()?)
}

/// A mirror may map a dial to another one turned back, which a cycle of dials does not follow. It cannot where every
/// step is 1.
fn has_no_negative_step(solver: &Solver) -> bool {
    let rule = solver.puzzle().wiring().additive();
    rule.is_some_and(|rule| (0..rule.dials()).all(|dial| rule.matrix().hits(dial).iter().all(|hit| hit.step() == 1)))
}

/// How many positions the plain dealer draws from, at most. `None` for all positions, which is no better than by cells.
fn pool_size(solver: &Solver, pool: Pool, has_small_table: bool) -> Result<Option<BigUint>, DealError> {
    let wiring = solver.puzzle().wiring();
    Ok(match pool {
        Pool::Any => None,
        _ if has_small_table => Some(from_table::pool_size(solver.table()?, pool)),
        // Only its own way of dealing can tell that a position of such a rule is solvable.
        Pool::Solvable if wiring.is_ordered() && TableSize::of(wiring) == TableSize::Large => Some(BigUint::ZERO),
        _ if wiring.is_ordered() => Some(from_table::pool_size(solver.table()?, pool)),
        // Taking one off lets it win where every position is solvable.
        _ => Some(solver.reach_of_goals()?.into_iter().sum::<BigUint>() - 1u8),
    })
}

/// The position of a member, if the pack wants it and it stands for that position.
fn judge(solver: &Solver, pack: &Pack, source: &Source, space: usize, member: Member) -> Drawn {
    let (wiring, position) = (solver.puzzle().wiring(), &member.position);
    let symmetries = pack.symmetric.then(|| solver.symmetries()).transpose()?;
    if wiring.is_won(position)
        || wiring.is_avoided(position)
        || !Sieve::passes(pack, symmetries, position, wiring.board_cells())
    {
        return Ok(None);
    }
    if pack.pool != Pool::Any && !solver.can_win(position)? {
        return Ok(None);
    }
    if let Some(distance) = pack.pool.distance() {
        let whole = Position(position.clone());
        let cost = match solver.solve(&whole)? {
            // Listing its solutions either settles the matter, or fails with the reason why it cannot be settled.
            Answer::BestFound { solution, lower_bound } if (lower_bound..=solution.cost()).contains(&distance) => {
                solver.shortest_solutions(&whole, 1)?.first.first().map(|solution| solution.cost())
            }
            answer => answer.solution().map(|solution| solution.cost()),
        };
        if cost != Some(distance) {
            return Ok(None);
        }
    }
    if !source.is_owner(solver, space, &member)? {
        return Ok(None);
    }
    dealer::keep_if_wanted(solver, pack.pool, member.position)
}

/// Goes through a source in a random order, so it also finds out how few levels there are.
fn shuffled(dealer: &mut Dealer, pack: &Pack, source: &Source) -> Result<Vec<Vector>, DealError> {
    // Where more are asked for than there are, it matters more to say how many there are.
    if source.len() >= dealer.count.into() {
        dealer.check_memory()?;
    }
    let (solver, budget) = (dealer.solver, dealer.solver.budget());
    let lens: Vec<u64> =
        source.spaces.iter().map(|space| u64::try_from(space.len()).expect("the source is small")).collect();
    let (mut shuffle, mut found) = (Shuffle::new(lens.iter().sum()), Vec::new());
    budget.refund_admitted_work();
    while found.len() < dealer.count {
        let Some(mut number) = shuffle.next(&mut dealer.random) else {
            return Err(DealError::TooFew { pool: pack.pool, available: (found.len() as u64).into(), nearest: None });
        };
        budget.monitor.check_cancelled()?;
        let mut space = 0;
        while number >= lens[space] {
            number -= lens[space];
            space += 1;
        }
        let member = source.spaces[space].nth(number.into());
        if let Some(position) = judge(solver, pack, source, space, member)?
            && dealer.sifts(&position)?
        {
            found.push(position);
            budget.restart_clock();
        } else if budget.deadline().passed() {
            return Err(DealError::TooRare(pack.pool));
        }
    }
    Ok(found)
}

fn drawn(dealer: &mut Dealer, pack: &Pack, source: &Source, most_idle: u64) -> Result<Option<Vec<Vector>>, DealError> {
    let (solver, sampler) = (dealer.solver, GoalSampler::new(&Vec::from_iter(source.spaces.iter().map(Space::len))));
    dealer.draw_until_idle(most_idle, |random| {
        let space = sampler.draw(random);
        judge(solver, pack, source, space, source.spaces[space].draw(random))
    })
}
