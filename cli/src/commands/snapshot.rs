//! `snapshot`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use flipwise_engine::{Budget, Method, Rule, Solver};
use flipwise_report::catalogue;
use flipwise_report::snapshot::Snapshot;
use flipwise_report::source::Source;
use flipwise_report::words::counted;
use similar::{Algorithm, ChangeTag};

use crate::arguments::{self, Overrides};
use crate::effort::with_progress;
use crate::failure::{self, Failure, Result, Status, note};
use crate::output::{AtomicFile, Output};
use crate::render::text::Text;
use crate::rules;

/// A change of the rule may change every line, and there may be thousands.
const MOST_LINES_SHOWN: usize = 80;

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Same,
    Different,
    Missing,
    Orphaned,
    Written,
    Failed,
}

pub fn run(options: &arguments::Snapshot, budget: &Budget) -> Result<Status> {
    let (mut output, mut outcomes) = (Output::open(None, [])?, Vec::new());
    for (file, source) in rules::load_all(&options.rules, &Overrides::default()) {
        let outcome = source.and_then(|source| compare(&file, &source, options.accept, budget, &mut output));
        // A reader that has gone must not turn a difference into a success, so its failure to read is not passed on.
        let _ = output.flush();
        outcomes.push(outcome.unwrap_or_else(|failure| {
            failure::report(&failure);
            Outcome::Failed
        }));
    }
    for orphan in options.rules.iter().flat_map(|folder| orphans(folder)) {
        note(format!("{}: its rule is gone. If that is as it should be, delete it too.", orphan.display()));
        outcomes.push(Outcome::Orphaned);
    }
    let words = [
        (Outcome::Same, "the same"),
        (Outcome::Different, "different"),
        (Outcome::Missing, "with no snapshot"),
        (Outcome::Orphaned, "gone"),
        (Outcome::Written, "written"),
        (Outcome::Failed, "failed"),
    ];
    let counts = words.map(|(outcome, word)| (outcomes.iter().filter(|&&own| own == outcome).count(), word));
    let counts =
        Vec::from_iter(counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")));
    let differs = outcomes.contains(&Outcome::Different) || outcomes.contains(&Outcome::Missing);
    let advice = if differs { " If that is as it should be, --accept writes the snapshots." } else { "" };
    note(format!("{}: {}.{advice}", counted(outcomes.len(), "rule"), counts.join(", ")));
    Ok(match (outcomes.contains(&Outcome::Failed), differs || outcomes.contains(&Outcome::Orphaned)) {
        (true, _) => Status::Failed,
        (false, true) => Status::Unsolvable,
        (false, false) => Status::Done,
    })
}

/// Where the snapshot of a rule is. That of a built-in is in the current folder.
fn path_beside(file: &str) -> Result<PathBuf> {
    match catalogue::find(file) {
        _ if Path::new(file).is_file() => Ok(Path::new(file).with_added_extension("snap")),
        Some(variant) => Ok(Path::new(variant.name).with_extension("snap")),
        None => Err(Failure::new(format!("`{file:.60}` is no file for a snapshot to lie beside"))
            .with_help("`flipwise new NAME` writes a rule file")),
    }
}

/// The snapshots in a folder whose rule files are not there.
fn orphans(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_orphan =
        |path: &PathBuf| path.to_string_lossy().ends_with(".toml.snap") && !path.with_extension("").exists();
    let mut orphans = Vec::from_iter(paths.filter(is_orphan));
    orphans.sort();
    orphans
}

fn read(path: &Path) -> Result<Snapshot> {
    let text = Rule::read_text(rules::open(path)?).map_err(Failure::new);
    text.and_then(|text| Snapshot::read(&text)).map_err(|failure| failure.about(path.display()))
}

fn compare(file: &str, source: &Source, accepts: bool, budget: &Budget, output: &mut Output) -> Result<Outcome> {
    let path = path_beside(file)?;
    let (puzzle, saved) = (source.puzzle()?, path.exists().then(|| read(&path)).transpose()?);
    let mut text = Text::new(output, false);
    if saved.is_none() && !accepts {
        text.line(&format!("{file}: there is no snapshot {}", path.display()))?;
        return Ok(Outcome::Missing);
    }
    let (solver, nothing) = (Solver::with(&puzzle, budget.clone(), Method::Auto), Snapshot::default());
    let to_follow = saved.as_ref().filter(|_| !accepts).unwrap_or(&nothing);
    let taken = with_progress(&budget.monitor, |_| Snapshot::take(&solver, to_follow))?;
    let doubt = match taken.unknown().count() {
        0 => String::new(),
        facts => format!(", with {} unknown within the limits", counted(facts, "fact")),
    };
    if saved.as_ref() == Some(&taken) {
        text.line(&format!("{file}: the same{doubt}"))?;
        return Ok(Outcome::Same);
    }
    if let Some(fact) = saved.as_ref().and_then(|saved| taken.falls_short_of(saved)) {
        let failure = Failure::new(format!("its snapshot has `{fact}`, which cannot be worked out within the limits"));
        return Err(failure
            .with_help("raise --time-limit or --memory, or delete the snapshot to start again")
            .about(file));
    }
    if accepts {
        AtomicFile::replace(&path, taken.to_file().as_bytes())
            .map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))?;
        text.line(&format!("{file}: wrote {}{doubt}", path.display()))?;
    } else {
        text.line(&format!("{file}: differs from {} (- there, + now)", path.display()))?;
    }
    for line in saved.iter().flat_map(|saved| difference(saved, &taken)) {
        text.line(&line)?;
    }
    Ok(if accepts { Outcome::Written } else { Outcome::Different })
}

fn difference(saved: &Snapshot, taken: &Snapshot) -> Vec<String> {
    let (saved, taken) = (saved.lines(), taken.lines());
    let changes = similar::capture_diff_slices(Algorithm::Myers, &saved, &taken);
    let changes = changes.iter().flat_map(|change| change.iter_changes(&saved, &taken));
    let changed = changes.filter(|change| change.tag() != ChangeTag::Equal);
    let mut lines = Vec::from_iter(changed.map(|change| format!("  {} {}", change.tag(), change.value())));
    if lines.len() > MOST_LINES_SHOWN {
        let more = lines.drain(MOST_LINES_SHOWN..).count();
        lines.push(format!("  and {}", counted(more, "more line")));
    }
    lines
}
