//! Partitions of the moves on whose parts the quiet patterns may have low rank.
//!
//! Two moves *overlap* by the sum, over the cells, of the products of their steps. A quiet pattern is in the kernel of
//! the matrix of overlaps, and so in that of each of its powers. Modulo a prime p, the p-th power of a pattern that is
//! the same all over a board is that pattern spread p times as wide. So the power falls into blocks, one for each
//! sublattice, and each block has only a share of the kernel. Nothing here knows the board: the blocks are read off the
//! powers, and the ranks decide whether they are of use.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::partition::Partition;
use crate::wiring::{Hit, Jagged, Matrix};

/// A power that falls into blocks has short rows. This is the most products for each row, on average, in making one.
const MOST_PRODUCTS: usize = 4000;

/// Each power spreads a pattern at least twice as wide, so this many reach across any board that has many patterns.
const MOST_POWERS: usize = 7;

/// The number of the block of each of a group's moves.
#[derive(Debug)]
pub(super) struct Blocks(Vec<u32>);

impl Blocks {
    /// Parts some moves by their blocks. Each is given as its place among them.
    pub fn part(&self, moves: &[usize]) -> Vec<Vec<usize>> {
        let mut members = BTreeMap::<u32, Vec<usize>>::new();
        moves.iter().enumerate().for_each(|(at, &index)| members.entry(self.0[index]).or_default().push(at));
        members.into_values().collect()
    }
}

/// Ever finer partitions of these moves, from as many powers as so many products make.
pub(super) fn find(matrix: &Matrix, moves: &[usize], mut products_left: usize) -> Vec<Blocks> {
    let modulus = matrix.modulus;
    let (mut partitions, mut most_blocks) = (Vec::new(), 1);
    let mut power = overlaps(matrix, &mut products_left);
    for _ in 0..MOST_POWERS {
        let Some(lower) = power else { break };
        let blocks = blocks_of(&lower, moves);
        let count = FxHashSet::from_iter(&blocks.0).len();
        if count > most_blocks {
            most_blocks = count;
            partitions.push(blocks);
        }
        power = (1..modulus).try_fold(lower.clone(), |higher, _| product(&higher, &lower, modulus, &mut products_left));
    }
    partitions
}

fn overlaps(matrix: &Matrix, products_left: &mut usize) -> Option<Jagged<Hit>> {
    let (mut moves, mut moves_of_cell) = (Jagged::default(), vec![Vec::new(); matrix.cells]);
    for index in 0..matrix.moves() {
        moves.push_sorted(matrix.hits(index).iter().copied());
        matrix.hits(index).iter().for_each(|hit| moves_of_cell[hit.cell()].push(Hit::new(index, hit.step())));
    }
    let mut cells = Jagged::default();
    moves_of_cell.into_iter().for_each(|row| cells.push_sorted(row));
    product(&moves, &cells, matrix.modulus, products_left)
}

/// The product of two sparse matrices, which is square. `None` if it takes too many products.
fn product(left: &Jagged<Hit>, right: &Jagged<Hit>, modulus: u32, products_left: &mut usize) -> Option<Jagged<Hit>> {
    let rows = (0..left.rows()).map(|row| left.row(row));
    let products: u64 = rows.clone().flatten().map(|hit| right.row(hit.cell()).len() as u64).sum();
    if products > (MOST_PRODUCTS * left.rows()).min(*products_left) as u64 {
        return None;
    }
    *products_left -= products as usize;
    let (mut result, mut sums, mut touched) = (Jagged::default(), vec![0u64; left.rows()], Vec::new());
    for row in rows {
        for (first, second) in row.iter().flat_map(|first| right.row(first.cell()).iter().map(move |hit| (first, hit)))
        {
            touched.extend((sums[second.cell()] == 0).then_some(second.cell()));
            sums[second.cell()] += u64::from(first.step() * second.step());
        }
        let entry = |column: usize| Hit::new(column, (std::mem::take(&mut sums[column]) % u64::from(modulus)) as u32);
        result.push_sorted(touched.drain(..).map(entry).filter(|hit| hit.step() != 0));
    }
    Some(result)
}

fn blocks_of(matrix: &Jagged<Hit>, moves: &[usize]) -> Blocks {
    let mut blocks = Partition::new(matrix.rows());
    for row in 0..matrix.rows() {
        matrix.row(row).iter().for_each(|hit| blocks.join(row, hit.cell()));
    }
    Blocks(moves.iter().map(|&index| blocks.root(index) as u32).collect())
}
