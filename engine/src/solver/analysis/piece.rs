//! One finished piece of a count, as it is saved. `docs/long-counts.md` describes the format.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::store::{SHORT_FINGERPRINT, Sealed, hex};
use crate::algebra::Group;
use crate::retrograde::{Tally, Tasks};
use crate::vector::Vector;
use crate::wiring::{Motion, System};

const VERSION: u32 = 1;

/// A digest of all that gives a rule its counts. Its names and its looks are left out.
pub(super) fn digest_of_rule(system: &System) -> Sha256 {
    let mut digest = Sha256::new_with_prefix(format!("flipwise piece {VERSION} {} {}\n", system.modulus, system.cells));
    for index in 0..system.moves() {
        let dial = system.costs.dial(index);
        let motion = match dial.motion {
            Motion::Forward => "forward",
            Motion::Both { .. } => "both",
            Motion::Any { .. } => "any",
        };
        let hits: Vec<[usize; 2]> = system.hits(index).iter().map(|hit| [hit.cell(), hit.step() as usize]).collect();
        digest.update(format!("{} {motion} {hits:?} {:?}\n", dial.price, system.lines.of_move(index)));
    }
    system.goals.iter().for_each(|goal| digest.update(goal.to_bytes()));
    digest
}

/// Ends a digest with the quiet patterns and the goals of a group.
pub(super) fn fingerprint(mut digest: Sha256, group: &Group) -> String {
    group.patterns.vectors().for_each(|pattern| digest.update(pattern.to_bytes()));
    digest.update("goals");
    group.goal_offsets.iter().for_each(|offset| digest.update(offset.to_bytes()));
    hex(digest)
}

/// The pieces of one plan for one group of a rule.
pub(super) struct Series<'a> {
    pub group: &'a Group,
    fingerprint: String,
    pub len: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    version: u32,
    fingerprint: String,
    piece: u64,
    pieces: u64,
    counts: Vec<String>,
    hardest: Vec<Vec<u8>>,
    checksum: String,
}

impl Sealed for Piece {
    fn checksum(&mut self) -> &mut String {
        &mut self.checksum
    }
}

impl<'a> Series<'a> {
    pub fn new(mut digest: Sha256, group: &'a Group, tasks: &dyn Tasks, len: u64) -> Self {
        digest.update(format!("{:?} {} {len} {}\n", group.moves, tasks.len(), tasks.signature()));
        Self { group, fingerprint: fingerprint(digest, group), len }
    }

    /// Pieces are numbered from 0 here, and from 1 where they are saved.
    pub fn name(&self, piece: u64) -> String {
        format!("{}-{:04}.json", &self.fingerprint[..SHORT_FINGERPRINT], piece + 1)
    }

    pub fn write(&self, piece: u64, tally: &Tally) -> Vec<u8> {
        let saved = Piece {
            version: VERSION,
            fingerprint: self.fingerprint.clone(),
            piece: piece + 1,
            pieces: self.len,
            counts: tally.counts.iter().map(ToString::to_string).collect(),
            hardest: tally.hardest.iter().map(Vector::to_bytes).collect(),
            checksum: String::new(),
        };
        saved.into_bytes()
    }

    /// `None` unless the bytes are this very piece, whole.
    pub fn read(&self, piece: u64, bytes: &[u8]) -> Option<Tally> {
        let mut saved: Piece = serde_json::from_slice(bytes).ok()?;
        let is_ours = (saved.version, &saved.fingerprint, saved.piece, saved.pieces)
            == (VERSION, &self.fingerprint, piece + 1, self.len);
        let (modulus, moves) = (self.group.modulus, self.group.moves.len());
        let presses = |amounts: &Vec<u8>| {
            let fits = amounts.len() == moves && amounts.iter().all(|&amount| u32::from(amount) < modulus);
            fits.then(|| Vector::from_fn(modulus, moves, |at| amounts[at].into()))
        };
        if !is_ours || !saved.is_whole() || saved.counts.is_empty() != saved.hardest.is_empty() {
            return None;
        }
        Some(Tally {
            counts: saved.counts.iter().map(|count| count.parse().ok()).collect::<Option<_>>()?,
            hardest: saved.hardest.iter().map(presses).collect::<Option<_>>()?,
        })
    }
}
