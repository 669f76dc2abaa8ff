//! Whole lines that moves advance, without listing their cells for each move.

use super::jagged::Jagged;

/// A move advances each cell of each of its lines by one, besides its listed hits.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lines {
    cells: Jagged<u32>,
    /// This ends at the last move that has a line.
    of_moves: Jagged<u32>,
    /// How many cells the moves advance through their lines.
    hits: usize,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.cells.rows()
    }

    /// Adds a line, and returns its number.
    pub fn add(&mut self, cells: impl IntoIterator<Item = u32>) -> u32 {
        self.cells.push_sorted(cells);
        self.len() as u32 - 1
    }

    /// Gives a move its lines. Moves are given theirs in ascending order.
    pub fn give(&mut self, index: usize, lines: &[u32]) {
        (self.of_moves.rows()..index).for_each(|_| self.of_moves.push_sorted([]));
        self.of_moves.push_sorted(lines.iter().copied());
        self.hits = self.hits.saturating_add(lines.iter().map(|&line| self.cells(line as usize).len()).sum());
    }

    #[inline]
    pub fn cells(&self, line: usize) -> &[u32] {
        self.cells.row(line)
    }

    #[inline]
    pub fn of_move(&self, index: usize) -> &[u32] {
        if index < self.of_moves.rows() { self.of_moves.row(index) } else { &[] }
    }

    pub fn hits(&self) -> usize {
        self.hits
    }

    /// For each of so many cells, the lines that it is on.
    pub fn through_cells(&self, cells: usize) -> Jagged<u32> {
        let mut pairs: Vec<(u32, u32)> = Vec::with_capacity(self.cells.total());
        (0..self.len()).for_each(|line| pairs.extend(self.cells(line).iter().map(|&cell| (cell, line as u32))));
        pairs.sort_unstable();
        let (mut through, mut pairs) = (Jagged::default(), pairs.into_iter().peekable());
        for cell in 0..cells as u32 {
            through.push_sorted(std::iter::from_fn(|| pairs.next_if(|pair| pair.0 == cell)).map(|(_, line)| line));
        }
        through
    }

    /// The same lines, for just these moves.
    pub fn select(&self, moves: &[usize]) -> Self {
        let mut selected = Self { cells: self.cells.clone(), ..Self::default() };
        if self.len() > 0 {
            moves.iter().enumerate().for_each(|(at, &index)| selected.give(at, self.of_move(index)));
        }
        selected
    }
}
