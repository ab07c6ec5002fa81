//! A folder that holds the libraries and headers.

use crate::{folders, payload};
use anyhow::{Result, anyhow};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

pub struct Prefix(PathBuf);

impl Prefix {
    /// The folder that the other commands use, unpacked on first use. Its name is this build's, and objarc never
    /// removes it, so a program's rpath can point there.
    pub fn own() -> Result<Self> {
        let prefix = Self(folders::data()?.join(payload::VERSION));
        if !prefix.link().exists() {
            prefix.restore()?;
        }
        Ok(prefix)
    }

    /// Writes whatever is missing or damaged in [`Prefix::own`].
    pub fn restore(&self) -> Result<()> {
        let remedy = "set XDG_DATA_HOME to a folder that you can write to";
        self.write().map_err(|error| anyhow!("cannot write to {}: {error}; {remedy}", self.0.display()))
    }

    pub fn install(root: &Path) -> Result<Self> {
        let prefix = Self(std::path::absolute(root)?);
        let remedy = "choose a --prefix that you can write to, or use sudo";
        prefix.write().map_err(|error| anyhow!("cannot write to {}: {error}; {remedy}", root.display()))?;
        Ok(prefix)
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn lib(&self) -> PathBuf {
        self.0.join("lib")
    }

    pub fn include(&self) -> PathBuf {
        self.0.join("include")
    }

    /// Apart from the runtime's headers, so that it cannot shadow GNUstep Base's.
    pub fn foundation_include(&self) -> PathBuf {
        self.0.join("include/objarc-foundation")
    }

    /// What `-lobjc` finds. It is written last, so it shows that the rest is there.
    fn link(&self) -> PathBuf {
        self.lib().join("libobjc.so")
    }

    fn write(&self) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        // One writer at a time, so that no header is replaced while another process's compiler is reading it.
        let lock = File::open(&self.0)?;
        lock.lock()?;
        let stale = |(name, contents): &&(&str, &[u8])| !fs::read(self.0.join(name)).is_ok_and(|old| old == *contents);
        for (name, contents) in payload::FILES.iter().filter(stale) {
            folders::write_whole(&self.0.join(name), contents, if name.contains(".so") { 0o755 } else { 0o644 })?;
        }
        let link = tempfile::Builder::new().make_in(self.lib(), |path| symlink(payload::RUNTIME, path))?;
        Ok(link.persist(self.link())?)
    }
}
