//! Where results go. A file is written whole or not at all.

mod file;
mod format;

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::failure::Result;
use crate::signals;

pub use file::AtomicFile;

/// The most links that are followed, as on Linux.
const MOST_LINKS: usize = 40;

pub struct Output {
    /// What to call it in an error.
    name: String,
    sink: Sink,
    pub is_terminal: bool,
    has_colour: bool,
}

enum Sink {
    /// An open stream, a device or a pipe.
    Stream(BufWriter<Box<dyn Write>>),
    File(AtomicFile),
}

/// Whether standard output takes colour. This follows `NO_COLOR`, `CLICOLOR` and `CLICOLOR_FORCE`.
pub fn stdout_has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

impl Output {
    /// Fails now, before any long work, if `path` cannot be written or is one of `inputs`.
    pub fn open<'a>(path: Option<&Path>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        signals::ignore_file_size_limit();
        let Some(path) = path.filter(|path| *path != Path::new("-")) else { return Ok(Self::stdout()) };
        let name = path.display().to_string();
        let sink = match follow_links(path) {
            Target::Descriptor(1) => return Ok(Self::stdout()),
            Target::Descriptor(2) => Ok(Sink::stream(io::stderr())),
            Target::Descriptor(_) => Sink::appending_to(path),
            Target::Path(real) => Sink::at(real, inputs),
        };
        Ok(Self {
            sink: sink.map_err(|error| cannot_write(&name, &error))?,
            name,
            is_terminal: false,
            has_colour: false,
        })
    }

    fn stdout() -> Self {
        Self {
            name: "standard output".into(),
            sink: Sink::stream(io::stdout()),
            is_terminal: io::stdout().is_terminal(),
            has_colour: stdout_has_colour(),
        }
    }

    pub fn has_colour(&self) -> bool {
        self.has_colour
    }

    /// Puts the file in place. Dropping an output instead leaves the old file as it was.
    pub fn finish(&mut self) -> Result<()> {
        self.finish_if(true)
    }

    /// Finishes, except that a report of nothing but errors makes and replaces no file.
    pub fn finish_if(&mut self, has_results: bool) -> Result<()> {
        let finished = match &mut self.sink {
            Sink::Stream(stream) => stream.flush(),
            Sink::File(file) if has_results => file.put_in_place(),
            Sink::File(file) => {
                file.discard();
                Ok(())
            }
        };
        Ok(finished.map_err(|error| cannot_write(&self.name, &error))?)
    }
}

enum Target {
    /// A stream that the program was started with, such as `/dev/stderr`. Replacing the file behind it would lose
    /// what is in that.
    Descriptor(u32),
    /// The end of a chain of links, which need not exist yet.
    Path(PathBuf),
}

fn follow_links(path: &Path) -> Target {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(Path::new(""));
        let real_folder = fs::canonicalize(folder.join(".")).unwrap_or_default();
        let lists_descriptors = real_folder == Path::new("/dev/fd")
            || real_folder == Path::new(&format!("/proc/{}/fd", std::process::id()));
        if lists_descriptors && let Some(number) = path.file_name().and_then(|name| name.to_str()?.parse().ok()) {
            return Target::Descriptor(number);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => break,
        }
    }
    Target::Path(path)
}

impl Sink {
    fn stream(stream: impl Write + 'static) -> Self {
        Self::Stream(BufWriter::with_capacity(1 << 16, Box::new(stream)))
    }

    fn appending_to(path: &Path) -> io::Result<Self> {
        Ok(Self::stream(File::options().append(true).open(path)?))
    }

    fn at<'a>(path: PathBuf, inputs: impl IntoIterator<Item = &'a Path>) -> io::Result<Self> {
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        match fs::metadata(&path) {
            Ok(old) if !old.is_file() => return Self::appending_to(&path),
            Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            Ok(_) => {
                let real = fs::canonicalize(&path)?;
                if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
                    return Err(io::Error::other("it is also an input, and would be lost"));
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(Self::File(AtomicFile::new(path)?))
    }
}

fn cannot_write(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.sink {
            Sink::Stream(stream) => stream.write(bytes),
            Sink::File(file) => file.write(bytes),
        };
        written.map_err(|error| cannot_write(&self.name, &error))
    }

    /// Only a stream has a reader waiting.
    fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::Stream(stream) => stream.flush().map_err(|error| cannot_write(&self.name, &error)),
            Sink::File(_) => Ok(()),
        }
    }
}
