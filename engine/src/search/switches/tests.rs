//! The search by rows and columns, against the walk.

use super::*;
use crate::algebra::Echelon;
use crate::random::Random;
use crate::search::structure::check_against_the_walk;
use crate::testing::{largest_group, levels, random_costs, random_group};
use crate::wiring::Costs;

/// A shuffled grid with one or two moves at each place. Its patterns are the sums of lines that keep some parities.
fn random_switches(random: &mut Random) -> Group {
    let (rows, columns) = (4 + random.below(5), 4 + random.below(6));
    let mut places = Vec::from_iter((0..rows * columns).flat_map(|place| vec![place; 1 + random.below(2)]));
    let count = places.len();
    let places = random.choose(&mut places, count).to_vec();
    let row = |row: usize| Vector::from_fn(2, count, |at| u32::from(places[at] / columns == row));
    let column = |column: usize| Vector::from_fn(2, count, |at| u32::from(places[at] % columns == column));
    let mut lines = Vec::from_iter((0..rows).map(row).chain((0..columns).map(column)));
    if random.below(2) == 0 {
        let first = lines.swap_remove(0);
        lines.iter_mut().for_each(|line| line.add(&first));
    }
    let (moves, patterns) = ((0..count).collect(), Echelon::of(lines));
    Group { modulus: 2, moves, costs: Costs::default(), patterns, goal_offsets: Vec::new() }
}

fn check_at_every_width(group: Group, random: &mut Random) -> bool {
    let (group, moves) = (Arc::new(Group { costs: random_costs(random, &group), ..group.clone() }), group.moves.len());
    let starts = [random.vector(2, moves), Vector::from_fn(2, moves, |at| (at % 3 / 2) as u32)];
    levels().into_iter().all(|level| {
        let Some(switches) = Switches::new(&group, level) else { return false };
        starts.iter().for_each(|start| check_against_the_walk(&switches, &group, start));
        true
    })
}

#[test]
fn shuffled_grids_are_found_and_searched_as_a_walk_does() {
    let mut random = Random::new(51);
    for _ in 0..40 {
        assert!(check_at_every_width(random_switches(&mut random), &mut random));
    }
}

#[test]
fn odd_boards_of_rows_and_columns_are_searched_as_a_walk_does() {
    let mut random = Random::new(52);
    for (rows, columns) in [(5, 5), (5, 9), (9, 7), (9, 9), (5, 13)] {
        let toml = format!("[board]\nrows = {rows}\ncolumns = {columns}\n[toggle]\npattern = 'row-and-column'");
        assert!(check_at_every_width(largest_group(&toml).1.unwrap(), &mut random), "{rows} {columns}");
    }
}

#[test]
fn other_patterns_are_not_taken_for_a_grid() {
    let mut random = Random::new(53);
    for classes in [16, 20, 24, 25, 30, 36].repeat(10) {
        let group = random_group(&mut random, 2, 2 * usize::isqrt(classes), classes, 1);
        assert!(Grid::find(&group).is_none());
    }
}
