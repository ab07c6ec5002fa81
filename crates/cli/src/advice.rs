//! What to do about an error that comes from something the built-in Foundation lacks.

use crate::process;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs;
use std::io::{Write, stderr};
use std::process::Command;

pub const GET_DISPATCH: &str =
    "install libdispatch in /usr/local, or give -I and -L for it (conda-forge has it as `libdispatch`)";

/// The end of clang's error for an `@import`.
pub const NEEDS_MODULES: &str = "when modules are disabled";

/// Parts of the errors in which clang says that a name is not declared.
const UNDECLARED: &[&str] = &[
    "file not found",
    "unknown type name",
    "unknown receiver",
    "undeclared",
    "implicit declaration",
    "forward declaration",
    "forward class",
    "cannot find interface",
    "cannot find protocol",
    "no type or protocol named",
    "no visible @interface",
    "not found on object",
];

/// Has clang copy its diagnostics to a file, which leaves its own output and colours as they are.
pub struct Log(tempfile::TempPath);

impl Log {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::NamedTempFile::new().context("cannot make a temporary file; check TMPDIR")?.into_temp_path()))
    }

    pub fn attach(&self, clang: &mut Command) {
        clang.env("CC_LOG_DIAGNOSTICS", "1").env("CC_LOG_DIAGNOSTICS_FILE", &self.0);
    }

    /// Passes on `outcome`. If that is clang's failure, first prints any advice.
    pub fn advise<T>(&self, outcome: Result<T>, has_base: bool) -> Result<T> {
        if outcome.as_ref().is_err_and(|error| error.is::<process::ToolFailed>()) {
            let log = String::from_utf8_lossy(&fs::read(&self.0).unwrap_or_default()).into_owned();
            // Where an `@import` was refused, every name is missing.
            let jobs = log.split("<key>main-file</key>").filter(|job| !job.contains(NEEDS_MODULES));
            let names: BTreeSet<String> = jobs.flat_map(str::lines).filter_map(missing_name).collect();
            let missing = |test: fn(&str) -> bool| {
                names.iter().map(String::as_str).filter(|name| test(name)).collect::<Vec<_>>().join(", ")
            };
            let foundation = missing(is_foundations);
            if !foundation.is_empty() && !has_base {
                writeln!(
                    stderr(),
                    "objarc: if the name is right and <Foundation/Foundation.h> is imported, the built-in Foundation lacks \
                     {foundation}. GNUstep Base has more: build it as objarc's docs/gnustep.md says, and add --gnustep PREFIX."
                )?;
            }
            let dispatch = missing(|name| name.to_lowercase().starts_with("dispatch"));
            if !dispatch.is_empty() {
                writeln!(stderr(), "objarc: the built-in GCD lacks {dispatch}. For all of it, {GET_DISPATCH}.")?;
            }
        }
        outcome
    }
}

/// What a line of the log, which is XML, says is missing. A missing member is `Class's member`.
fn missing_name(line: &str) -> Option<String> {
    let quoted: Vec<&str> = line.split("&apos;").skip(1).step_by(2).collect();
    let complaint = *UNDECLARED.iter().find(|part| line.contains(*part))?;
    let member = |class: &str, member| Some(format!("{}'s {member}", class.split([' ', '&']).next()?));
    match (complaint, &quoted[..]) {
        ("no visible @interface", [class, name, ..]) | ("not found on object", [name, class, ..]) => {
            member(class, name)
        }
        (_, [name, ..]) => Some((*name).to_owned()),
        _ => None,
    }
}

fn is_foundations(name: &str) -> bool {
    ["NS", "Foundation/", "GNUstepBase/"].iter().any(|start| name.starts_with(start))
}
