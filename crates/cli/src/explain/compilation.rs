//! Getting IR from clang: as ARC wrote it, and after optimisation.

use crate::arguments::Source;
use crate::folders;
use crate::program::Program;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::fs;
use tempfile::TempDir;

/// These follow the user's flags, which could otherwise take away what attribution needs. clang makes no code for an
/// unused static function, so the warning says why such a function has no calls.
const READABLE_IR: &[&str] = &[
    "-g",
    "-gcolumn-info",
    "-fno-discard-value-names",
    "-Xclang",
    "-disable-llvm-passes",
    "-Wunused-function",
    "-Wno-error=unused-function",
];

pub struct Compilation<'a> {
    program: &'a Program,
    pub source: &'a Source,
    folder: TempDir,
}

impl<'a> Compilation<'a> {
    pub fn new(program: &'a Program) -> Result<Self> {
        let arguments = &program.arguments;
        let source = match (&arguments.sources().collect::<Vec<_>>()[..], arguments.files().next()) {
            (&[source], _) => source,
            ([], Some(file)) => {
                bail!("{} is not a source; name a .m or .mm file, or add -x objective-c", file.display())
            }
            (several, _) => bail!("`explain` takes one source, and was given {}", several.len()),
        };
        ensure!(source.path.is_file(), "{} is not a regular file; save the source in one", source.path.display());
        if let Some(flag) = ["-E", "-M", "-MM", "-fsyntax-only"].iter().find(|flag| arguments.has_flag(flag)) {
            bail!("with {flag} clang makes no code to explain; leave it out");
        }
        Ok(Self { program, source, folder: folders::temporary()? })
    }

    pub fn is_arc(&self) -> bool {
        let flags = self.program.arguments.list.iter().flat_map(|argument| argument.flag_words());
        let last = flags.rev().find(|&flag| flag == "-fobjc-arc" || flag == "-fno-objc-arc");
        self.source.is_objective_c() && !self.source.manual && last.is_none_or(|flag| flag == "-fobjc-arc")
    }

    /// The flag that turns the optimiser on, if one does.
    pub fn optimisation(&self) -> Option<String> {
        let levels = self.program.arguments.values_of("-O").filter_map(|level| level.to_str());
        let level = levels.filter(|level| !level.starts_with("bjC")).last()?;
        (level != "0").then(|| format!("-O{level}"))
    }

    /// The IR with every call that clang inserted, before any pass has run.
    pub fn inserted(&self) -> Result<String> {
        self.emit(self.source, READABLE_IR)
    }

    /// Runs the passes that the user's flags ask for.
    pub fn optimise(&self, ir: &str) -> Result<String> {
        let path = self.folder.path().join("inserted.ll");
        fs::write(&path, ir).context("cannot write a temporary file; check TMPDIR")?;
        self.emit(&Source { path, language: None, manual: self.source.manual }, &["-fno-discard-value-names", "-w"])
    }

    fn emit(&self, source: &Source, flags: &[&str]) -> Result<String> {
        let Program { toolchain, arguments } = self.program;
        let output = self.folder.path().join("output.ll");
        let flags = flags.iter().chain(&["-fno-lto", "-S", "-emit-llvm", "-o"]);
        let job: Vec<&OsStr> = flags.map(OsStr::new).chain([output.as_os_str()]).collect();
        toolchain.with_advice(|log| toolchain.compile(arguments, source, &job, log))?;
        let bytes =
            fs::read(output).with_context(|| format!("clang made no IR from {}", self.source.path.display()))?;
        String::from_utf8(bytes).context("clang's IR is not text")
    }
}
