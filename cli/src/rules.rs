//! From a `RULE` argument to a puzzle.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flipwise_engine::{Budget, Database, Method, Pattern, Puzzle, Solver};
use flipwise_report::catalogue;
use flipwise_report::learning::Learned;
use flipwise_report::pack::Shelf;
use flipwise_report::request::RuleRequest;
use flipwise_report::source::{self, Source};

use crate::arguments::Overrides;
use crate::failure::{Failure, Result, note};

/// The rule that `argument` stands for. A file of that name comes before anything else.
pub fn load(argument: &Path, overrides: &Overrides) -> Result<Source> {
    let source = find(argument, &overrides.request())?;
    if source.toml().and_then(Learned::in_file).is_some_and(|learned| !learned.is_settled) {
        note(format!(
            "warning: {} is only a guess from a few presses, so what is proven of it may not hold in your game",
            source.origin
        ));
    }
    Ok(source)
}

/// The rules of the pack at `path`. A rule file that it names is looked for beside it first.
pub fn shelf(common: Option<&Path>, overrides: &Overrides, path: Option<&Path>) -> Result<Arc<Shelf>> {
    let folder = path.and_then(Path::parent).map(Path::to_owned).unwrap_or_default();
    let common = common.map(|rule| load(rule, overrides)).transpose()?;
    Shelf::new(common, overrides.request(), move |name, overrides| {
        let file = [folder.join(name), name.into()].into_iter().find(|path| path.is_file());
        // A pack may come from anyone, and reading a pipe or a device that it names might never end.
        match file {
            Some(file) => find(&file, overrides),
            None => Source::named(name, overrides).unwrap_or_else(|| Err(not_found(Path::new(name)))),
        }
    })
}

fn find(argument: &Path, overrides: &RuleRequest) -> Result<Source> {
    let source = find_quietly(argument, overrides)?;
    source.graph_in_words().into_iter().for_each(|words| note(format!("note: {words}")));
    Ok(source)
}

/// The rule that a `RULE` argument stands for. It prints nothing.
pub fn find_quietly(argument: &Path, overrides: &RuleRequest) -> Result<Source> {
    let origin = argument.to_string_lossy().into_owned();
    if !argument.is_file()
        && let Some(source) = Source::named(&origin, overrides)
    {
        return source;
    }
    if argument.exists() {
        let stem = argument.file_stem().unwrap_or_default().to_string_lossy();
        return Source::read(origin, &stem, open(argument)?, overrides);
    }
    if origin.contains("://") {
        let failure = Failure::new("this link holds no game, and links are never fetched");
        return Err(failure.with_help("in Flip, copy the link to this puzzle by game ID"));
    }
    Err(not_found(argument))
}

/// The rule as each of so many levels should state it.
pub fn for_a_pack(source: &Source, puzzle: &Puzzle, levels: usize) -> RuleRequest {
    // A pack must stay well within the size of a document that can be read back.
    const MOST_BYTES: usize = 64 << 20;
    let whole = source.self_contained(puzzle.name());
    if whole.toml.as_ref().is_none_or(|toml| toml.len().saturating_mul(levels) <= MOST_BYTES) {
        return whole;
    }
    note(format!("note: {} is too long to repeat in every level, so keep it with the pack", source.origin));
    source.request().clone()
}

fn not_found(argument: &Path) -> Failure {
    let with_extension = argument.with_added_extension("toml");
    let help = match catalogue::nearest(&argument.file_stem().unwrap_or_default().to_string_lossy()) {
        _ if with_extension.is_file() => format!("did you mean `{}`?", with_extension.display()),
        Some(name) => format!("did you mean the built-in `{name}`?"),
        None => "`flipwise list` shows the built-in variants and the patterns".into(),
    };
    Failure::new(format!("there is no rule file or built-in variant `{}`", argument.display())).with_help(help)
}

pub fn open(path: &Path) -> Result<File> {
    let opened = if path.is_dir() {
        Err("it is a folder, not a file".into())
    } else {
        File::open(path).map_err(|error| error.to_string())
    };
    opened.map_err(|reason| Failure::new(format!("cannot read {}: {reason}", path.display())))
}

/// Each argument with what it loads as. A folder stands for its rule files, in the order of their names.
pub fn load_all(arguments: &[PathBuf], overrides: &Overrides) -> Vec<(String, Result<Source>)> {
    if arguments.is_empty() {
        let built_in = |variant| Source::built_in(variant, &overrides.request());
        return catalogue::VARIANTS.iter().map(|variant| (variant.name.into(), built_in(variant))).collect();
    }
    let mut sources = Vec::new();
    for argument in arguments {
        let name = argument.to_string_lossy();
        let is_built_in = catalogue::find(&name).is_some() || Pattern::named(&name).is_some();
        match argument.is_dir().then(|| rule_files(argument)) {
            Some(Ok(paths)) => {
                sources.extend(paths.iter().map(|path| (path.display().to_string(), load(path, overrides))));
            }
            Some(Err(failure)) if !is_built_in => sources.push((argument.display().to_string(), Err(failure))),
            _ => sources.push((argument.display().to_string(), load(argument, overrides))),
        }
    }
    sources
}

fn rule_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Failure::new(error).about(folder.display()))?;
    // Hidden files are editors' and operating systems' own.
    paths.retain(|path| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
    paths.sort_by_key(|path| path.with_extension(""));
    let is_rule_file = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let (paths, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_rule_file(path) && !path.is_dir());
    let skipped = others.iter().filter(|path| path.is_dir() || source::is_a_graph(&path.to_string_lossy()));
    for path in skipped {
        let kind = if path.is_dir() { "folder" } else { "graph" };
        note(format!("note: skipped the {kind} {}; name it to include it", path.display()));
    }
    if paths.is_empty() {
        return Err(Failure::new(format!("the folder {} has no .toml files", folder.display())));
    }
    Ok(paths)
}

pub fn read_database(path: &Path, budget: &Budget) -> Result<Database> {
    Database::read(BufReader::new(open(path)?), budget).map_err(|error| Failure::from(error).about(path.display()))
}

pub fn solver(puzzle: &Puzzle, budget: &Budget, method: Method, database: Option<&Path>) -> Result<Solver> {
    let solver = Solver::with(puzzle, budget.clone(), method);
    let Some(path) = database else { return Ok(solver) };
    solver.with_database(read_database(path, budget)?).map_err(|error| Failure::from(error).about(path.display()))
}
