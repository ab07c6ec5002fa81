//! The `objarc` command: a driver for clang that carries the runtime, Foundation and their headers.

// A module imports only from the groups before its own. tests/layering.rs holds them to that.

// Files, processes and text.
mod arguments;
mod depfile;
mod folders;
mod payload;
mod process;
mod source_file;
mod stamp;
mod terminal;

// The compiler, the linker and running programs.
mod advice;
mod cache;
mod clang;
mod linker;
mod prefix;
mod supervisor;
mod symbols;

// The compiler with objarc's headers and libraries.
mod toolchain;

// A user's sources, and building them.
mod program;

// What the larger commands do.
mod explain;
mod leaks;
mod trace;

// The command line.
mod commands;

use std::process::ExitCode;

fn main() -> ExitCode {
    linker::Request::received()
        .map_or_else(commands::run, |request| request.serve())
        .unwrap_or_else(|error| process::report(&error))
}
