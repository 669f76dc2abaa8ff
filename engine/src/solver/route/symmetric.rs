//! The symmetries of a position, as they swap the moves of one group.

use rustc_hash::FxHashMap;

use crate::algebra::Group;
use crate::search::Relabelling;
use crate::symmetry::Permutation;
use crate::vector::Vector;
use crate::wiring::{Hit, System};

/// More than this would take longer to follow than they save.
const MOST_SYMMETRIES: usize = 256;

/// Those of `maps` that keep the wanted `effect`, and map the group's moves to each other.
pub(super) fn relabellings(maps: &[Permutation], system: &System, group: &Group, effect: &Vector) -> Vec<Relabelling> {
    let place_of: FxHashMap<_, usize> = group
        .moves
        .iter()
        .enumerate()
        .map(|(at, &index)| ((system.all_hits(index), group.costs.dial(at)), at))
        .collect();
    let relabelling = |map: &Permutation| {
        let image = |(at, &index): (usize, &usize)| {
            let mut hits: Vec<Hit> =
                system.all_hits(index).iter().map(|hit| Hit::new(map.image_of(hit.cell()), hit.step())).collect();
            hits.sort_unstable();
            place_of.get(&(hits.into(), group.costs.dial(at))).copied()
        };
        group.moves.iter().enumerate().map(image).collect::<Option<Relabelling>>()
    };
    let kept: Vec<&Permutation> = maps.iter().filter(|map| map.keeps(effect)).collect();
    // Equal moves have no one image, and only a whole group of symmetries has orbits.
    if place_of.len() < group.moves.len() || kept.len() > MOST_SYMMETRIES {
        return Vec::new();
    }
    kept.into_iter().filter_map(relabelling).collect()
}
