//! What clang asked a link to do, kept so that the cache knows the link's inputs and can do it again.

use super::line::Line;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
pub struct Record {
    line: Line,
    /// Each path that the linker tries, and whether it was there.
    inputs: Vec<(OsString, bool)>,
}

impl Record {
    pub(super) fn of(line: &Line) -> Self {
        let inputs = line.inputs().into_iter().map(|input| (input.path.clone().into(), input.path.exists()));
        Self { line: line.clone(), inputs: inputs.collect() }
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        Ok(fs::write(path, serde_json::to_vec(self)?)?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(serde_json::from_slice(&fs::read(path).context("clang did not link")?)?)
    }

    /// The files that the link read, and those that it would have read in their place had they existed.
    pub fn inputs(self) -> impl Iterator<Item = PathBuf> {
        self.inputs.into_iter().map(|(path, _)| path.into())
    }

    /// Not if a file has gone, as clang's own temporary objects do, or the start-up objects of an upgraded GCC.
    pub fn can_repeat(&self) -> bool {
        self.inputs.iter().all(|(path, existed)| Path::new(path).exists() == *existed)
    }

    pub(super) fn line_for(mut self, output: &Path) -> Line {
        self.line.set_output(output);
        self.line
    }
}
