//! The link step.
//!
//! clang is told that objarc is its linker. objarc then sees the whole link line, with clang's temporary objects on it,
//! adds what those need, and runs the real linker. So `cc` need not guess whether or what clang will link.

mod inputs;
mod libraries;
mod line;
mod record;
mod selectors;
mod sends;

pub use record::Record;

use crate::{folders, process};
use anyhow::Result;
use line::Line;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

/// Carries the [`Request`] through clang.
const VARIABLE: &str = "OBJARC_LINK_REQUEST";

/// Which command the link is for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Cc,
    Run,
    Build,
}

/// Paths are `OsString`s, since JSON can hold those even when they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub purpose: Purpose,
    pub linker: OsString,
    pub clang: OsString,
    /// The folder with objarc's libraries.
    pub lib: OsString,
    /// The folder with GNUstep Base, if that replaces the built-in Foundation.
    pub base_lib: Option<OsString>,
    /// A file in which to keep a [`Record`] of the link.
    pub record: Option<OsString>,
}

impl Request {
    /// Makes `clang` hand any link that it does to [`Request::serve`]. Call this after adding the user's flags.
    pub fn attach(&self, clang: &mut Command) -> Result<()> {
        let mut flag = OsString::from("--ld-path=");
        flag.push(env::current_exe()?);
        clang.arg("--start-no-unused-arguments").arg(flag).arg("--end-no-unused-arguments");
        clang.env(VARIABLE, serde_json::to_string(self)?);
        Ok(())
    }

    /// The request, if clang has started this process as its linker.
    pub fn received() -> Option<Self> {
        serde_json::from_str(&env::var(VARIABLE).ok()?).ok()
    }

    pub fn serve(&self) -> Result<ExitCode> {
        self.link(Line::parse(env::args_os().skip(1))?)?;
        Ok(ExitCode::SUCCESS)
    }

    /// Links `output` as clang did before. That saves starting clang, which is a good part of a small build.
    pub fn repeat(&self, earlier: Record, output: &Path) -> Result<()> {
        self.link(earlier.line_for(output))
    }

    fn link(&self, mut line: Line) -> Result<()> {
        let work = folders::temporary()?;
        if let Some(path) = &self.record {
            Record::of(&line).write(path.as_ref())?;
        }
        if !line.has(&["-r", "--relocatable"]) {
            let found = inputs::survey(self, &mut line, work.path())?;
            // A wrapped or redirected symbol would have no copies after it.
            if self.purpose == Purpose::Build && !line.is_shared_library() && !line.mentions("objc_msgSend") {
                sends::spread(&mut line, work.path())?;
            }
            libraries::add(self, &found, &mut line);
            let object = work.path().join("selectors.o");
            fs::write(&object, found.selectors.object(!line.is_shared_library())?)?;
            line.add_first([object]);
            line.add_first(selectors::BOUNDS.map(|name| format!("--export-dynamic-symbol={name}")));
        }
        let mut linker = Command::new(&self.linker);
        process::run(linker.args(line.finish(work.path())?).env_remove(VARIABLE))
    }
}
