//! What each move adds to each cell.

use std::borrow::Cow;

use num_integer::Integer;

use super::jagged::Jagged;
use super::lines::Lines;
use crate::sizes::Sizes;
use crate::state::Mask;
use crate::vector::Vector;

/// What a move does to one cell. It is packed, as a large board has millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Hit(u32);

impl Hit {
    pub fn new(cell: usize, step: u32) -> Self {
        Self((cell as u32) << 8 | step)
    }

    pub fn cell(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub fn step(self) -> u32 {
        self.0 & 0xff
    }
}

/// A sparse matrix with one row for each move and one column for each cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    /// The modulus of a position, which is the size of the largest cell.
    pub modulus: u32,
    pub cells: usize,
    pub sizes: Sizes,
    hits: Jagged<Hit>,
    /// A large board whose moves have rays keeps them here. Its cells are then all alike.
    pub lines: Lines,
    /// The same rows as words, where a position is a word. Otherwise this is empty.
    masks: Vec<Mask>,
}

impl Matrix {
    pub fn new(sizes: Sizes) -> Self {
        Self {
            modulus: sizes.largest,
            cells: sizes.cells,
            sizes,
            hits: Jagged::default(),
            lines: Lines::default(),
            masks: Vec::new(),
        }
    }

    /// Adds a move. Its hits name each cell once, and those with no step are dropped.
    pub fn push(&mut self, hits: impl IntoIterator<Item = Hit>) {
        self.hits.push_sorted(hits.into_iter().filter(|hit| hit.step() != 0));
        if self.fits_word() {
            let added = self.hits(self.moves() - 1);
            self.masks.push(Mask::of(added.iter().map(|hit| hit.cell())));
        }
    }

    fn fits_word(&self) -> bool {
        self.modulus == 2 && self.cells <= 64 && !self.has_lines()
    }

    /// The cells that each move flips, if there are two states and at most 64 cells.
    pub fn masks(&self) -> Option<&[Mask]> {
        self.fits_word().then_some(&self.masks)
    }

    pub fn moves(&self) -> usize {
        self.hits.rows()
    }

    pub fn has_lines(&self) -> bool {
        self.lines.len() > 0
    }

    /// The hits that are listed, which are all of them unless the move has lines.
    #[inline]
    pub fn hits(&self, index: usize) -> &[Hit] {
        self.hits.row(index)
    }

