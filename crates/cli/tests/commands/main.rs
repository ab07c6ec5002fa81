//! The commands, as a user runs them.

mod bad_input;
mod building;
mod caching;
mod clients;
mod guide;
mod inspecting;
mod leaks;
mod leaks_bad_input;
mod linking;
mod manual;
mod page;
mod projects;
mod running;
#[path = "../sandbox/mod.rs"]
mod sandbox;
mod tracing;

use sandbox::{Finish, Sandbox};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

/// Prints `VALUE`, a macro that is a number.
const PRINT_VALUE: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\", VALUE); }\n";

impl Sandbox {
    fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| drop(sandbox.write(name, text)));
        sandbox
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn script(&self, name: &str, body: &str) -> PathBuf {
        // A file that this process has written may still be open in another thread's child, and then cannot be run.
        self.command("cp").arg(self.write("script", &format!("#!/bin/sh\n{body}\n"))).arg(name).succeed();
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self.path(name)
    }

    /// The output of `objarc` with `line`, which must succeed.
    fn output_of(&self, line: &str) -> String {
        self.objarc(&[]).args(shlex::split(line).unwrap()).succeed().stdout
    }

    /// The output of a shell command that has `objarc` on its path, and must succeed.
    fn shell(&self, line: &str) -> String {
        let path = format!("{}:{}", sandbox::objarc().parent().unwrap().display(), std::env::var("PATH").unwrap());
        self.command("sh").args(["-ec", line]).env("PATH", path).env_remove("MAKEFLAGS").succeed().stdout
    }
}
