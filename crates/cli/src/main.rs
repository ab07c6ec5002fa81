//! The `objarc` command: a driver for clang that carries the runtime, Foundation and their headers.

mod arguments;
mod cache;
mod clang;
mod commands;
mod folders;
mod payload;
mod prefix;
mod process;
mod program;
mod stamp;
mod toolchain;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run().unwrap_or_else(|error| process::report(&error))
}
