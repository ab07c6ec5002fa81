//! `objarc install`.

use crate::prefix::Prefix;
use anyhow::Result;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Options {
    /// The folder that gets lib/ and include/
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    prefix: PathBuf,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let prefix = Prefix::install(&options.prefix)?;
    writeln!(stdout(), "Installed the libraries and headers in {}", prefix.root().display())?;
    Ok(ExitCode::SUCCESS)
}
