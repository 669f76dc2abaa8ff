//! A table saved to a file. `docs/database.md` describes the format.

mod cases;
mod header;

use std::io::{self, Read, Write};
use std::sync::Arc;

use thiserror::Error;

use crate::budget::{Budget, SolveError};
use crate::count::Count;
use crate::retrograde::{Distances, Table, TablePlan};
use header::Header;

const MAGIC: &[u8; 8] = b"FLIPWISE";
/// A rule is written in the earliest format that holds it, so that as many releases as possible can read it.
const BASIC_FORMAT: u32 = 1;
const FORMAT_WITH_DIALS: u32 = 2;
const LATEST_FORMAT: u32 = 3;
const PREAMBLE_BYTES: u64 = 28;

/// The distance of every solvable position of one puzzle, with the meaning of its rule.
///
/// ```
/// use flipwise_engine::{Budget, Database, Pattern, Rule, Solver, Toggle};
///
/// let puzzle = Rule::grid(3, 3).toggle(Toggle::new().pattern(Pattern::Plus)).compile()?;
/// let mut file = Vec::new();
/// Solver::new(&puzzle).database()?.write(&mut file)?;
///
/// let database = Database::read(&file[..], &Budget::default())?;
/// database.verify(&Budget::default())?;
/// let solver = Solver::new(&puzzle).with_database(database)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Database {
    pub(crate) name: String,
    pub(crate) table: Arc<Table>,
}

/// Why a database is refused.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum DatabaseError {
    /// It could not be read.
    #[error(transparent)]
    Io(io::Error),
    /// It does not start with the magic number.
    #[error("this is not a flipwise database")]
    NotADatabase,
    /// It is in this later version of the format.
    #[error("the database is in format {0}, which is newer than this release reads; upgrade flipwise")]
    Newer(u32),
    /// It ends too soon.
    #[error("the database is cut short")]
    Cut,
    /// It has been changed, in this way.
    #[error("the database is damaged: {0}")]
    Damaged(&'static str),
    /// It was built for another rule.
    #[error("the database was built for another rule ({name}): the {difference} differ")]
    #[non_exhaustive]
    WrongRule {
        /// The name of that rule.
        name: String,
        /// What differs, such as "moves".
        difference: &'static str,
    },
    /// It is beyond the budget.
    #[error(transparent)]
    Budget(#[from] SolveError),
}

impl From<io::Error> for DatabaseError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Cut } else { Self::Io(error) }
    }
}

impl Database {
    /// The name of the rule that it was built for.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many solvable positions it holds at each distance.
    pub fn distribution(&self) -> Vec<Count> {
        self.table.tally().counts.into_iter().map(Count).collect()
    }

    /// Writes the file.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write(&self, mut output: impl Write) -> io::Result<()> {
        let header = serde_json::to_vec(&Header::new(&self.name, &self.table))?;
        let wide_bytes: Vec<u8>;
        let distances = match &self.table.distances {
            Distances::Narrow(distances) => distances,
            Distances::Wide(distances) => {
                wide_bytes = distances.iter().flat_map(|distance| distance.to_le_bytes()).collect();
                &wide_bytes
            }
        };
        let lengths = [header.len(), distances.len()].map(|len| (len as u64).to_le_bytes());
        let format = match &self.table.space.wiring {
            wiring if wiring.is_basic() => BASIC_FORMAT,
            wiring if wiring.has_plain_conditions() => FORMAT_WITH_DIALS,
            _ => LATEST_FORMAT,
        };
        let preamble = [&MAGIC[..], &format.to_le_bytes(), &lengths[0], &lengths[1]].concat();
        for part in [&preamble, &header, distances] {
            output.write_all(part)?;
            output.write_all(&crc32fast::hash(part).to_le_bytes())?;
        }
        output.flush()
    }

    /// Reads a file, and checks its bytes and its index.
    ///
    /// # Errors
    /// If it is no database, is cut, damaged or newer, or does not fit the budget's memory.
    pub fn read(mut input: impl Read, budget: &Budget) -> Result<Self, DatabaseError> {
        let [header_len, distances_len] = read_preamble(&mut input)?;
        let header = read_part(&mut input, header_len, budget)?;
        let distances = read_part(&mut input, distances_len, budget)?;
        if input.read(&mut [0])? != 0 {
            return Err(DatabaseError::Damaged("it goes on after its end"));
        }
        let mismatch = || DatabaseError::Damaged("its header does not describe its table");
        let header: Header = serde_json::from_slice(&header).map_err(|_| mismatch())?;
        let table = header.restore(distances).ok_or_else(mismatch)?;
        Ok(Self { name: header.name, table: Arc::new(table) })
    }

    /// Works out every distance again, by depth or by cost, from the rule that the file holds.
    ///
    /// # Errors
    /// If a distance is wrong, or the work is beyond the budget.
    pub fn verify(&self, budget: &Budget) -> Result<(), DatabaseError> {
        let expected = TablePlan::plain(self.table.space.clone(), budget)?.build(budget)?.distances;
        let agree = (0..self.table.len()).all(|entry| expected.get(entry) == self.table.distances.get(entry));
        if agree { Ok(()) } else { Err(DatabaseError::Damaged("its checksums hold, but a distance is wrong")) }
    }
}

/// Checks the magic number and the version, and returns the lengths of the header and of the distances.
fn read_preamble(input: &mut impl Read) -> Result<[u64; 2], DatabaseError> {
    let mut preamble = Vec::new();
    input.take(PREAMBLE_BYTES).read_to_end(&mut preamble)?;
    // A file that ends within the magic number is a database that was cut short.
    let starts_right = preamble.iter().zip(MAGIC).all(|(found, expected)| found == expected);
    if preamble.is_empty() || !starts_right {
        return Err(DatabaseError::NotADatabase);
    }
    let mut fields = preamble.get(MAGIC.len()..).ok_or(DatabaseError::Cut)?;
    match u32::from_le_bytes(read_bytes(&mut fields)?) {
        BASIC_FORMAT..=LATEST_FORMAT => {}
        0 => return Err(DatabaseError::Damaged("its format version is 0")),
        later => return Err(DatabaseError::Newer(later)),
    }
    let lengths = [read_bytes(&mut fields)?, read_bytes(&mut fields)?];
    check_sum(&preamble, input)?;
    Ok(lengths.map(u64::from_le_bytes))
}

fn read_bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn read_part(input: &mut impl Read, len: u64, budget: &Budget) -> Result<Vec<u8>, DatabaseError> {
    if len > budget.memory {
        return Err(budget.out_of_memory(&len.into()).into());
    }
    // The buffer grows with what is really there, whatever the length claims.
    let mut part = Vec::new();
    if (input.take(len).read_to_end(&mut part)? as u64) < len {
        return Err(DatabaseError::Cut);
    }
    check_sum(&part, input)?;
    Ok(part)
}

fn check_sum(part: &[u8], input: &mut impl Read) -> Result<(), DatabaseError> {
    if crc32fast::hash(part) == u32::from_le_bytes(read_bytes(input)?) {
        Ok(())
    } else {
        Err(DatabaseError::Damaged("a checksum does not match"))
    }
}
