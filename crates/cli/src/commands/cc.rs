//! `objarc cc`.

use crate::arguments::{self, Arguments};
use crate::linker::Purpose;
use crate::process;
use crate::toolchain::{Toolchain, ToolchainOptions};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::process::ExitCode;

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
    let mut words = options.words.iter().peekable();
    while let Some(word) = words.next() {
        let built_in = word == "-framework" && words.next_if(|name| arguments::is_built_in_framework(name)).is_some();
        clang.args((!built_in).then_some(word));
    }
    if arguments.sources().any(|source| source.manual) && arguments.has_flag("-fobjc-arc") {
        let alone = arguments.sources().all(|source| source.manual);
        ensure!(alone, "one clang command cannot mix ARC and .mrc.m files; compile them apart, with -c");
        clang.arg("-fno-objc-arc");
    }
    toolchain.link_request(&arguments, Purpose::Cc).attach(&mut clang)?;
    toolchain.with_advice(|log| {
        log.attach(&mut clang);
        process::run(&mut clang)
    })?;
    Ok(ExitCode::SUCCESS)
}
