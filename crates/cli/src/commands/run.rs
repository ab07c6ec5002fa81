//! `objarc run`.

use crate::process;
use crate::program::ProgramOptions;
use anyhow::{Result, ensure};
use std::process::{Command, ExitCode};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    program: ProgramOptions,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let program = options.program.program(&[])?;
    ensure!(program.arguments.output.is_none(), "`run` keeps no executable; use `objarc build` with -o");
    let executable = program.build_cached()?;
    Err(process::replace(Command::new(&executable.path).args(options.program.split().1)))
}
