//! Solving by lookup, where positions and presses are both words.

use super::echelon::Span;
use crate::vector::Vector;
use crate::wiring::Matrix;

/// With two states, dividing a position by the moves is linear. So the result for a whole position is the XOR of the
/// results for each of its bytes, and those are kept in tables.
#[derive(Debug)]
pub(crate) struct ByByte(Vec<[Division; 256]>);

#[derive(Clone, Copy, Debug, Default)]
struct Division {
    presses: u64,
    /// The cells that the presses leave lit.
    remainder: u64,
}

impl Division {
    fn plus(self, other: Self) -> Self {
        Self { presses: self.presses ^ other.presses, remainder: self.remainder ^ other.remainder }
    }
}

impl ByByte {
    /// `None` unless positions and presses are words. `span` is what the moves of `matrix` span.
    pub fn new(matrix: &Matrix, span: &Span) -> Option<Self> {
        let mut tables = vec![[Division::default(); 256]; matrix.cells.div_ceil(8)];
        for cell in 0..matrix.cells {
            let only_this_cell = Vector::unit(matrix.modulus, matrix.cells, cell);
            let (presses, remainder) = span.divide(only_this_cell, matrix.moves());
            let own = Division { presses: presses.word()?, remainder: remainder.word()? };

            // The bytes whose highest bit is this cell's follow from those below that bit.
            let table = &mut tables[cell / 8];
            let bit = 1 << (cell % 8);
            for lower in 0..bit {
                table[bit + lower] = table[lower].plus(own);
            }
        }
        Some(Self(tables))
    }

    /// Some presses that flip exactly the cells of `change`.
    #[inline]
    pub fn presses(&self, change: u64) -> Option<u64> {
        let mut division = Division::default();
        for (table, byte) in self.0.iter().zip(change.to_le_bytes()) {
            division = division.plus(table[usize::from(byte)]);
        }
        (division.remainder == 0).then_some(division.presses)
    }
}
