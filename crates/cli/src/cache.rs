//! Built programs, kept between runs.
//!
//! An entry is a folder named for its key, holding a program and its objects. Beside each is a record of the files that
//! it was built from, with the stamp of each. A record is removed before a build and written after it, so an interrupted
//! build leaves an entry that is only out of date. Whoever checks, builds, starts or removes an entry holds a lock on
//! its folder.

use crate::{folders, stamp};
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const FORMAT: &[u8] = b"objarc inputs 1\0";
const MOST_ENTRIES: usize = 100;
const MOST_BYTES: u64 = 256 << 20;

/// A program in the cache. It is neither rebuilt nor removed while this lives, so drop it once the program has started.
pub struct Executable {
    pub path: PathBuf,
    _lock: File,
}

/// The program for `key`. If it is missing or out of date, `build` gets a place for objects and a path to link to, and
/// returns the files that it read.
pub fn executable(
    key: &str,
    name: &OsStr,
    build: impl FnOnce(&Products, &Path) -> Result<Vec<PathBuf>>,
) -> Result<Executable> {
    let programs = folders::cache()?.join("programs");
    let entry = programs.join(key);
    let lock = lock(&entry).with_context(|| format!("cannot use the cache in {}", programs.display()))?;
    lock.set_modified(SystemTime::now())?;
    let (bin, objects) = (Products(entry.join("bin")), Products(entry.join("objects")));
    bin.refresh(name, |output| {
        // Building a program again hardly changes the cache's size, and measuring that is slow.
        if !objects.0.exists() {
            trim(&programs);
        }
        build(&objects, output)
    })?;
    Ok(Executable { path: bin.path(name), _lock: lock })
}

/// A folder of built files, which only one process uses at a time.
pub struct Products(pub PathBuf);

impl Products {
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    /// Calls `build` with a path to write to, unless `name` is up to date. Both return the files that it is made from.
    pub fn refresh(
        &self,
        name: impl AsRef<Path>,
        build: impl FnOnce(&Path) -> Result<Vec<PathBuf>>,
    ) -> Result<Vec<PathBuf>> {
        let path = self.path(&name);
        let beside = |ending: &str| PathBuf::from(OsString::from_iter([path.as_os_str(), ending.as_ref()]));
        let (record, work) = (beside(".inputs"), beside(".work"));
        if let Some(inputs) =
            fs::read(&record).ok().filter(|_| path.exists()).and_then(|record| current_inputs(&record))
        {
            return Ok(inputs);
        }

        let _ = fs::remove_file(&record);
        let _ = fs::remove_dir_all(&work);
        fs::create_dir_all(&work)?;
        // The compiler of an interrupted build may still be writing, so each build has a new folder.
        let fresh = tempfile::tempdir_in(&work)?;
        let (started, output) = (SystemTime::now(), fresh.path().join(name));
        let mut inputs = build(&output)?;
        fs::rename(output, &path).context("clang wrote no output")?;
        inputs.sort();
        inputs.dedup();
        // Stamps come first: a write after them changes a stamp, and a write before them fails the next test.
        let stamps = record_of(&inputs);
        if inputs.iter().all(|input| is_settled(input, started)) {
            folders::write_whole(&record, &stamps, 0o600)?;
        }
        Ok(inputs)
    }
}

fn lock(entry: &Path) -> io::Result<File> {
    loop {
        fs::create_dir_all(entry)?;
        let folder = match File::open(entry) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            opened => opened?,
        };
        folder.lock()?;
        // The last holder may have removed it.
        if fs::metadata(entry).is_ok_and(|now| folder.metadata().is_ok_and(|held| held.ino() == now.ino())) {
            return Ok(folder);
        }
    }
}

fn record_of(inputs: &[PathBuf]) -> Vec<u8> {
    let mut record = FORMAT.to_vec();
    for input in inputs {
        record.extend([input.as_os_str().as_bytes(), b"\0", stamp::of(input).as_bytes(), b"\0"].concat());
    }
    record
}

/// The files in `record`, if none has changed.
fn current_inputs(record: &[u8]) -> Option<Vec<PathBuf>> {
    let paths = record.split(|byte| *byte == 0).skip(1).step_by(2).filter(|path| !path.is_empty());
    let inputs: Vec<PathBuf> = paths.map(|path| OsStr::from_bytes(path).into()).collect();
    (record_of(&inputs) == record).then_some(inputs)
}

/// Whether the stamp of `input` describes what a build that began at `started` read.
fn is_settled(input: &Path, started: SystemTime) -> bool {
    let Ok(file) = fs::metadata(input) else { return input != "-" };
    // Some file systems keep times only to the nearest two seconds.
    let slack = if file.ctime_nsec() == 0 { 2 } else { 0 };
    let changed = Duration::new((file.ctime() + slack).max(0) as u64, file.ctime_nsec() as u32);
    file.is_file() && SystemTime::UNIX_EPOCH + changed < started
}

/// Removes the entries that were used longest ago, until the rest are within the limits.
fn trim(programs: &Path) {
    let children = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let mut entries: Vec<_> =
        children(programs).filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    entries.sort();
    let mut bytes = 0;
    for (newer, (_, entry)) in entries.iter().rev().enumerate() {
        let files = children(entry).flat_map(|folder| children(&folder.path()));
        bytes += files.flat_map(|file| file.metadata()).map(|file| file.len()).sum::<u64>();
        if (newer >= MOST_ENTRIES || bytes > MOST_BYTES)
            && let Ok(folder) = File::open(entry)
            && folder.try_lock().is_ok()
        {
            let _ = fs::remove_dir_all(entry);
        }
    }
}
