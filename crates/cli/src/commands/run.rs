//! `objarc run`.

use crate::process;
use crate::program::ProgramOptions;
use anyhow::{Result, ensure};
use std::process::{Command, ExitCode};

#[derive(clap::Args)]
pub struct Options {
    /// Print each allocation, retain, release and pool as it happens, for CLASS and its subclasses or for every class
    #[arg(long, value_name = "CLASS", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    trace: Option<String>,
    #[command(flatten)]
    program: ProgramOptions,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let program = options.program.program(if options.trace.is_some() { &["-g"] } else { &[] })?;
    ensure!(program.arguments.output.is_none(), "`run` keeps no executable; use `objarc build` with -o");
    let executable = program.build_cached()?;
    let mut command = Command::new(&executable.path);
    command.args(options.program.split().1);
    match &options.trace {
        Some(class) => crate::trace::run(&mut command, class),
        None => Err(process::replace(&mut command)),
    }
}
