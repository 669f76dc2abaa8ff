//! The folder in which `--work` keeps the pieces of counts.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use flipwise_engine::{Monitor, PieceStore};
use indicatif::HumanDuration;

use crate::failure::{Failure, Result, note};
use crate::output::AtomicFile;

/// No piece is this long, so no more of a file is read.
const LONGEST_PIECE: u64 = 64 << 20;

/// A log has no progress bar. It is told the time left after this long, and then ever less often.
const FIRST_REMARK: Duration = Duration::from_secs(1);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

pub struct WorkFolder {
    path: PathBuf,
    monitor: Monitor,
    /// It is set when the first piece is saved, since the planning before that has its own pace.
    pace: Mutex<Option<Pace>>,
}

struct Pace {
    since: Instant,
    done_before: Duration,
    next_remark: Duration,
}

impl WorkFolder {
    /// Makes the folder, and fails now if nothing can be saved in it.
    pub fn open(path: &Path, monitor: &Monitor) -> Result<Self> {
        let usable = fs::create_dir_all(path).and_then(|()| AtomicFile::new(path.join("piece")));
        let reason = |error: io::Error| if path.is_file() { "it is a file".into() } else { error.to_string() };
        usable.map_err(|error| Failure::new(format!("cannot work in {}: {}", path.display(), reason(error))))?;
        Ok(Self { path: path.into(), monitor: monitor.clone(), pace: Mutex::new(None) })
    }

    fn tell_time_left(&self) {
        let Ok(mut pace) = self.pace.lock() else { return };
        let (done, expected) = (self.monitor.done(), self.monitor.expected());
        let pace = pace.get_or_insert(Pace { since: Instant::now(), done_before: done, next_remark: FIRST_REMARK });
        let (elapsed, gained) = (pace.since.elapsed(), done.saturating_sub(pace.done_before));
        if elapsed >= pace.next_remark && !gained.is_zero() {
            pace.next_remark = elapsed + (3 * elapsed).min(LONGEST_SILENCE);
            let left = elapsed.as_secs_f64() * expected.saturating_sub(done).div_duration_f64(gained);
            let left = HumanDuration(Duration::try_from_secs_f64(left).unwrap_or(Duration::MAX));
            note(format!(
                "{:.0}% of this run is done, with about {left} left.",
                100.0 * done.div_duration_f64(expected)
            ));
        }
    }
}

fn failed(doing: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {doing} {}: {error}", path.display()))
}

impl PieceStore for WorkFolder {
    fn load(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let (path, mut bytes) = (self.path.join(name), Vec::new());
        // Anything but a plain file, such as a pipe, might never end.
        let read = fs::metadata(&path).and_then(|found| match found.is_file() {
            true => File::open(&path)?.take(LONGEST_PIECE).read_to_end(&mut bytes),
            false => Ok(0),
        });
        match read {
            Ok(_) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(failed("read", &path, &error)),
        }
    }

    fn save(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path.join(name);
        AtomicFile::replace(&path, bytes).map_err(|error| failed("write", &path, &error))?;
        if !io::stderr().is_terminal() {
            self.tell_time_left();
        }
        Ok(())
    }

    fn reject(&self, name: &str) {
        note(format!(
            "note: {} is damaged, or is of another count; it is counted again",
            self.path.join(name).display()
        ));
    }
}
