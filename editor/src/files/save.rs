//! Atomic saves: the new content is written beside the file, and then takes its place in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use quayside_sim::replay::Replay;

use super::{FileError, interrupt};

/// Replaces the file's content, or leaves it as it was. It keeps its permissions, and a symbolic link stays one.
pub fn save(path: &Path, content: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut content = content.as_ref();
    let outcome = Target::of(path).and_then(|target| match target {
        Target::Stream(mut stream) => stream.write_all(content),
        Target::File(file) => replace(&file, &mut content),
    });
    outcome.or_else(|error| unless_pipe_closed(path, error))
}

pub fn save_replay(path: &Path, replay: &Replay) -> Result<(), FileError> {
    save(path, replay.to_bytes().map_err(|error| FileError::new(path, error))?)
}

/// Refuses an `output` that is one of the `inputs` under any name.
pub fn keep_inputs<P: AsRef<Path>>(output: &Path, inputs: impl IntoIterator<Item = P>) -> Result<(), FileError> {
    let Some(real) = fs::canonicalize(output).ok().filter(|real| real.is_file()) else { return Ok(()) };
    if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
        return Err(FileError::new(output, "is an input of this command; choose another name for the output"));
    }
    Ok(())
}

/// An output too long to hold in memory. The file is untouched until [`Draft::finish`].
pub struct Draft {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The file to replace, unless the writer is the destination itself.
    replaces: Option<PathBuf>,
}

impl Draft {
    /// Fails at once if the file could not be saved, before any long work is spent on it.
    pub fn create(path: &Path) -> Result<Draft, FileError> {
        let opened = Target::of(path).and_then(|target| match target {
            Target::Stream(stream) => Ok((stream, None)),
            // A file with no name vanishes with the process, so Ctrl+C leaves nothing behind.
            Target::File(file) => Ok((tempfile::tempfile_in(folder_of(&file))?, Some(file))),
        });
        let (file, replaces) = opened.map_err(|error| unwritable(path, error))?;
        Ok(Draft { path: path.into(), writer: BufWriter::new(file), replaces })
    }

    /// Whether both would end up as one file, under whatever names.
    pub fn clashes_with(&self, other: &Draft) -> bool {
        let place = |draft: &Draft| {
            let file = draft.replaces.as_ref().unwrap_or(&draft.path);
            (fs::canonicalize(folder_of(file)).ok(), file.file_name().map(ToOwned::to_owned))
        };
        place(self) == place(other)
    }

    /// Saves content that is known all at once.
    pub fn finish_with(mut self, content: impl AsRef<[u8]>) -> Result<(), FileError> {
        match self.replaces {
            Some(_) => save(&self.path, content),
            None => {
                self.writer.write_all(content.as_ref()).or_else(|error| unless_pipe_closed(&self.path, error))?;
                self.finish()
            }
        }
    }

    pub fn finish(mut self) -> Result<(), FileError> {
        let outcome = self.writer.flush().and_then(|()| {
            let Some(file) = &self.replaces else { return Ok(()) };
            self.writer.get_mut().rewind()?;
            replace(file, self.writer.get_mut())
        });
        outcome.or_else(|error| unless_pipe_closed(&self.path, error))
    }

    fn named<T>(&self, outcome: io::Result<T>, dropped: T) -> io::Result<T> {
        outcome.or_else(|error| unless_pipe_closed(&self.path, error).map(|()| dropped).map_err(io::Error::other))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.writer.write(bytes);
        self.named(outcome, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.writer.flush();
        self.named(outcome, ())
    }
}

enum Target {
    /// A terminal, a pipe or a device, which is written in place.
    Stream(File),
    /// An ordinary file, which need not exist yet, with links followed.
    File(PathBuf),
}

impl Target {
    fn of(path: &Path) -> io::Result<Target> {
        const MOST_LINKS: usize = 40;
        let mut file = path.to_owned();
        for _ in 0..MOST_LINKS {
            // `/dev/stdout` may lead to an ordinary file, which the shell holds open: replacing it would lose output.
            let is_descriptor = file.starts_with("/dev/fd") || file.starts_with("/proc/self/fd");
            if is_descriptor || fs::metadata(&file).is_ok_and(|found| !found.is_file()) {
                return File::options().append(true).open(path).map(Target::Stream);
            }
            match fs::read_link(&file) {
                Ok(link) => file = folder_of(&file).join(link),
                Err(_) => return Ok(Target::File(file)),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }
}

fn replace(file: &Path, content: &mut impl Read) -> io::Result<()> {
    let permissions = fs::metadata(file).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let _ctrl_c = interrupt::Hold::new()?;
    // Made like any new file, as a temporary one would be private to its owner.
    let create = |name: &Path| File::create_new(name);
    let mut new = tempfile::Builder::new().prefix(".quayside-").make_in(folder_of(file), create)?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    io::copy(content, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(file)?;
    Ok(())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A reader such as `head` may stop early, and that is no fault.
fn unless_pipe_closed(path: &Path, error: io::Error) -> Result<(), FileError> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(unwritable(path, error)) }
}

fn unwritable(path: &Path, error: io::Error) -> FileError {
    FileError::new(path, format!("can't be saved: {error}"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use signal_hook::consts::SIGINT;

    use super::*;

    struct PressesCtrlC;

    impl Read for PressesCtrlC {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            signal_hook::low_level::raise(SIGINT).map(|()| 0)
        }
    }

    /// The test runs itself again, as the process that is interrupted.
    #[test]
    fn ctrl_c_in_mid_save_leaves_one_whole_file() {
        const FILE: &str = "INTERRUPTED_SAVE";
        if let Some(file) = std::env::var_os(FILE) {
            return replace(file.as_ref(), &mut b"one ".chain(PressesCtrlC).chain(&b"whole"[..])).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let child = Command::new(std::env::current_exe().unwrap()).arg("ctrl_c_in_mid_save").env(FILE, &file).output();
        assert_eq!(child.unwrap().status.signal(), Some(SIGINT));
        assert_eq!((fs::read_dir(&folder).unwrap().count(), fs::read(file).unwrap()), (1, b"one whole".to_vec()));
    }
}
