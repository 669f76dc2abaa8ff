//! Finds whether the quiet patterns invert the rows and the columns of some grid. It need not be the board's.

use rustc_hash::FxHashMap;

use crate::algebra::{Elimination, Group};
use crate::budget::Monitor;
use crate::vector::Vector;

/// The lines may be tied by this many parities.
const MOST_TIES: usize = 2;

/// The search for the lines takes time as the square of this.
const MOST_CLASSES: usize = 5000;

/// A move is inverted by its row and by its column. The first row is never inverted, as all the columns do the same.
#[derive(Debug)]
pub(super) struct Grid {
    /// There are no more rows than columns.
    pub rows: usize,
    pub columns: usize,
    /// The row and the column of each move.
    pub places: Vec<(usize, usize)>,
    /// For each line, a bit for each parity that it takes part in. A choice of lines is a quiet pattern if it leaves
    /// them all even.
    pub row_ties: Vec<u8>,
    pub column_ties: Vec<u8>,
}

impl Grid {
    pub fn find(group: &Group) -> Option<Self> {
        let (rank, moves) = (group.patterns.rows.len(), group.moves.len());
        if group.modulus != 2 || moves > 4 * MOST_CLASSES || rank > MOST_CLASSES / 2 {
            return None;
        }
        // The column of a move says which patterns hold it. Moves with the same column share a place.
        let columns = Vector::transpose(2, moves, &Vec::from_iter(group.patterns.vectors()));
        let (mut numbers, mut classes) = (FxHashMap::default(), Vec::new());
        for column in &columns {
            numbers.entry(column).or_insert_with(|| {
                classes.push(column);
                classes.len() - 1
            });
        }
        let is_a_shape = |rows: usize| {
            classes.len().is_multiple_of(rows) && (rank..=rank + MOST_TIES).contains(&(rows + classes.len() / rows - 1))
        };
        if classes.len() > MOST_CLASSES || !(3..=classes.len().isqrt()).any(is_a_shape) {
            return None;
        }

        let [first_column, first_row] = lines_through_the_first(&classes)?;
        let row_changes = Vec::from_iter(first_column.iter().map(|&class| classes[class].plus(classes[0])));
        let column_changes = Vec::from_iter(first_row.iter().map(|&class| classes[class].clone()));
        let mut places = vec![None; classes.len()];
        for (row, row_change) in row_changes.iter().enumerate() {
            for (column, column_change) in column_changes.iter().enumerate() {
                if places[*numbers.get(&row_change.plus(column_change))?].replace((row, column)).is_some() {
                    return None;
                }
            }
        }

        let lines = row_changes[1..].iter().chain(&column_changes).cloned().collect();
        let mut ties = Elimination::run(lines, &Monitor::default()).ok()?.relations;
        ties.retain(|tie| !tie.is_zero());
        let ties_of = |line: usize| ties.iter().enumerate().map(|(bit, tie)| (tie.get(line) as u8) << bit).sum();
        let (rows, places) =
            (row_changes.len(), columns.iter().map(|column| places[numbers[column]]).collect::<Option<_>>()?);
        (ties.len() <= MOST_TIES).then(|| Self {
            rows,
            columns: column_changes.len(),
            places,
            row_ties: [0].into_iter().chain((0..rows - 1).map(ties_of)).collect(),
            column_ties: (0..column_changes.len()).map(|column| ties_of(rows - 1 + column)).collect(),
        })
    }
}

/// The two lines of classes that hold the first, each beginning with it, and the shorter line first.
///
/// The four corners of a rectangle add up to nothing. Two classes in one line are the side of many rectangles, and two
/// others are the diagonal of just one. This works on hashes that add as the columns do, so its result must be checked.
fn lines_through_the_first(classes: &[&Vector]) -> Option<[Vec<usize>; 2]> {
    const CORNERS: usize = 4;
    let mut random = crate::random::Random::new(0);
    let of_patterns = Vec::from_iter((0..classes[0].len()).map(|_| random.below_u64(u64::MAX)));
    let hash = |column: &&Vector| column.support().fold(0, |hash, pattern| hash ^ of_patterns[pattern]);
    let hashes = Vec::from_iter(classes.iter().map(hash));
    let known = rustc_hash::FxHashSet::from_iter(hashes.iter().copied());
    let is_a_corner = |a: usize, b: usize| known.contains(&(hashes[0] ^ hashes[a] ^ hashes[b]));

    let is_in_line =
        |&class: &usize| (0..classes.len()).filter(|&other| is_a_corner(class, other)).nth(CORNERS).is_some();
    let in_line = Vec::from_iter((1..classes.len()).filter(is_in_line));
    let first = *in_line.first()?;
    let (across, along): (Vec<usize>, Vec<usize>) =
        in_line.iter().partition(|&&class| class != first && is_a_corner(first, class));
    let mut lines = [along, across].map(|line| [vec![0], line].concat());
    lines.sort_by_key(Vec::len);
    Some(lines)
}
