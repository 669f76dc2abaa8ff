//! The table of bits against the search of one entry at a time, in tiles of many lengths and at every width of vector.

use std::sync::Arc;

use super::*;
use crate::Method;
use crate::retrograde::table::by_depth;
use crate::sizes::Sizes;
use crate::testing::rewriting::Model;
use crate::testing::{levels, random_guarded_wiring};
use crate::wiring::{Ends, Wiring};

/// Says whether the bits serve the rule.
fn agrees(wiring: &Arc<Wiring>, longest_tile: usize) -> bool {
    let budget = Budget::default();
    let space = StateSpace::new(wiring, &budget).unwrap();
    let Ok(by_entry) = by_depth::offer(&space, Terms::new(&budget, Method::Auto)) else { return false };
    if Tiling::new(&space, longest_tile).is_err() {
        return false;
    }
    let expected = by_entry.fill(space.clone(), &budget).unwrap();
    for level in levels() {
        let search = BitSearch::with(Tiling::new(&space, longest_tile).unwrap(), level);
        assert!(search.fill(space.clone(), &budget).unwrap().distances == expected.distances, "{level:?} {wiring:?}");
        if let Some(tally) = search.tally(&budget).unwrap() {
            assert_eq!((tally.counts, tally.hardest), (expected.tally().counts, expected.tally().hardest));
        }
    }
    true
}

#[test]
fn flips_agree_with_the_search_by_entry() {
    let mut random = Random::new(31);
    for ends in [Ends::Wrap, Ends::Wrap, Ends::Stop].repeat(25) {
        let cells = 1 + random.below(17);
        let (moves, longest_tile) = (1 + random.below(2 * cells), 8 << random.below(13));
        assert!(agrees(&random_guarded_wiring(&mut random, Sizes::uniform(2, cells), ends, moves), longest_tile));
    }
}

#[test]
fn shifts_agree_with_the_search_by_entry() {
    let (mut random, mut served) = (Random::new(32), 0);
    for ends in [Ends::Wrap, Ends::Stop].repeat(40) {
        let sizes = match random.below(2) {
            0 => Sizes::uniform(3, 1 + random.below(10)),
            _ => Sizes::new((0..=random.below(6)).map(|_| 2 + random.below(7) as u32).collect()),
        };
        let (moves, longest_tile) = (1 + random.below(14), 8 << random.below(13));
        served += usize::from(agrees(&random_guarded_wiring(&mut random, sizes, ends, moves), longest_tile));
    }
    assert!(served > 60, "{served}");
}

#[test]
fn cases_walkers_and_uses_agree_with_the_search_by_entry() {
    let (mut random, mut served, mut walkers) = (Random::new(33), 0, 0);
    for _ in 0..500 {
        let model = Model::random(&mut random);
        if agrees(model.puzzle().wiring(), 4 << random.below(10)) {
            served += 1;
            walkers += usize::from(!model.presses.is_empty());
        }
    }
    assert!(served > 100 && walkers > 15, "{served} {walkers}");
}

#[test]
fn a_rule_in_short_form_has_the_distances_of_its_cases() {
    let (mut random, budget, mut shortened, mut smaller) = (Random::new(34), Budget::default(), 0, 0);
    for _ in 0..300 {
        let (states, length) = (2 + random.below(3), 2 + random.below(2));
        let mut pattern = |terms: &[&str]| {
            let term = |_| match random.below(states + 1) {
                state if state < states => state.to_string(),
                _ => terms[random.below(terms.len())].into(),
            };
            Vec::from_iter((0..length).map(term)).join(" ")
        };
        let (needs, leaves) = (pattern(&["?", "?a"]), pattern(&["?", "?a"]));
        let toml = format!(
            "states = {states}\ngoal = '010/00?'\navoid = '11?/???'\nboard = {{ rows = 2, columns = 3 }}\n\
             toggle = {{ needs = '{needs}', leaves = '{leaves}', directions = 'all' }}"
        );
        let Ok(puzzle) = crate::Rule::from_toml(&toml).and_then(|rule| rule.compile()) else { continue };
        let Some(short_form) = puzzle.wiring().in_short_form() else { continue };
        let table_of = |wiring| TablePlan::plain(StateSpace::new(wiring, &budget).unwrap(), &budget).unwrap();
        let [by_cases, by_steps] = [puzzle.wiring(), &short_form].map(|each| table_of(each).build(&budget).unwrap());
        assert_eq!(by_steps.histogram(), by_cases.histogram(), "{toml}");
        for entry in by_cases.entries(|_| true) {
            assert_eq!(by_steps.distance(&by_cases.space.index.position(entry)), by_cases.distances.get(entry));
        }
        agrees(&short_form, 8);
        shortened += 1;
        smaller += usize::from(by_steps.len() < by_cases.len());
    }
    assert!(shortened > 50 && smaller > 20, "{shortened} {smaller}");
}

#[test]
fn long_distances_are_left_to_the_search_by_entry() {
    let dial = "states = 256\n[board]\ncells = [\"a\", \"b\"]\n[toggle]\nmatrix = \"1 0\\n0 1\"";
    let puzzle = crate::Rule::from_toml(dial).unwrap().compile().unwrap();
    let (budget, wiring) = (Budget::default(), puzzle.wiring());
    let space = StateSpace::new(wiring, &budget).unwrap();
    let search = BitSearch::with(Tiling::new(&space, LONGEST_TILE).unwrap(), Level::new());
    assert!(search.tally(&budget).unwrap().is_none());
    assert_eq!(search.fill(space, &budget).unwrap().histogram().len(), 2 * 255 + 1);
}
