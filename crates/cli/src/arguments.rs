//! Sorts the words of a clang command line into sources, flags and what goes to the linker.

use anyhow::{Context, Result, ensure};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

/// Flags whose value may be the next word.
#[rustfmt::skip]
const WITH_VALUE: &[&str] = &[
    "-B", "-D", "-F", "-I", "-L", "-MF", "-MJ", "-MQ", "-MT", "-T", "-U", "-Xanalyzer", "-Xassembler", "-Xclang",
    "-Xlinker", "-Xpreprocessor", "-arch", "-e", "-framework", "-idirafter", "-imacros", "-include", "-include-pch",
    "-iprefix", "-iquote", "-isysroot", "-isystem", "-iwithprefix", "-l", "-mllvm", "-o", "-resource-dir", "-rpath",
    "-target", "-u", "-x", "-z", "--config", "--param", "--serialize-diagnostics", "--sysroot",
];

/// Frameworks that Mac command lines name, and that are always linked here.
const BUILT_IN_FRAMEWORKS: &[&str] = &["Foundation", "CoreFoundation"];

#[derive(Clone, Debug, Hash)]
pub struct Source {
    pub path: PathBuf,
    /// As `-x` gave it.
    pub language: Option<OsString>,
    /// Compile it without ARC, whatever the flags say.
    pub manual: bool,
}

impl Source {
    pub fn is_objective_c(&self) -> bool {
        match &self.language {
            Some(language) => language.as_bytes().starts_with(b"objective-c"),
            None => has_extension(&self.path, &["m", "mi", "mm", "M", "mii"]),
        }
    }

    pub fn is_cxx(&self) -> bool {
        match &self.language {
            Some(language) => language.as_bytes().ends_with(b"++"),
            None => has_extension(&self.path, &["mm", "M", "mii", "cc", "cp", "cpp", "cxx", "c++", "C", "ii"]),
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().and_then(OsStr::to_str).is_some_and(|extension| extensions.contains(&extension))
}

#[derive(Clone, Debug, Hash)]
pub enum Argument {
    Source(Source),
    /// An object file or a library.
    Binary(PathBuf),
    /// A flag, with its value if that is a separate word.
    Flag(OsString, Option<OsString>),
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Arguments {
    /// In their order, which matters to the linker.
    pub list: Vec<Argument>,
    pub output: Option<PathBuf>,
}

impl Arguments {
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let mut parsed = Self::default();
        let mut language = None;
        let mut words = expand_response_files(words.iter().cloned())?.into_iter();
        while let Some(word) = words.next() {
            if word == "-" || !word.as_bytes().starts_with(b"-") {
                parsed.list.push(file(word.into(), language.clone()));
                continue;
            }
            let separate = WITH_VALUE.iter().any(|flag| word == *flag);
            let value = separate.then(|| words.next().with_context(|| format!("{} needs a value", word.display())));
            let flag = Argument::Flag(word, value.transpose()?);
            if let Some(name) = flag.value_of("-x") {
                language = (name != "none").then(|| name.to_owned());
            } else if let Some(path) = flag.value_of("-o") {
                parsed.output = Some(path.into());
            } else if !flag.value_of("-framework").is_some_and(is_built_in_framework) {
                parsed.list.push(flag);
            }
        }
        Ok(parsed)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.list
            .iter()
            .filter_map(|argument| if let Argument::Source(source) = argument { Some(source) } else { None })
    }

    /// The sources, objects and libraries that are named by path.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.list.iter().filter_map(|argument| match argument {
            Argument::Source(Source { path, .. }) | Argument::Binary(path) => Some(path.as_path()),
            Argument::Flag(..) => None,
        })
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.values_of(name).any(OsStr::is_empty)
    }

    /// Each value given to the flag `name`, joined to it or not.
    pub fn values_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a OsStr> {
        self.list.iter().filter_map(move |argument| argument.value_of(name))
    }
}

impl Argument {
    pub fn value_of(&self, name: &str) -> Option<&OsStr> {
        match self {
            Self::Flag(flag, Some(value)) => (flag == name).then_some(value),
            Self::Flag(flag, None) => flag.as_bytes().strip_prefix(name.as_bytes()).map(OsStr::from_bytes),
            _ => None,
        }
    }

    /// The words of a flag, or none for a file.
    pub fn flag_words(&self) -> Vec<&OsStr> {
        match self {
            Self::Flag(flag, value) => [flag].into_iter().chain(value).map(OsString::as_os_str).collect(),
            _ => Vec::new(),
        }
    }
}

/// Replaces each `@FILE` with the words in that file, as clang and the linker do.
pub fn expand_response_files(words: impl Iterator<Item = OsString>) -> Result<Vec<OsString>> {
    fn expand(word: OsString, depth: usize, expanded: &mut Vec<OsString>) -> Result<()> {
        let Some(Ok(text)) = word.as_bytes().strip_prefix(b"@").map(|path| std::fs::read(OsStr::from_bytes(path)))
        else {
            expanded.push(word);
            return Ok(());
        };
        ensure!(depth < 32, "{} includes itself", word.display());
        let text: Vec<u8> = text
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&text)
            .iter()
            .copied()
            .filter(|byte| *byte != b'\r')
            .collect();
        let inner = shlex::bytes::split(&text).with_context(|| format!("{} has an unclosed quote", word.display()))?;
        inner.into_iter().try_for_each(|word| expand(OsString::from_vec(word), depth + 1, expanded))
    }
    let mut expanded = Vec::new();
    words.into_iter().try_for_each(|word| expand(word, 0, &mut expanded))?;
    Ok(expanded)
}

/// The shared and the static library that `-lNAME` looks for.
pub fn library_files(name: &OsStr) -> [OsString; 2] {
    [".so", ".a"].map(|ending| match name.as_bytes() {
        [b':', exact @ ..] => OsStr::from_bytes(exact).into(),
        _ => ["lib".as_ref(), name, ending.as_ref()].into_iter().collect(),
    })
}

pub fn is_built_in_framework(name: &OsStr) -> bool {
    BUILT_IN_FRAMEWORKS.iter().any(|framework| name == *framework)
}

fn file(path: PathBuf, language: Option<OsString>) -> Argument {
    let manual = path.file_stem().is_some_and(|stem| stem.as_bytes().ends_with(b".mrc"));
    let source = Source { path, language, manual };
    let compiled = has_extension(&source.path, &["m", "mi", "c", "i", "s", "S", "ll"]);
    if compiled || source.is_cxx() || source.language.is_some() {
        Argument::Source(source)
    } else {
        Argument::Binary(source.path)
    }
}
