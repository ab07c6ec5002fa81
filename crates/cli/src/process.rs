//! Running other programs, and ending this one.

use anyhow::{Context, Error, Result};
use std::fmt;
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};

/// A tool failed and has said why, so objarc adds nothing and passes on its status.
#[derive(Debug)]
pub struct ToolFailed(pub ExitStatus);

impl fmt::Display for ToolFailed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for ToolFailed {}

/// Runs a tool to its end, on this process's streams.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_run(command))?;
    if status.success() { Ok(()) } else { Err(ToolFailed(status).into()) }
}

/// Becomes `command`, so that signals and the exit status need no relaying. Returns only if it cannot.
pub fn replace(command: &mut Command) -> Error {
    Error::new(command.exec()).context(cannot_run(command))
}

pub fn cannot_run(command: &Command) -> String {
    format!("cannot run {}", command.get_program().display())
}

/// The status that a shell would report.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    ExitCode::from(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
}

/// Prints `error` as one line, unless it needs no words, and returns the status to exit with.
pub fn report(error: &Error) -> ExitCode {
    if let Some(ToolFailed(status)) = error.downcast_ref() {
        return exit_code(*status);
    }
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "objarc: {error:#}");
    ExitCode::FAILURE
}
