//! The `objarc` command: a driver for clang that carries the runtime, Foundation and their headers.

mod advice;
mod arguments;
mod cache;
mod clang;
mod commands;
mod depfile;
mod explain;
mod folders;
mod leaks;
mod linker;
mod payload;
mod prefix;
mod process;
mod program;
mod source_file;
mod stamp;
mod supervisor;
mod symbols;
mod toolchain;
mod trace;

use std::process::ExitCode;

fn main() -> ExitCode {
    linker::Request::received()
        .map_or_else(commands::run, |request| request.serve())
        .unwrap_or_else(|error| process::report(&error))
}
