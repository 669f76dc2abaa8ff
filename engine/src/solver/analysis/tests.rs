//! Counts with symmetry, without it, and from shards that were cut short, on random rules with planted symmetries.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{PieceStore, Shard};
use crate::calibration::Thresholds;
use crate::provenance::Algorithm::{Balances, Heads};
use crate::random::Random;
use crate::{Budget, Method, Monitor, Pattern, Puzzle, Rule, SolveError, Solver, Toggle, Turn, Wrap};

/// It fails once it has saved so many pieces.
#[derive(Default)]
struct Store {
    pieces: Mutex<BTreeMap<String, Vec<u8>>>,
    saves_left: AtomicUsize,
    rejected: AtomicUsize,
}

impl PieceStore for Store {
    fn load(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.pieces.lock().unwrap().get(name).cloned())
    }

    fn save(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.saves_left
            .try_update(Relaxed, Relaxed, |left| left.checked_sub(1))
            .map_err(|_| io::Error::other("cut"))?;
        self.pieces.lock().unwrap().insert(name.into(), bytes.into());
        Ok(())
    }

    fn reject(&self, _: &str) {
        self.rejected.fetch_add(1, Relaxed);
    }
}

/// On a torus, every shift is a symmetry. So is a half turn, as each offset comes with its opposite.
fn planted(random: &mut Random) -> Puzzle {
    let (states, rows, columns) =
        [(2, 5, 6), (2, 6, 6), (2, 4, 8), (3, 4, 5), (3, 3, 6), (4, 4, 4), (6, 3, 4)][random.below(7)];
    let mut offset = |_| [random.below(3) as i32, random.below(5) as i32 - 2];
    let offsets: Vec<[i32; 2]> = (0..3).map(&mut offset).flat_map(|[x, y]| [[x, y], [-x, -y]]).collect();
    let rule = Rule::grid(rows, columns).states(states).wrap(Wrap::Torus).toggle(Toggle::new().offsets(offsets));
    let (turn, goal) = ([Turn::Forward, Turn::Both][random.below(2)], ["off", "uniform"][random.below(2)]);
    rule.turn(turn).goals([goal]).compile().unwrap()
}

#[test]
fn symmetry_and_shards_change_no_count() {
    let mut random = Random::new(3);
    let with_threshold = |symmetry_above_nanos| Budget {
        thresholds: Thresholds { symmetry_above_nanos, save_a_plan_above_nanos: -1.0, ..Thresholds::default() },
        ..Budget::default()
    };
    let (mut symmetric, mut cut_short) = (0, 0);
    for _ in 0..150 {
        let puzzle = planted(&mut random);
        let [plain, solver] =
            [f64::INFINITY, -1.0].map(|nanos| Solver::with(&puzzle, with_threshold(nanos), Method::Auto));
        if plain.analysis_work().unwrap().is_none_or(|work| work.nanos > 5e7) {
            continue;
        }
        let expected = plain.analyze().unwrap().distribution;
        let analysis = solver.analyze().unwrap();
        assert_eq!(analysis.distribution, expected);
        symmetric += usize::from([Heads, Balances].iter().any(|&method| analysis.provenance.includes(method)));

        let (store, shards) = (Store::default(), 1 + random.below(4) as u64);
        for number in 1..=shards {
            store.saves_left.store(random.below(12), Relaxed);
            let counted = solver.count_shard(&store, Shard::new(number, shards).unwrap());
            assert!(matches!(counted, Ok(_) | Err(SolveError::Store(_))), "{counted:?}");
            cut_short += usize::from(counted.is_err());
        }
        let damaged = store.pieces.lock().unwrap().values_mut().next().map(|bytes| {
            let at = random.below(bytes.len() - 1);
            bytes[at] ^= 1 << random.below(7);
        });
        store.saves_left.store(usize::MAX, Relaxed);
        let resumed = solver.analyze_with(&store).unwrap();
        assert_eq!((&resumed.distribution, store.rejected.load(Relaxed)), (&expected, damaged.iter().count()));
        // Nothing is left to count, so nothing needs to be saved.
        store.saves_left.store(0, Relaxed);
        assert_eq!(solver.analyze_with(&store), Ok(resumed));
    }
    assert!(symmetric > 10 && cut_short > 20, "{symmetric} {cut_short}");
}

/// Black or White 7×7, whose plan is saved however quickly it is made.
fn solver_that_saves_its_plan() -> Solver {
    let thresholds = Thresholds { save_a_plan_above_nanos: -1.0, ..Thresholds::default() };
    let rule = Rule::grid(7, 7).toggle(Toggle::new().pattern(Pattern::RowAndColumn)).goals(["uniform"]);
    Solver::with(&rule.compile().unwrap(), Budget { thresholds, ..Budget::default() }, Method::Auto)
}

#[test]
fn a_plan_of_format_1_is_taken_up_and_a_damaged_one_is_made_again() {
    const NAME: &str = "533de30cbd759882.plan";
    let plan = include_str!("../../../../tests/fixtures/plan_1/533de30cbd759882.plan");
    let solver = solver_that_saves_its_plan();
    let expected = solver.analyze().unwrap().distribution;
    for (saved, rejected) in [(plan.to_owned(), 0), (plan.replacen("\"1\"", "\"2\"", 1), 1), (plan[..99].to_owned(), 1)]
    {
        let store = Store { saves_left: usize::MAX.into(), ..Store::default() };
        store.pieces.lock().unwrap().insert(NAME.into(), saved.into());
        assert_eq!(solver.analyze_with(&store).unwrap().distribution, expected);

        let files = store.pieces.into_inner().unwrap();
        let saves = usize::MAX - store.saves_left.into_inner();
        assert_eq!((store.rejected.into_inner(), saves), (rejected, files.len() - 1 + rejected));
        assert_eq!(files[NAME], plan.as_bytes());
    }
}

#[test]
fn progress_covers_the_planning_of_a_symmetric_count() {
    static EXPECTED: Mutex<Vec<f64>> = Mutex::new(Vec::new());
    let monitor = Monitor::reporting(|monitor| EXPECTED.lock().unwrap().push(monitor.expected().as_nanos() as f64));
    let rule = Rule::grid(7, 7).toggle(Toggle::new().pattern(Pattern::RowAndColumn)).goals(["uniform"]);
    let solver = Solver::with(&rule.compile().unwrap(), Budget { monitor, ..Budget::default() }, Method::Auto);
    let whole = solver.analysis_work().unwrap().unwrap().nanos;
    assert!(solver.analyze().unwrap().provenance.includes(Heads));
    // Later reports differ, as the sweep is estimated again once its orbits are known.
    let first = EXPECTED.lock().unwrap()[0];
    assert!((first / whole - 1.0).abs() < 0.01, "{first} of {whole}");
}
