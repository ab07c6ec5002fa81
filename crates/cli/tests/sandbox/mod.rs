//! A folder for one test, and running commands in it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use wait_timeout::ChildExt;

/// Long enough for a loaded machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// The command under test: `OBJARC`, or else the one that cargo built.
pub fn objarc() -> PathBuf {
    std::env::var_os("OBJARC").map_or(env!("CARGO_BIN_EXE_objarc").into(), PathBuf::from)
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `program`, set to run here and to leave the user's own cache and data folders alone.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null()).env_remove("LD_LIBRARY_PATH");
        command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR")).env("XDG_CACHE_HOME", self.path("cache"));
        command
    }

    pub fn objarc(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(objarc());
        command.args(arguments);
        command
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

pub trait Finish {
    /// Runs to the end, whatever the status.
    fn finish(&mut self) -> Outcome;

    /// Runs to the end, which must be a success.
    fn succeed(&mut self) -> Outcome;
}

impl Finish for Command {
    fn finish(&mut self) -> Outcome {
        let streams = tempfile::tempdir().unwrap();
        let [out, err] = ["out", "err"].map(|name| streams.path().join(name));
        let mut child = self.stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap()).spawn().unwrap();
        let answered = child.wait_timeout(PATIENCE).unwrap().is_some();
        child.kill().unwrap();
        let status = child.wait().unwrap();
        let [stdout, stderr] = [out, err].map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned());
        assert!(answered, "no answer in {PATIENCE:?} from {self:?}\n{stderr}");
        Outcome { status, stdout, stderr }
    }

    fn succeed(&mut self) -> Outcome {
        let done = self.finish();
        assert!(done.status.success(), "{self:?}\n{}\n{}{}", done.status, done.stdout, done.stderr);
        done
    }
}
