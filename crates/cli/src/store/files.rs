//! Reading, replacing and locking files safely.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use teban_engine::{Error, ErrorKind, Record, text};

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
        let message = text!("not UTF-8 text", "UTF-8のテキストではありません", "不是UTF-8文本");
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
        file.write_all(content)?;
        if let Ok(old) = fs::metadata(path) {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        if sync { file.sync_data() } else { Ok(()) }
    });
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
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
    let named = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".damaged-{number}"));
        PathBuf::from(name)
    };
    let aside = (1..u32::MAX).map(named).find(|aside| !aside.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside)?;
    Ok(aside)
}
