//! A file that is replaced whole or not at all, and that keeps its link, its owner and its mode.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use tempfile::NamedTempFile;

use crate::signals;

/// A large file goes to the disk in steps of this many bytes while it is written, and not all at the end.
const SYNC_STEP: usize = 8 << 20;

pub struct AtomicFile {
    /// The file itself, and not a link to it.
    path: PathBuf,
    /// It is made at the first write, so that a `kill -9` during long work leaves nothing behind.
    draft: Option<BufWriter<NamedTempFile>>,
    unsynced: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl AtomicFile {
    /// Fails now if no draft can be made beside `path`.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        drop(draft_beside(&path)?);
        Ok(Self { path, draft: None, unsynced: 0, syncing: None })
    }

    /// Writes a small file in one go.
    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self { path: path.into(), draft: None, unsynced: 0, syncing: None };
        file.draft()?.write_all(bytes)?;
        file.put_in_place()
    }

    fn draft(&mut self) -> io::Result<&mut BufWriter<NamedTempFile>> {
        let draft = match self.draft.take() {
            Some(draft) => draft,
            None => BufWriter::with_capacity(1 << 16, draft_beside(&self.path)?),
        };
        Ok(self.draft.insert(draft))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= SYNC_STEP && self.syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.await_sync()?;
            let file = self.draft()?.get_ref().as_file().try_clone()?;
            self.syncing = Some(std::thread::Builder::new().spawn(move || file.sync_data())?);
            self.unsynced = 0;
        }
        self.unsynced += bytes.len();
        self.draft()?.write(bytes)
    }

    /// A failure of the disk is reported only once, so no sync's result may be dropped.
    fn await_sync(&mut self) -> io::Result<()> {
        let Some(sync) = self.syncing.take() else { return Ok(()) };
        sync.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    pub fn put_in_place(&mut self) -> io::Result<()> {
        self.draft()?.flush()?;
        self.await_sync()?;
        let draft = self.draft.take().expect("it was just made").into_inner()?;
        draft.as_file().sync_all()?;
        draft.persist(&self.path)?;
        Ok(())
    }

    /// Removes the draft, and leaves the old file as it was.
    pub fn discard(&mut self) {
        self.draft = None;
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let old = fs::metadata(path).ok();
    signals::with_clean_up(|| {
        let draft =
            tempfile::Builder::new().prefix(".flipwise-").make_in(folder, |path| create_like(path, old.as_ref()))?;
        let litter = draft.path().to_owned();
        Ok((draft, Box::new(move || drop(fs::remove_file(&litter))) as _))
    })
}

/// A new file with the owner and the mode of `old`, or else with those of any new file.
#[cfg(unix)]
fn create_like(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    let Some(old) = old else { return File::create_new(path) };
    // It starts out private, so that nobody can open it who could not open the old file.
    let file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    // Only root may give a file away, and anyone else can at most keep its group.
    let _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
    // Some file systems have no modes to set.
    let _ = file.set_permissions(old.permissions());
    Ok(file)
}

#[cfg(not(unix))]
fn create_like(path: &Path, _: Option<&Metadata>) -> io::Result<File> {
    File::create_new(path)
}
