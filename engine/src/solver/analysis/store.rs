//! Where the files of a count are kept, and what they have in common.

use std::io;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::budget::SolveError;

/// A name has this many characters of a fingerprint.
pub(super) const SHORT_FINGERPRINT: usize = 16;

/// Where the finished pieces of counts are kept, such as a folder. A name is fit for a file, and no two counts share one.
///
/// A count that is slow to plan keeps its plan there too, as one more piece.
pub trait PieceStore: Sync {
    /// The bytes that were saved under a name, if any were.
    fn load(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Saves a piece, whole or not at all, in place of any with that name.
    fn save(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Is told of a piece that is damaged, or belongs to another count. It is left out, and counted again.
    fn reject(&self, _name: &str) {}
}

pub(super) fn refused(error: io::Error) -> SolveError {
    SolveError::Store(error.to_string())
}

/// What `read` makes of the bytes that were saved under a name. If that is nothing, the store is told.
pub(super) fn load<T>(
    store: &dyn PieceStore,
    name: &str,
    read: impl FnOnce(&[u8]) -> Option<T>,
) -> Result<Option<T>, SolveError> {
    let Some(bytes) = store.load(name).map_err(refused)? else { return Ok(None) };
    let contents = read(&bytes);
    if contents.is_none() {
        store.reject(name);
    }
    Ok(contents)
}

pub(super) fn hex(digest: Sha256) -> String {
    digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A file that holds the SHA-256 of itself as compact JSON, with that field empty.
pub(super) trait Sealed: Serialize + Sized {
    fn checksum(&mut self) -> &mut String;

    fn into_bytes(mut self) -> Vec<u8> {
        *self.checksum() = digest_of(&mut self);
        let mut bytes = serde_json::to_vec(&self).expect("it is plain data");
        bytes.push(b'\n');
        bytes
    }

    fn is_whole(&mut self) -> bool {
        let stated = self.checksum().clone();
        digest_of(self) == stated
    }
}

/// This empties the checksum.
fn digest_of(file: &mut impl Sealed) -> String {
    file.checksum().clear();
    hex(Sha256::new_with_prefix(serde_json::to_vec(file).expect("it is plain data")))
}
