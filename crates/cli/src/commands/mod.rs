//! The command line.

mod build;
mod cc;
mod clangd;
mod doctor;
mod install;
mod run;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use std::ffi::OsString;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

/// Objective-C with ARC on Linux
#[derive(Parser)]
#[command(name = "objarc", version)]
enum Cli {
    /// Build a program, unless it is unchanged, and run it
    Run(run::Options),
    /// Make an optimised executable that runs without objarc
    Build(build::Options),
    /// Run clang with objarc's flags, headers and shared libraries
    Cc(cc::Options),
    /// Show the calls that ARC put on each source line, and why
    Explain(crate::explain::Options),
    /// Run a program, and report its cycles, leaks and misuse of objects
    Leaks(crate::leaks::Options),
    /// Write the libraries, the headers, and files for pkg-config and CMake
    Install(install::Options),
    /// Check the toolchain, and say how to mend it
    Doctor(doctor::Options),
    /// Print a .clangd file, with which editors find objarc's headers
    Clangd(clangd::Options),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Man {
        #[arg(value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
    },
}

pub fn run() -> Result<ExitCode> {
    match Cli::parse_from(own_options_first(std::env::args_os().collect())) {
        Cli::Run(options) => run::run(&options),
        Cli::Build(options) => build::run(&options),
        Cli::Cc(options) => cc::run(&options),
        Cli::Explain(options) => crate::explain::run(&options),
        Cli::Leaks(options) => crate::leaks::run(&options),
        Cli::Install(options) => install::run(&options),
        Cli::Doctor(options) => doctor::run(&options),
        Cli::Clangd(options) => clangd::run(&options),
        Cli::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "objarc", &mut script);
            stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
        Cli::Man { folder } => {
            let written =
                std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
            written.with_context(|| format!("cannot write to {}", folder.display()))?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// A command that takes clang's flags has them mixed with its own options. This moves its own to the front, and puts
/// `--` before the rest so that clap leaves them alone.
fn own_options_first(words: Vec<OsString>) -> Vec<OsString> {
    let mut cli = Cli::command();
    cli.build();
    let command = words.get(1).and_then(|name| cli.find_subcommand(name));
    let Some(command) = command.filter(|command| command.get_positionals().any(|arg| arg.get_id() == "words")) else {
        return words;
    };
    let mut words = words.into_iter();
    let mut own: Vec<OsString> = words.by_ref().take(2).collect();
    let mut rest = vec![OsString::from("--")];
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let (name, joined) = text.split_once('=').map_or((&*text, false), |(name, _)| (name, true));
        let long = if name == "-h" { Some("help") } else { name.strip_prefix("--") };
        if let Some(option) = command.get_arguments().find(|option| long.is_some() && option.get_long() == long) {
            let value_follows = !joined && option.get_action().takes_values() && !option.is_require_equals_set();
            own.push(word);
            own.extend(words.by_ref().take(value_follows.into()));
        } else {
            let for_the_program = if word == "--" { usize::MAX } else { 0 };
            rest.push(word);
            rest.extend(words.by_ref().take(for_the_program));
        }
    }
    [own, rest].concat()
}
