//! One program, and the checks that its opening comments ask for.

use crate::sandbox::{Finish, Sandbox, repository};
use std::collections::HashSet;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

const ABI: [&str; 5] = ["-fobjc-runtime=gnustep-2.0", "-fblocks", "-fobjc-exceptions", "-fexceptions", "-fPIC"];
const SIGABRT: i32 = 6;

static CLANG: LazyLock<String> = LazyLock::new(|| env::var("CLANG").unwrap_or("clang".into()));
static SUPPORT: LazyLock<PathBuf> = LazyLock::new(|| repository().join("tests/support"));

/// A folder with the output of `objarc install` and the compiled root class, made once.
static BARE_RUNTIME: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("prefix-{}", CLANG.replace('/', "-")));
    let sandbox = Sandbox::new();
    sandbox.objarc(&["install", "--prefix"]).arg(&prefix).succeed();
    let mut clang = sandbox.command(&*CLANG);
    clang.args(ABI).arg("-I").arg(prefix.join("include")).args(["-O1", "-c"]).arg(SUPPORT.join("root.m"));
    clang.arg("-o").arg(prefix.join("root.o")).succeed();
    prefix
});

pub struct Case {
    source: PathBuf,
    text: String,
    level: &'static str,
    sandbox: Sandbox,
}

impl Case {
    pub fn read(source: PathBuf, level: &'static str) -> Self {
        let text = String::from_utf8_lossy(&fs::read(&source).unwrap()).into_owned();
        Self { source, text, level, sandbox: Sandbox::new() }
    }

    pub fn check(&self) {
        if let Some(message) = self.directives("error").next() {
            self.check_rejected(message);
        } else if self.directives("expect").next().is_some() {
            self.check_diagnosed();
        } else {
            let plugin = self.text.contains("#ifdef PLUGIN").then(|| self.sandbox.path("plugin.so"));
            if plugin.is_some() {
                self.linker("cc").args(["-DPLUGIN", "-shared", "-fPIC", "-o", "plugin.so"]).succeed();
            }
            self.link_program();
            self.check_run(self.program().args(plugin));
        }
    }

    /// The values of the `// NAME: VALUE` lines among the comments that open the file.
    fn directives<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let opening = self.text.lines().map_while(|line| line.strip_prefix("//"));
        opening.filter_map(move |line| Some(line.trim_start().strip_prefix(name)?.strip_prefix(':')?.trim()))
    }

    fn words(&self, name: &str) -> Vec<String> {
        self.directives(name).flat_map(|line| shlex::split(line).expect("unbalanced quotes")).collect()
    }

    fn environment(&self) -> Vec<(String, String)> {
        let pair = |word: &String| word.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
        self.words("env").iter().map(|word| pair(word).expect("env takes NAME=VALUE")).collect()
    }

    fn flags(&self) -> Vec<String> {
        [vec![self.level.to_owned(), format!("-I{}", SUPPORT.display())], self.words("flags")].concat()
    }

    fn objarc(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.objarc(arguments);
        command.env("CLANG", &*CLANG).args(self.flags());
        command
    }

    fn is_on_bare_runtime(&self) -> bool {
        self.text.contains("\"root.h\"")
    }

    /// A command that compiles and links the source: plain clang on the bare runtime, and otherwise `objarc VERB`.
    fn linker(&self, verb: &str) -> Command {
        if !self.is_on_bare_runtime() {
            let mut command = self.objarc(&[verb]);
            command.arg(&self.source);
            return command;
        }
        let prefix = BARE_RUNTIME.display();
        let mut command = self.sandbox.command(&*CLANG);
        command.args(ABI).arg(format!("-I{prefix}/include")).args(self.flags()).arg(&self.source);
        command.args([format!("-L{prefix}/lib"), format!("-Wl,-rpath,{prefix}/lib")]);
        command
            .args(["-lobjc", "-lpthread", "-ldl"])
            .args(self.source.extension().filter(|e| *e == "mm").map(|_| "-lstdc++"));
        command
    }

    fn link_program(&self) {
        let mut link = self.linker(&env::var("LINK").unwrap_or("cc".into()));
        let companion = self.source.with_extension("mrc.m");
        if companion.exists() {
            self.objarc(&["cc"]).args(["-fno-objc-arc", "-c", "-o", "mrc.o"]).arg(companion).succeed();
            link.arg("mrc.o");
        }
        link.args(self.is_on_bare_runtime().then(|| BARE_RUNTIME.join("root.o"))).args(["-o", "program"]).succeed();
    }

    /// The built program, under any command that `RUNNER` or the file names.
    fn program(&self) -> Command {
        let runner = shlex::split(&env::var("RUNNER").unwrap_or_default()).expect("unbalanced quotes");
        let mut words =
            runner.into_iter().chain(self.words("runner")).map(PathBuf::from).chain([self.sandbox.path("program")]);
        let mut command = self.sandbox.command(words.next().unwrap());
        command.args(words);
        command
    }

    fn check_run(&self, program: &mut Command) {
        let done = program.envs(self.environment()).finish();
        let ended_well = match self.directives("abort").next() {
            Some(_) => done.status.signal() == Some(SIGABRT),
            None => done.status.success(),
        };
        assert!(ended_well, "the program ended with {}\n{}{}", done.status, done.stdout, done.stderr);
        for text in self.directives("abort").chain(self.directives("stderr")) {
            assert!(done.stderr.contains(text), "standard error lacks: {text}\n{}", done.stderr);
        }
        if let Ok(expected) = fs::read_to_string(self.source.with_extension("stdout")) {
            assert!(done.stdout == expected, "the output should be:\n{expected}\nbut is:\n{}", done.stdout);
        }
    }

    fn check_rejected(&self, message: &str) {
        let done = self.objarc(&["cc", "-c", "-o", "/dev/null"]).arg(&self.source).finish();
        let mut errors = done.stderr.lines().filter_map(|line| line.split_once("error: "));
        let refused = !done.status.success() && errors.any(|(_, error)| error.contains(message));
        assert!(refused, "not refused with: {message}\n{}", done.stderr);
    }

    fn check_diagnosed(&self) {
        let done = self.objarc(&["leaks", "--json", "report.json"]).arg(&self.source).envs(self.environment()).finish();
        let shown = format!("{}\n{}{}", done.status, done.stdout, done.stderr);
        let report = fs::read(self.sandbox.path("report.json")).unwrap_or_else(|_| panic!("no report; {shown}"));
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        let findings = report["findings"].as_array().expect("the report has no findings array");
        for expected in self.directives("expect") {
            let mut words = expected.split_whitespace();
            let kind = words.next().expect("expect takes a kind");
            if kind == "clean" {
                assert!(findings.is_empty() && done.status.success(), "not clean; {shown}");
                continue;
            }
            let found = findings.iter().filter(|finding| finding["kind"] == kind).any(|finding| {
                let text = finding.to_string();
                let names: HashSet<_> = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
                words.clone().all(|word| names.contains(word))
            });
            assert!(found && !done.status.success(), "wanted a finding of: {expected}; {shown}");
        }
    }
}
