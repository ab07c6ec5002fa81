//! The source files that the debug information names.

use super::ir::syntax::unescaped_bytes;
use super::ir::{Node, NodeId};
use super::report::Position;
use crate::source_file::{self, SourceFile};
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// The number of the file that was asked about.
pub const MAIN_FILE: usize = 0;

pub struct Sources {
    pub files: Vec<SourceFile>,
    by_path: FxHashMap<PathBuf, usize>,
    by_node: FxHashMap<NodeId, usize>,
}

impl Sources {
    pub fn new(main: &Path) -> Self {
        let mut sources = Self { files: Vec::new(), by_path: FxHashMap::default(), by_node: FxHashMap::default() };
        sources.number_of(&main.canonicalize().unwrap_or_else(|_| main.into()), main);
        sources
    }

    /// Where a declaration or a location is, if it has a line.
    pub fn position(&mut self, node: Node<'_>) -> Option<Position> {
        let line = Some(node.number("line")).filter(|&line| line > 0)?;
        let file = node.file()?;
        if !self.by_node.contains_key(&file.id) {
            let field = |key| PathBuf::from(OsString::from_vec(unescaped_bytes(file.field(key).unwrap_or_default())));
            let path = field("directory").join(field("filename"));
            let path = path.canonicalize().unwrap_or(path);
            let number = self.number_of(&path, source_file::shortened(&path));
            self.by_node.insert(file.id, number);
        }
        Some(Position { file: self.by_node[&file.id], line })
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.by_path.keys()
    }

    /// The byte that a location points at.
    pub fn byte_at(&mut self, location: Node<'_>) -> Option<u8> {
        let position = self.position(location)?;
        let column = (location.number("column") as usize).checked_sub(1)?;
        self.files[position.file].raw_line(position.line)?.get(column).copied()
    }

    fn number_of(&mut self, path: &Path, shown: &Path) -> usize {
        *self.by_path.entry(path.into()).or_insert_with(|| {
            self.files.push(SourceFile::read(path, shown.display().to_string()));
            self.files.len() - 1
        })
    }
}
