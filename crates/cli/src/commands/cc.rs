//! `objarc cc`.

use crate::arguments::{Arguments, Source};
use crate::process;
use crate::toolchain::{Linkage, Toolchain, ToolchainOptions};
use anyhow::Result;
use std::ffi::OsString;
use std::process::ExitCode;

/// With one of these, clang makes no executable and no shared library.
const STOPS_EARLY: &[&str] = &["-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only", "--analyze", "--precompile"];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    toolchain: ToolchainOptions,
    /// clang's arguments. ARC is off unless they include -fobjc-arc
    #[arg(value_name = "ARG", value_hint = clap::ValueHint::FilePath)]
    words: Vec<OsString>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let toolchain = Toolchain::find(&options.toolchain)?;
    let arguments = Arguments::parse(&options.words)?;
    let mut clang = toolchain.clang.command();
    clang.arg("--start-no-unused-arguments").args(toolchain.compile_flags()).arg("--end-no-unused-arguments");
    clang.args(&options.words);
    if arguments.files().next().is_some() && !arguments.has_flag(STOPS_EARLY) {
        clang.args(toolchain.link_flags(Linkage::Shared, arguments.sources().any(Source::is_cxx))?);
    }
    Err(process::replace(&mut clang))
}