    /// Those and the hits of its lines together, with each cell once.
    pub fn all_hits(&self, index: usize) -> Cow<'_, [Hit]> {
        let lines = self.lines.of_move(index);
        if lines.is_empty() {
            return self.hits(index).into();
        }
        let on_lines =
            lines.iter().flat_map(|&line| self.lines.cells(line as usize)).map(|&cell| Hit::new(cell as usize, 1));
        let mut hits: Vec<Hit> = on_lines.chain(self.hits(index).iter().copied()).collect();
        hits.sort();
        let sum =
            |same: &[Hit]| Hit::new(same[0].cell(), same.iter().map(|hit| hit.step()).sum::<u32>() % self.modulus);
        hits.chunk_by(|a, b| a.cell() == b.cell()).map(sum).filter(|hit| hit.step() != 0).collect()
    }

    /// How many hits are listed.
    pub fn total_hits(&self) -> usize {
        self.hits.total()
    }

    /// The most cells that one move changes. Where lines cross, it may be a few more.
    pub fn widest_move(&self) -> usize {
        let on_lines = |index: usize| {
            self.lines.of_move(index).iter().map(|&line| self.lines.cells(line as usize).len()).sum::<usize>()
        };
        (0..self.moves()).map(|index| self.hits(index).len() + on_lines(index)).max().unwrap_or(0)
    }

    /// The position with every cell in state 0.
    pub fn blank(&self) -> Vector {
        Vector::zero(self.modulus, self.cells)
    }

    pub fn no_presses(&self) -> Vector {
        Vector::zero(self.modulus, self.moves())
    }

    /// One row, in full.
    pub fn effect(&self, index: usize) -> Vector {
        let mut effect = self.blank();
        self.press(&mut effect, index, 1);
        effect
    }

    #[inline]
    pub fn press(&self, position: &mut Vector, index: usize, times: u32) {
        if let Some(mask) = self.masks.get(index) {
            position.add_scaled(&Vector::from_word(self.cells, mask.0), times);
            return;
        }
        self.press_listed(position, index, times);
        self.lines.of_move(index).iter().for_each(|&line| self.advance_line(position, line as usize, times));
    }

    #[inline]
    pub fn press_listed(&self, position: &mut Vector, index: usize, times: u32) {
        for hit in self.hits(index) {
            self.sizes.advance(position, hit.cell(), hit.step() * times);
        }
    }

    pub fn advance_line(&self, position: &mut Vector, line: usize, times: u32) {
        if !times.is_multiple_of(self.modulus) {
            self.lines.cells(line).iter().for_each(|&cell| position.add_at(cell as usize, times));
        }
    }

    /// Turns each of some moves by its amount. A line is advanced only once, by the total of its moves.
    pub fn turn_all(&self, position: &mut Vector, turns: impl Iterator<Item = (usize, i64)>) {
        if !self.has_lines() {
            return turns.for_each(|(index, amount)| self.turn(position, index, amount));
        }
        let mut totals = vec![0; self.lines.len()];
        for (index, amount) in turns {
            let times = amount.rem_euclid(self.modulus.into()) as u32;
            self.press_listed(position, index, times);
            self.lines.of_move(index).iter().for_each(|&line| totals[line as usize] += times);
        }
        totals
            .into_iter()
            .enumerate()
            .for_each(|(line, total)| self.advance_line(position, line, total % self.modulus));
    }

    /// What some presses add to the cells.
    pub fn effect_of(&self, presses: &Vector) -> Vector {
        let mut effect = self.blank();
        self.turn_all(&mut effect, presses.support().map(|index| (index, presses.get(index).into())));
        effect
    }

    /// Presses a move any number of times. A negative number takes presses back.
    #[inline]
    pub fn turn(&self, position: &mut Vector, index: usize, amount: i64) {
        if amount == 1 {
            return self.press(position, index, 1);
        }
        if self.has_lines() {
            return self.press(position, index, amount.rem_euclid(self.modulus.into()) as u32);
        }
        for hit in self.hits(index) {
            let times = amount.rem_euclid(self.sizes.of(hit.cell()).into()) as u32;
            self.sizes.advance(position, hit.cell(), hit.step() * times);
        }
    }

    /// For each cell that a move changes, the presses after which that cell comes round again.
    pub fn periods(&self, index: usize) -> impl Iterator<Item = u32> {
        // Every move with lines advances some cell by one.
        let on_lines = self.lines.of_move(index).first().map(|_| self.modulus);
        let listed = self.hits(index).iter().map(|hit| {
            let size = self.sizes.of(hit.cell());
            size / size.gcd(&hit.step())
        });
        listed.chain(on_lines)
    }

    /// The fewest presses of a move that change nothing. `u32::MAX` stands for that many or more.
    pub fn order(&self, index: usize) -> u32 {
        let common = |order: u32, period: u32| order.checked_mul(period / order.gcd(&period));
        self.periods(index).try_fold(1, common).unwrap_or(u32::MAX)
    }

    /// The position that `presses` turn into `end`.
    pub fn before(&self, end: &Vector, presses: &Vector) -> Vector {
        if self.has_lines() {
            return end.minus(&self.effect_of(presses));
        }
        let mut start = end.clone();
        for index in presses.support() {
            if self.sizes.is_uniform() {
                self.press(&mut start, index, self.modulus - presses.get(index));
            } else {
                self.turn(&mut start, index, -i64::from(presses.get(index)));
            }
        }
        start
    }
}
