//! The player's best results, as they are saved. `docs/packs.md` describes the format.

use std::collections::BTreeMap;

use flipwise_engine::Puzzle;
use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::key;

const VERSION: u64 = 1;

/// By the key of the puzzle, and then by that of the start.
type Results = BTreeMap<String, BTreeMap<String, Best>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u64,
    campaigns: Results,
    packs: Results,
}

/// The least costs at which one level has been won, and its par once that is proven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Best {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unaided: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub helped: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Unsolved,
    Helped,
    Solved,
    AtPar,
}

/// How many levels have been won, and how many of those at par.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tally {
    pub won: usize,
    pub at_par: usize,
}

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    Damaged,
    /// A later release wrote it, so it must be left as it is.
    Newer,
}

impl Best {
    pub fn standing(self) -> Standing {
        match self {
            Self { unaided: Some(cost), par, .. } if Some(cost) == par => Standing::AtPar,
            Self { unaided: Some(_), .. } => Standing::Solved,
            Self { helped: Some(_), .. } => Standing::Helped,
            _ => Standing::Unsolved,
        }
    }

    fn improve(&mut self, other: Self) {
        for (own, theirs) in
            [(&mut self.unaided, other.unaided), (&mut self.helped, other.helped), (&mut self.par, other.par)]
        {
            *own = own.iter().copied().chain(theirs).min();
        }
    }
}

impl FromIterator<Best> for Tally {
    fn from_iter<I: IntoIterator<Item = Best>>(results: I) -> Self {
        let mut tally = Self::default();
        for standing in results.into_iter().map(Best::standing) {
            tally.won += usize::from(standing != Standing::Unsolved);
            tally.at_par += usize::from(standing == Standing::AtPar);
        }
        tally
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, campaigns: Results::new(), packs: Results::new() }
    }
}

impl Progress {
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let document: serde_json::Value = serde_json::from_slice(bytes).map_err(|_| Unreadable::Damaged)?;
        match document["version"].as_u64() {
            Some(VERSION) => serde_json::from_value(document).map_err(|_| Unreadable::Damaged),
            Some(version) if version > VERSION => Err(Unreadable::Newer),
            _ => Err(Unreadable::Damaged),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it holds only text and numbers") + "\n"
    }

    /// Keeps the better of each result, so that two games that are open at once lose nothing of each other's.
    pub fn merge(&mut self, other: &Self) {
        for (own, theirs) in [(&mut self.campaigns, &other.campaigns), (&mut self.packs, &other.packs)] {
            for (puzzle, levels) in theirs {
                let own_levels = own.entry(puzzle.clone()).or_default();
                levels.iter().for_each(|(start, &best)| own_levels.entry(start.clone()).or_default().improve(best));
            }
        }
    }

    pub fn best(&self, campaign: &Campaign, level: usize) -> Best {
        let results = if campaign.is_pack { &self.packs } else { &self.campaigns };
        let level = &campaign.levels[level];
        let levels = results.get(&campaign.puzzles[level.puzzle].key);
        levels.and_then(|levels| levels.get(&key::of_position(&level.start))).copied().unwrap_or_default()
    }

    /// Returns whether anything is better than it was.
    pub(crate) fn record(&mut self, campaign: &Campaign, level: usize, result: Best) -> bool {
        let results = if campaign.is_pack { &mut self.packs } else { &mut self.campaigns };
        let level = &campaign.levels[level];
        let levels = results.entry(campaign.puzzles[level.puzzle].key.clone()).or_default();
        let best = levels.entry(key::of_position(&level.start)).or_default();
        let before = *best;
        best.improve(result);
        *best != before
    }

    /// How far the player is in a rule's own campaign.
    pub fn tally(&self, puzzle: &Puzzle) -> Tally {
        self.campaigns.get(&key::of_puzzle(puzzle)).into_iter().flat_map(BTreeMap::values).copied().collect()
    }
}
