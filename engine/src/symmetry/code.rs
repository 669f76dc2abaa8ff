//! The ways to swap moves about that keep their quiet patterns, which coding theory calls a *code*.
//!
//! A count depends on nothing else, so these can be far more than the board's symmetries. They are the automorphisms
//! of a graph that joins each move to the patterns that hold it. It takes all the patterns of one weight or none, until
//! they span the code, so that no choice of a basis breaks a symmetry.

use std::collections::BTreeMap;

use super::graph::Graph;
use crate::algebra::Echelon;
use crate::search::walk;
use crate::vector::Vector;

/// A larger code is not searched for its lightest words, and a graph has no more words than this.
const MOST_LISTED: f64 = (1 << 18) as f64;
const MOST_WORDS: usize = 512;

/// Only the order and the equality of colours matter.
pub(crate) type Colour = u64;

/// The image of each move.
pub(crate) type Swap = Vec<u32>;

#[derive(Debug)]
pub(crate) struct CodeGraph {
    moves: usize,
    /// Each word's entries that are not 0, with their moves.
    words: Vec<Vec<(usize, u32)>>,
    /// The first so many words are quiet patterns. The rest lead to other goals.
    patterns: usize,
}

/// The graph with its moves in an order that its colours suggest. Two colourings with one form are equivalent.
///
/// The converse can fail, since ties are broken without trying each way. That only leaves two equivalent colourings
/// apart, and makes this several times quicker than a true canonical form.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Form(Box<[u32]>);

