//! Reading, replacing and locking files safely.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use teban_engine::{Error, ErrorKind, Record, tr};

use super::Unreadable;

/// Reads no more than a stored file may hold, and a byte more so that its parser can refuse it.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    read_bounded(File::open(path)?)
}

pub(crate) fn read_text(path: &Path) -> Result<String, Unreadable> {
    let bytes = read_bytes(path).map_err(Unreadable::Io)?;
    String::from_utf8(bytes).map_err(|_| {
        let message = tr!("not UTF-8 text");
        Unreadable::Content(Error::new(ErrorKind::Malformed, message))
    })
}

pub(super) fn is_absent(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Replaces a file so that a reader sees all of the old content or all of the new. With `sync`,
/// that holds through a power cut too.
pub(crate) fn write_atomically(path: &Path, content: &[u8], sync: bool) -> io::Result<()> {
    let draft = hidden_beside(path, &format!("{}.tmp", std::process::id()));
    let written = File::create(&draft).and_then(|mut file| {
        // The lock tells a sweep that the writer is alive. Some file systems have none.
        let _ = file.try_lock();
        file.write_all(content)?;
        if let Ok(old) = fs::metadata(path) {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        if sync {
            file.sync_data()?;
        }
        fs::rename(&draft, path)
    });
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Removes the drafts that killed writers left in a folder, of the files whose names start so.
pub(super) fn sweep_drafts(folder: &Path, start: &str) {
    /// An empty draft younger than this may be one that is about to be locked.
    const YOUNG: Duration = Duration::from_secs(2);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let parts = name.to_str().and_then(|name| name.strip_prefix('.')?.strip_suffix(".tmp")?.rsplit_once('.'));
        if !parts.is_some_and(|(of, process)| of.starts_with(start) && process.parse::<u32>().is_ok()) {
            continue;
        }
        let Ok(about) = entry.metadata() else { continue };
        let is_old = about.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age > YOUNG));
        let is_dead = || File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok());
        if about.is_file() && (about.len() > 0 || is_old) && is_dead() {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub(super) fn sweep_drafts_of(path: &Path) {
    if let Some(name) = path.file_name().and_then(|name| name.to_str()) {
        sweep_drafts(path.with_file_name(".").as_path(), name);
    }
}

/// Where a path leads, so that a link is written through and not replaced.
pub(super) fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// `folder/.name.suffix` for `folder/name`.
pub(super) fn hidden_beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(format!(".{suffix}"));
    path.with_file_name(name)
}

/// Waits for the lock on the shared files of a folder, which lasts as long as the result.
pub(super) fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).write(true).truncate(false).open(folder.join(".lock"))?;
    match file.lock() {
        Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(cause),
        _ => Ok(file),
    }
}

/// Renames a file to a name that nothing else has, and returns that.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = name_for_damaged(path)?;
    fs::rename(path, &aside)?;
    Ok(aside)
}

pub(super) fn name_for_damaged(path: &Path) -> io::Result<PathBuf> {
    let named = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".damaged-{number}"));
        PathBuf::from(name)
    };
    Ok((1..u32::MAX).map(named).find(|aside| !aside.exists()).ok_or(io::ErrorKind::AlreadyExists)?)
}
