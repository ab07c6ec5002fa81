//! The linker's command line, as clang wrote it.

use crate::arguments;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// Flags whose next word may name a file that is no input.
const NAMES_OTHER_FILE: &[&str] = &[
    "-o",
    "-dynamic-linker",
    "-plugin",
    "-soname",
    "-h",
    "-rpath",
    "-R",
    "-T",
    "-Map",
    "--version-script",
    "-L",
    "-l",
];

/// Past this many bytes, the words go in a file. The kernel's limit is at least twice as much.
const LONGEST: usize = 64 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    words: Vec<OsString>,
}

/// An object file or a library that the line names.
pub struct Input {
    /// Its place among the words.
    pub index: usize,
    pub path: PathBuf,
    /// It follows `--whole-archive`.
    pub whole: bool,
}

impl Line {
    pub fn parse(words: impl Iterator<Item = OsString>) -> Result<Self> {
        Ok(Self { words: arguments::expand_response_files(words)? })
    }

    pub fn has(&self, flags: &[&str]) -> bool {
        self.words.iter().any(|word| flags.iter().any(|flag| word == flag))
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.words.iter().any(|word| word.to_string_lossy().contains(text))
    }

    pub fn is_shared_library(&self) -> bool {
        self.has(&["-shared", "--shared"])
    }

    /// The folders that `-l` searches. clang lists the system's too.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        (0..self.words.len()).filter_map(|index| self.value_at(index, "-L")).map(Path::new)
    }

    fn value_at(&self, index: usize, flag: &str) -> Option<&OsStr> {
        match self.words[index].as_bytes().strip_prefix(flag.as_bytes())? {
            [] => self.words.get(index + 1).map(OsString::as_os_str),
            joined => Some(OsStr::from_bytes(joined)),
        }
    }

    /// Every path that the linker will try for an input, which may not exist. For `-l`, the last is the one it finds.
    pub fn inputs(&self) -> Vec<Input> {
        let folders: Vec<&Path> = self.folders().collect();
        let (mut inputs, mut whole, mut only_static) = (Vec::new(), false, false);
        for (index, word) in self.words.iter().enumerate() {
            match word.as_bytes() {
                b"--whole-archive" | b"-whole-archive" => whole = true,
                b"--no-whole-archive" | b"-no-whole-archive" => whole = false,
                b"-Bstatic" | b"-static" => only_static = true,
                b"-Bdynamic" => only_static = false,
                _ => {}
            }
            let is_value = index > 0 && NAMES_OTHER_FILE.iter().any(|flag| self.words[index - 1] == *flag);
            let tried = match self.value_at(index, "-l") {
                _ if is_value => Vec::new(),
                Some(name) => {
                    let files = &arguments::library_files(name)[usize::from(only_static)..];
                    folders.iter().flat_map(|folder| files.iter().map(|file| folder.join(file))).collect()
                }
                None => Vec::from_iter(Some(PathBuf::from(word)).filter(|path| path.is_file())),
            };
            let count = tried.iter().position(|path| path.is_file()).map_or(tried.len(), |found| found + 1);
            inputs.extend(tried.into_iter().take(count).map(|path| Input { index, path, whole }));
        }
        inputs
    }

    pub fn remove(&mut self, flags: &[&str]) {
        self.words.retain(|word| flags.iter().all(|flag| word != flag));
    }

    pub fn replace(&mut self, index: usize, word: impl Into<OsString>) {
        self.words[index] = word.into();
    }

    pub fn set_output(&mut self, path: &Path) {
        if let Some(index) = self.words.windows(2).position(|pair| pair[0] == "-o") {
            self.replace(index + 1, path);
        }
    }

    pub fn insert(&mut self, index: usize, words: impl IntoIterator<Item: Into<OsString>>) {
        self.words.splice(index..index, words.into_iter().map(Into::into));
    }

    /// Adds `words` after the start-up objects, and before everything of the user's.
    pub fn add_first(&mut self, words: impl IntoIterator<Item: Into<OsString>>) {
        self.insert(self.position_of_object("crtbegin").map_or(0, |index| index + 1), words);
    }

    /// Adds `words` after everything of the user's, and before the C library.
    pub fn add_last(&mut self, words: impl IntoIterator<Item: Into<OsString>>) {
        let libgcc = self.words.iter().position(|word| word == "-lgcc");
        self.insert(libgcc.or(self.position_of_object("crtend")).unwrap_or(self.words.len()), words);
    }

    fn position_of_object(&self, start: &str) -> Option<usize> {
        let name_starts = |name: &OsStr| name.as_bytes().starts_with(start.as_bytes());
        self.words.iter().position(|word| Path::new(word).file_name().is_some_and(name_starts))
    }

    /// The linker's arguments, which may refer to a file in `work`.
    pub fn finish(self, work: &Path) -> Result<Vec<OsString>> {
        if self.words.iter().map(|word| word.len() + size_of::<usize>()).sum::<usize>() < LONGEST {
            return Ok(self.words);
        }
        let escaped =
            self.words.iter().flat_map(|word| word.as_bytes().iter().flat_map(|b| [b'\\', *b]).chain([b'\n']));
        let file = work.join("arguments");
        std::fs::write(&file, escaped.collect::<Vec<u8>>())?;
        Ok(vec![[OsStr::new("@"), file.as_os_str()].into_iter().collect()])
    }
}
