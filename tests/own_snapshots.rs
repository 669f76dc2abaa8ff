//! `flipwise snapshot`.

use std::fs;
use std::path::Path;

use crate::program::{ROOT, run_in};

const RULE: &str = "[board]\nrows = 4\ncolumns = 4\n[toggle]\npattern = 'plus'\n";

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_snapshot_is_missing_then_written_then_the_same_and_then_different() {
    let folder = tempfile::tempdir().unwrap();
    let (rule, saved) = (folder.path().join("rules/mine.toml"), folder.path().join("rules/mine.toml.snap"));
    fs::create_dir(folder.path().join("rules")).unwrap();
    fs::write(&rule, RULE).unwrap();
    let snapshot = |more: &str| run_in(&folder, &format!("snapshot rules {more}"), b"");
    assert!(snapshot("").status == 1 && !saved.exists());
    assert_eq!((snapshot("--accept").status, snapshot("").status), (0, 0));

    let first = read(&saved);
    fs::write(&rule, format!("name = 'Only its looks change'\ncolors = ['red', 'blue']\n{RULE}")).unwrap();
    assert_eq!(snapshot("--threads 1 --memory 100MB").status, 0);
    fs::write(&rule, RULE.replace("plus", "king")).unwrap();
    let different = snapshot("");
    assert!(different.status == 1 && read(&saved) == first);
    assert!(different.out.contains("\n  - God's number: 7\n") && different.out.contains("\n  + God's number: 16\n"));
    assert_eq!((snapshot("--accept").status, snapshot("").status), (0, 0));
}

#[test]
fn the_way_a_snapshot_is_saved_does_not_matter_and_each_line_does() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("merlin.snap");
    run_in(&folder, "snapshot merlin --accept", b"");
    let (text, status) = (read(&saved), || run_in(&folder, "snapshot merlin", b"").status);
    let from_windows = format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"));
    for bytes in [from_windows.clone().into_bytes(), from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(&saved, bytes).unwrap();
        assert_eq!(status(), 0);
    }
    for line in text.lines().skip(1) {
        fs::write(&saved, text.replace(&format!("\n{line}\n"), "\n")).unwrap();
        assert_eq!(status(), 1, "{line}");
    }
    fs::write(&saved, text.replace("format: 1", "format: 2")).unwrap();
    let later = run_in(&folder, "snapshot merlin --accept", b"");
    assert!(later.status == 2 && later.err.contains("later release") && read(&saved).contains("format: 2"));
}

#[test]
fn other_limits_are_never_taken_for_a_difference() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("lights_out_2000.snap");
    let snapshot = |more: &str| run_in(&folder, &format!("snapshot lights_out_2000 {more}"), b"");
    assert!(snapshot("--accept --time-limit 0.001").out.contains("unknown within the limits"));
    assert!(read(&saved).contains("God's number: unknown"));
    assert_eq!((snapshot("").status, snapshot("--accept").status), (0, 0));
    for more in ["--time-limit 0.001", "--time-limit 0.001 --accept"] {
        let short = snapshot(more);
        assert!(short.status == 2 && short.err.contains("raise --time-limit"), "{short:?}");
        assert!(read(&saved).contains("God's number: 24"));
    }
}

#[test]
fn a_changed_move_that_no_figure_shows_is_a_difference_and_so_is_a_lost_rule() {
    let folder = tempfile::tempdir().unwrap();
    let (rule, six) = (folder.path().join("six.toml"), RULE.replace('4', "6"));
    fs::write(&rule, &six).unwrap();
    fs::write(folder.path().join("four.toml"), RULE).unwrap();
    assert_eq!(run_in(&folder, "snapshot . --accept", b"").status, 0);
    fs::write(&rule, six + "arrows = [['c3', 'a1']]").unwrap();
    let changed = run_in(&folder, "snapshot .", b"");
    assert!(changed.status == 1 && changed.out.contains("+ hash of the moves and goals"), "{changed:?}");
    fs::remove_file(&rule).unwrap();
    let lost = run_in(&folder, "snapshot .", b"");
    assert!(lost.status == 1 && lost.err.contains("six.toml.snap: its rule is gone"), "{lost:?}");
}

#[test]
fn a_broken_rule_fails_and_the_others_are_still_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("broken.toml"), "[board").unwrap();
    fs::write(folder.path().join("path.edges"), "a b\nb c\n").unwrap();
    let ran = run_in(&folder, "snapshot broken.toml plus path.edges --accept", b"");
    assert!(ran.status == 2 && ran.err.contains("3 rules: 1 written, 2 failed."), "{ran:?}");
    assert!(folder.path().join("path.edges.snap").exists());
}

/// These were written by the release that brought the format, and must never be written again.
#[test]
fn snapshots_of_format_1_stay_the_same() {
    let ran = run_in(ROOT, "snapshot tests/fixtures/snapshot_1 --time-limit 120", b"");
    assert!(ran.status == 0 && ran.err.contains("5 rules: 5 the same."), "{ran:?}");
}
