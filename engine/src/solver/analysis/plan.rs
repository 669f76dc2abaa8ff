//! The plan of a count, as it is saved. `docs/long-counts.md` describes the format.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::piece::fingerprint;
use super::store::{PieceStore, SHORT_FINGERPRINT, Sealed, load, refused};
use crate::algebra::Group;
use crate::budget::SolveError;
use crate::retrograde::{PlanKeeper, Start};
use crate::vector::Vector;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    version: u32,
    fingerprint: String,
    /// The amounts of each start as the digits of one number, and its weight.
    starts: Vec<[String; 2]>,
    checksum: String,
}

impl Sealed for Plan {
    fn checksum(&mut self) -> &mut String {
        &mut self.checksum
    }
}

/// The plans of one group of a rule.
pub(super) struct SavedPlans<'a> {
    pub store: &'a dyn PieceStore,
    pub rule: &'a Sha256,
    pub group: &'a Group,
}

impl SavedPlans<'_> {
    fn fingerprint(&self, steps: &[Vec<usize>]) -> String {
        let digest = self.rule.clone().chain_update(format!("plan {VERSION} {:?} {steps:?}\n", self.group.moves));
        fingerprint(digest, self.group)
    }

    /// `None` unless the bytes are this very plan, whole.
    fn read(&self, fingerprint: &str, head_len: usize, bytes: &[u8]) -> Option<Vec<Start>> {
        let mut saved: Plan = serde_json::from_slice(bytes).ok()?;
        let modulus = self.group.modulus;
        let start = |[setting, weight]: &[String; 2]| {
            let amounts = setting.parse::<BigUint>().ok()?.to_radix_le(modulus);
            let presses = Vector::from_fn(modulus, head_len, |at| amounts.get(at).copied().unwrap_or(0).into());
            Some(Start { presses, weight: weight.parse().ok()? })
        };
        if (saved.version, &*saved.fingerprint) != (VERSION, fingerprint)
            || !saved.is_whole()
            || saved.starts.is_empty()
        {
            return None;
        }
        saved.starts.iter().map(start).collect()
    }
}

fn name(fingerprint: &str) -> String {
    format!("{}.plan", &fingerprint[..SHORT_FINGERPRINT])
}

impl PlanKeeper for SavedPlans<'_> {
    fn load(&self, steps: &[Vec<usize>]) -> Result<Option<Vec<Start>>, SolveError> {
        let fingerprint = self.fingerprint(steps);
        load(self.store, &name(&fingerprint), |bytes| self.read(&fingerprint, steps.concat().len(), bytes))
    }

    fn save(&self, steps: &[Vec<usize>], starts: &[Start]) -> Result<(), SolveError> {
        let written = |Start { presses, weight }: &Start| {
            let setting = BigUint::from_radix_le(&presses.to_bytes(), self.group.modulus);
            [setting.expect("each amount is below the modulus").to_string(), weight.to_string()]
        };
        let (fingerprint, starts) = (self.fingerprint(steps), starts.iter().map(written).collect());
        let name = name(&fingerprint);
        let plan = Plan { version: VERSION, fingerprint, starts, checksum: String::new() };
        self.store.save(&name, &plan.into_bytes()).map_err(refused)
    }
}
