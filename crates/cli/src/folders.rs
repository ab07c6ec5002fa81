//! The user's own folders, and writing files so that nobody sees half of one and no input is lost.

use anyhow::{Context, Result, anyhow, ensure};
use std::fs::{self, DirBuilder, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use xdg::BaseDirectories;

/// Where built programs are kept. Anything in it may be deleted.
pub fn cache() -> Result<PathBuf> {
    let folder = own(BaseDirectories::new().cache_home, "XDG_CACHE_HOME", 0o700)?;
    if fs::metadata(&folder)?.mode() & 0o077 != 0 {
        fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
    }
    Ok(folder)
}

/// Where the libraries and headers are unpacked. Programs linked by `objarc cc` load them from here.
pub fn data() -> Result<PathBuf> {
    own(BaseDirectories::new().data_home, "XDG_DATA_HOME", 0o755)
}

/// A folder that is removed when the result is dropped.
pub fn temporary() -> Result<TempDir> {
    tempfile::tempdir().context("cannot make a temporary folder; check TMPDIR")
}

/// Code is run from these folders, so one that belongs to another user is refused.
fn own(parent: Option<PathBuf>, variable: &str, mode: u32) -> Result<PathBuf> {
    let remedy = format!("set {variable} to a folder of your own");
    let folder = parent.with_context(|| format!("there is no home folder; {remedy}"))?.join("objarc");
    let made = DirBuilder::new().recursive(true).mode(mode).create(&folder).and_then(|()| fs::metadata(&folder));
    let owner = made.map_err(|error| anyhow!("cannot create {}: {error}; {remedy}", folder.display()))?.uid();
    ensure!(owner == rustix::process::geteuid().as_raw(), "{} belongs to another user; {remedy}", folder.display());
    Ok(folder)
}

/// Replaces `path` in one step, which also leaves programs that have the old file mapped undisturbed.
pub fn write_whole(path: &Path, contents: &[u8], mode: u32) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // The error of `tempfile` would name a file that the user has never heard of.
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(|error| error.kind())?;
    file.write_all(contents)?;
    file.as_file().set_permissions(Permissions::from_mode(mode))?;
    file.persist(path)?;
    Ok(())
}

/// Whether both paths lead to one file, by any kind of link.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some_and(|found| Some(found) == identity(other))
}

/// Refuses an `output` that would overwrite one of `inputs`. `option` is what named it.
pub fn keep_inputs(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>, option: &str) -> Result<()> {
    let is_input = inputs.into_iter().any(|input| is_same_file(output, input.as_ref()));
    ensure!(!is_input, "{} is also an input; give {option} another name", output.display());
    Ok(())
}