/// The finaliser of SplitMix64.
fn mix(a: u64, b: u64) -> Colour {
    let mut bits = a.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(b);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The members of a coset by their weights. A weight with too many to use has only some of them, one past the limit.
fn by_weight(code: &Echelon, start: Vector) -> BTreeMap<usize, Vec<Vector>> {
    let mut words = BTreeMap::<usize, Vec<Vector>>::new();
    walk::each(&code.rows, start, |word| {
        let alike = words.entry(word.support().count()).or_default();
        alike.extend((alike.len() <= MOST_WORDS).then(|| word.clone()));
    });
    words
}

impl CodeGraph {
    /// `None` if it would be too large. The code must have a pattern.
    pub fn new(code: &Echelon, goal_offsets: &[Vector]) -> Option<Self> {
        if code.rough_size() * (1 + goal_offsets.len()) as f64 > MOST_LISTED {
            return None;
        }
        let nothing = code.vectors().next()?.times(0);
        let (mut words, mut span) = (Vec::new(), Echelon::default());
        for alike in by_weight(code, nothing.clone()).into_values() {
            if alike.len() <= MOST_WORDS && alike.iter().any(|word| !span.reduce(word.clone()).is_zero()) {
                span = span.extended(alike.iter().cloned());
                words.extend(alike);
            }
        }
        let patterns = words.len();
        for offset in goal_offsets {
            words.extend(by_weight(code, offset.clone()).into_values().next()?);
        }
        let entries = |word: &Vector| word.support().map(|at| (at, word.get(at))).collect();
        let is_usable = words.len() <= MOST_WORDS && span.size() == code.size();
        is_usable.then(|| Self { moves: nothing.len(), words: words.iter().map(entries).collect(), patterns })
    }

    /// How many moves and edges it has.
    pub fn entries(&self) -> usize {
        self.moves + self.words.iter().map(Vec::len).sum::<usize>()
    }

    /// The moves of each word.
    pub fn supports(&self) -> impl Iterator<Item = Vec<usize>> {
        self.words.iter().map(|word| word.iter().map(|&(at, _)| at).collect())
    }

    /// Colours each move by the colours around it too, until that tells no more apart. Returns how many differ.
    pub fn refine(&self, colours: &mut [Colour]) -> usize {
        let (mut different, mut around) = (0, vec![0u64; self.moves]);
        loop {
            around.fill(0);
            for (number, word) in self.words.iter().enumerate() {
                let seen = word.iter().map(|&(at, entry)| colours[at].rotate_left(entry));
                let colour = mix(seen.fold(0, u64::wrapping_add), u64::from(number < self.patterns));
                word.iter().for_each(|&(at, entry)| around[at] = around[at].wrapping_add(colour.rotate_left(entry)));
            }
            colours.iter_mut().zip(&around).for_each(|(colour, &around)| *colour = mix(*colour, around));
            around.copy_from_slice(colours);
            around.sort_unstable();
            let before = std::mem::replace(&mut different, around.chunk_by(|a, b| a == b).count());
            if different <= before || different == self.moves {
                return different;
            }
        }
    }

    /// Gives one of `moves` that shares its colour a colour of its own, and refines. Returns how many shared it, or
    /// `None` if they all differed already.
    pub fn single_out(&self, colours: &mut [Colour], moves: &[usize]) -> Option<usize> {
        let mut sorted = moves.to_vec();
        sorted.sort_unstable_by_key(|&at| (colours[at], at));
        let alike = sorted.chunk_by(|&a, &b| colours[a] == colours[b]).find(|alike| alike.len() > 1)?;
        let (chosen, count) = (alike[0], alike.len());
        colours[chosen] = mix(colours[chosen], 1);
        self.refine(colours);
        Some(count)
    }

    /// In how many ways the automorphisms that keep `colours` arrange `moves`. It is exact for all but very regular
    /// graphs, where it can be too high. With it comes how many moves had to be singled out to tell them all apart.
    pub fn rough_order(&self, colours: &[Colour], moves: &[usize]) -> (f64, usize) {
        let mut colours = self.refined(colours);
        std::iter::from_fn(|| self.single_out(&mut colours, moves))
            .fold((1.0, 0), |(order, depth), alike| (order * alike as f64, depth + 1))
    }

    pub fn refined(&self, colours: &[Colour]) -> Vec<Colour> {
        let mut refined: Vec<Colour> = colours.iter().map(|&colour| mix(colour, 0)).collect();
        self.refine(&mut refined);
        refined
    }

    /// The colours must fit in 32 bits.
    pub fn form(&self, colours: &[Colour]) -> Form {
        let (mut refined, mut order) = (self.refined(colours), Vec::from_iter(0..self.moves));
        // The count of tries only guards against a collision of colours.
        (0..self.moves).map_while(|_| self.single_out(&mut refined, &order)).count();
        order.sort_unstable_by_key(|&at| (refined[at], at));
        let mut rank = vec![0; self.moves];
        order.iter().zip(0u32..).for_each(|(&at, place)| rank[at] = place);

        // An entry is below 256, and the two greatest values mark the ends of the two kinds of word.
        let relabelled = |(number, word): (usize, &Vec<(usize, u32)>)| {
            let mut entries: Vec<u32> = word.iter().map(|&(at, entry)| rank[at] << 8 | entry).collect();
            entries.sort_unstable();
            entries.push(u32::MAX - u32::from(number < self.patterns));
            entries
        };
        let mut words: Vec<Vec<u32>> = self.words.iter().enumerate().map(relabelled).collect();
        words.sort_unstable();
        Form(order.iter().map(|&at| colours[at] as u32).chain(words.into_iter().flatten()).collect())
    }

    /// All the automorphisms that keep `colours`, with the identity. If they are over `most`, it is a subgroup.
    pub fn automorphisms(&self, colours: &[Colour], most: f64) -> Vec<Swap> {
        let (mut colours, all) = (colours.to_vec(), Vec::from_iter(0..self.moves));
        let mut refined = self.refined(&colours);
        while self.rough_order(&refined, &all).0 > most && self.single_out(&mut refined, &all).is_some() {}
        // The first colours are kept, so that a collision among the refined ones can do no harm.
        let mut numbers = BTreeMap::new();
        for (colour, refined) in colours.iter_mut().zip(refined) {
            let next = numbers.len() as u64;
            *colour = 2 + *numbers.entry((*colour, refined)).or_insert(next);
        }
        let mut graph = Graph::unlinked(colours);
        for (number, word) in self.words.iter().enumerate() {
            graph.add_vertex(u64::from(number < self.patterns), word.iter().map(|&(at, entry)| (at, entry.into())));
        }
        let mut swaps: Vec<Swap> = graph.cell_maps(self.moves).collect();
        swaps.sort_unstable();
        swaps.dedup();
        swaps
    }
}
