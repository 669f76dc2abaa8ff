//! The coordinate form of Matrix Market, which lists only the entries that are not 0.

use std::io::{self, Write};

use flipwise_report::exporting::Matrix;
use flipwise_report::printable::printable;

pub fn write(output: &mut impl Write, matrix: &Matrix) -> io::Result<()> {
    writeln!(output, "%%MatrixMarket matrix coordinate integer general")?;
    writeln!(output, "% {}: {}, modulo {}", printable(matrix.name), matrix.kind, matrix.modulus)?;
    let entries: usize = matrix.rows.iter().map(Vec::len).sum();
    writeln!(output, "{} {} {entries}", matrix.rows.len(), matrix.columns.len())?;
    for (row, entries) in (1..).zip(&matrix.rows) {
        entries.iter().try_for_each(|(column, value)| writeln!(output, "{row} {} {value}", column + 1))?;
    }
    Ok(())
}
