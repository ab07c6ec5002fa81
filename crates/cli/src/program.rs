//! A program as `run`, `build`, `explain` and `leaks` take it: `[FLAGS] FILE... [-- ARGS]`.

use crate::arguments::{Argument, Arguments, Source};
use crate::toolchain::{Linkage, Toolchain, ToolchainOptions};
use crate::{cache, payload, process, stamp};
use anyhow::{Result, anyhow, ensure};
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Variables that change what clang makes of the same command line.
const CLANG_VARIABLES: [&str; 8] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "OBJC_INCLUDE_PATH",
    "OBJCPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CCC_OVERRIDE_OPTIONS",
    "SOURCE_DATE_EPOCH",
];

/// Flatten this into a command's options. The command's own long options may then stand anywhere before `--`.
#[derive(clap::Args)]
pub struct ProgramOptions {
    /// Compile FILE without ARC, as a name ending in .mrc.m also does
    #[arg(long, value_name = "FILE")]
    mrc: Vec<PathBuf>,
    #[command(flatten)]
    toolchain: ToolchainOptions,
    /// clang's flags, and sources, objects and libraries. What follows `--` goes to the program
    #[arg(value_name = "FLAG|FILE", value_hint = clap::ValueHint::FilePath)]
    words: Vec<OsString>,
}

impl ProgramOptions {
    /// The words before `--`, and those after it.
    pub fn split(&self) -> (&[OsString], &[OsString]) {
        match self.words.iter().position(|word| word == "--") {
            Some(at) => (&self.words[..at], &self.words[at + 1..]),
            None => (&self.words, &[]),
        }
    }

    /// Checks the files and finds the compiler. `defaults` are flags that the user's own override.
    pub fn program(&self, defaults: &[&str]) -> Result<Program> {
        let words: Vec<OsString> = defaults.iter().map(OsString::from).chain(self.split().0.to_vec()).collect();
        let mut arguments = Arguments::parse(&words)?;
        for path in &self.mrc {
            mark_manual(&mut arguments, path)?;
        }
        ensure!(arguments.files().next().is_some(), "no file was given; name at least one, such as main.m");
        arguments.files().try_for_each(check_readable)?;
        Ok(Program { toolchain: Toolchain::find(&self.toolchain)?, arguments })
    }
}

fn check_readable(path: &Path) -> Result<()> {
    let problem = match fs::File::open(path).and_then(|file| file.metadata()) {
        Ok(file) if file.is_dir() => "it is a folder".to_owned(),
        Err(error) if path != "-" => error.to_string(),
        _ => return Ok(()),
    };
    Err(anyhow!(
        "cannot read {}: {problem}; check the path, and put the program's arguments after `--`",
        path.display()
    ))
}

/// Marks the source at `path`, adding it if it is not listed.
fn mark_manual(arguments: &mut Arguments, path: &Path) -> Result<()> {
    check_readable(path)?;
    let wanted = path.canonicalize()?;
    for argument in &mut arguments.list {
        if let Argument::Source(source) = argument
            && source.path.canonicalize().is_ok_and(|path| path == wanted)
        {
            source.manual = true;
            return Ok(());
        }
    }
    arguments.list.insert(0, Argument::Source(Source { path: path.into(), language: None, manual: true }));
    Ok(())
}

pub struct Program {
    pub toolchain: Toolchain,
    pub arguments: Arguments,
}

impl Program {
    /// The program, linked to the shared libraries, from the cache. It is built first if anything has changed.
    pub fn build_cached(&self) -> Result<cache::Executable> {
        let Toolchain { clang, prefix, base } = &self.toolchain;
        let tools = (payload::VERSION, stamp::of(&env::current_exe()?), &clang.path, stamp::of(&clang.path));
        let surroundings = (env::current_dir()?, CLANG_VARIABLES.map(env::var_os), prefix.root(), base);
        let name = self.arguments.files().last().and_then(Path::file_stem).unwrap_or("program".as_ref());
        cache::executable(&stamp::digest((tools, surroundings, &self.arguments)), name, |work, output| {
            self.build(Linkage::Shared, work, output)
        })
    }

    /// Compiles in the folder `work` and links `output`. Returns the files that the result depends on.
    pub fn build(&self, linkage: Linkage, work: &Path, output: &Path) -> Result<Vec<PathBuf>> {
        let mut inputs: Vec<PathBuf> = self.arguments.files().map(PathBuf::from).collect();
        let mut link = self.toolchain.clang.command();
        link.arg("-Qunused-arguments");
        for (index, argument) in self.arguments.list.iter().enumerate() {
            match argument {
                Argument::Source(source) => {
                    let (object, rule) = (work.join(format!("{index}.o")), work.join(format!("{index}.d")));
                    let mut compile = self.toolchain.compile_command(&self.arguments, source);
                    process::run(compile.args(["-c", "-MD", "-MT", "o", "-MF"]).arg(&rule).arg("-o").arg(&object))?;
                    inputs.extend(prerequisites(&fs::read(rule).unwrap_or_default()));
                    link.arg(object)
                }
                Argument::Binary(path) => link.arg(path),
                Argument::Flag(..) => link.args(argument.flag_words()),
            };
        }
        link.args(self.toolchain.link_flags(linkage, self.arguments.sources().any(Source::is_cxx))?);
        process::run(link.arg("-o").arg(output))?;
        for folder in self.arguments.values_of("-L") {
            for name in self.arguments.values_of("-l") {
                inputs.extend(["a", "so"].map(|kind| Path::new(folder).join(format!("lib{}.{kind}", name.display()))));
            }
        }
        Ok(inputs)
    }
}

/// The files in a make rule as clang writes it.
fn prerequisites(rule: &[u8]) -> Vec<PathBuf> {
    let mut words = vec![Vec::new()];
    let mut bytes = rule.iter().copied().skip_while(|byte| *byte != b':').skip(1).peekable();
    while let Some(byte) = bytes.next() {
        let literal = match byte {
            b'\n' => break,
            b'\\' if bytes.next_if_eq(&b'\n').is_some() => None,
            b'\\' => bytes.next_if(|next| b" #".contains(next)).or(Some(byte)),
            b'$' => bytes.next_if_eq(&b'$').or(Some(byte)),
            b' ' => None,
            _ => Some(byte),
        };
        match (literal, words.last_mut()) {
            (Some(byte), Some(word)) => word.push(byte),
            _ => words.push(Vec::new()),
        }
    }
    words.into_iter().filter(|word| !word.is_empty()).map(|word| OsString::from_vec(word).into()).collect()
}
