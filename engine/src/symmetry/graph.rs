//! A rule as a graph that joins each feature to its cells. Its automorphisms are those of the rule.

use std::collections::BTreeMap;

use canonical_form::Canonize;
use rustc_hash::FxHashMap;

use super::features::Feature;
use crate::vector::Vector;

/// The cells come first among the vertices.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Graph {
    colours: Vec<u64>,
    /// For each vertex, its neighbours with the colour of each edge, sorted.
    neighbours: Vec<Vec<(usize, u64)>>,
}

/// A cell's colour is its state, so the features' colours come after all of those.
const FIRST_FEATURE_COLOUR: u64 = 256;

fn number_for<T: Ord>(known: &mut BTreeMap<T, u64>, value: T) -> u64 {
    let next = known.len() as u64;
    *known.entry(value).or_insert(next)
}

impl Graph {
    pub fn new(cells: usize, features: FxHashMap<Feature, usize>) -> Self {
        // Sorting makes the graph the same on every platform.
        let features: BTreeMap<Feature, usize> = features.into_iter().collect();
        let mut graph = Self::unlinked(vec![0; cells]);
        let (mut roles, mut marks) = (BTreeMap::new(), BTreeMap::new());
        for (feature, count) in features {
            let colour = FIRST_FEATURE_COLOUR + number_for(&mut roles, (feature.role, count));
            graph.add_vertex(
                colour,
                feature.marks.into_iter().map(|(cell, mark)| (cell as usize, number_for(&mut marks, mark))),
            );
        }
        graph
    }

    pub fn unlinked(colours: Vec<u64>) -> Self {
        Self { neighbours: vec![Vec::new(); colours.len()], colours }
    }

    /// Adds a vertex, with its edges to earlier ones and their colours.
    pub fn add_vertex(&mut self, colour: u64, edges: impl Iterator<Item = (usize, u64)>) {
        let mut edges: Vec<(usize, u64)> = edges.collect();
        edges.sort_unstable();
        edges.iter().for_each(|&(other, colour)| self.neighbours[other].push((self.colours.len(), colour)));
        self.colours.push(colour);
        self.neighbours.push(edges);
    }

    /// A graph that two positions share exactly when an automorphism maps one to the other.
    pub fn class_of(&self, position: &Vector) -> Self {
        let mut coloured = self.clone();
        coloured.colours.iter_mut().zip(position.iter()).for_each(|(colour, state)| *colour = state.into());
        coloured.canonical()
    }

    /// Whether a graph from [`Self::class_of`] has an automorphism besides the identity.
    pub fn is_symmetric(&self) -> bool {
        self.automorphisms().nth(1).is_some()
    }

    /// For each automorphism, the image of every cell.
    pub fn cell_maps(&self, cells: usize) -> impl Iterator<Item = Vec<u32>> + use<> {
        // The library lists those of the canonical form, whose vertices are numbered otherwise.
        let to_canonical = self.morphism_to_canonical();
        let mut back = vec![0; to_canonical.len()];
        to_canonical.iter().enumerate().for_each(|(vertex, &image)| back[image] = vertex as u32);
        let automorphisms = self.apply_morphism(&to_canonical).automorphisms();
        automorphisms.map(move |map| (0..cells).map(|cell| back[map[to_canonical[cell]]]).collect())
    }
}

impl Canonize for Graph {
    fn size(&self) -> usize {
        self.colours.len()
    }

    fn apply_morphism(&self, images: &[usize]) -> Self {
        let mut mapped = Self { colours: vec![0; self.size()], neighbours: vec![Vec::new(); self.size()] };
        for (vertex, &image) in images.iter().enumerate() {
            mapped.colours[image] = self.colours[vertex];
            mapped.neighbours[image] =
                self.neighbours[vertex].iter().map(|&(other, colour)| (images[other], colour)).collect();
            mapped.neighbours[image].sort_unstable();
        }
        mapped
    }

    fn invariant_color(&self, vertex: usize) -> u64 {
        self.colours[vertex]
    }

    fn invariant_neighborhood(&self, vertex: usize) -> impl Iterator<Item = (usize, u64)> {
        self.neighbours[vertex].iter().copied()
    }
}
