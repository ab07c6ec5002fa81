//! A program as `run`, `build`, `explain` and `leaks` take it: `[FLAGS] FILE... [-- ARGS]`.

use crate::arguments::{Argument, Arguments, Source};
use crate::cache::{Executable, Products};
use crate::linker::{Purpose, Record, Request};
use crate::toolchain::{Toolchain, ToolchainOptions};
use crate::{advice, cache, depfile, folders, payload, process, stamp, symbols};
use anyhow::{Result, anyhow, bail, ensure};
use object::read::elf::Dynamic;
use object::{Object, ObjectKind, elf};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};

/// Variables that change what clang makes of the same command line.
const CLANG_VARIABLES: [&str; 8] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "OBJC_INCLUDE_PATH",
    "OBJCPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CCC_OVERRIDE_OPTIONS",
    "SOURCE_DATE_EPOCH",
];

/// Flatten this into a command's options. The command's own long options may then stand anywhere before `--`.
#[derive(clap::Args)]
pub struct ProgramOptions {
    /// Compile FILE without ARC, as a name ending in .mrc.m also does
    #[arg(long, value_name = "FILE")]
    mrc: Vec<PathBuf>,
    #[command(flatten)]
    toolchain: ToolchainOptions,
    /// clang's flags, and sources, objects and libraries. What follows `--` goes to the program
    #[arg(value_name = "FLAG|FILE", value_hint = clap::ValueHint::FilePath)]
    words: Vec<OsString>,
}

impl ProgramOptions {
    /// The words before `--`, and those after it.
    pub fn split(&self) -> (&[OsString], &[OsString]) {
        match self.words.iter().position(|word| word == "--") {
            Some(at) => (&self.words[..at], &self.words[at + 1..]),
            None => (&self.words, &[]),
        }
    }

    /// Checks the files and finds the compiler. `defaults` are flags that the user's own override.
    pub fn program(&self, defaults: &[&str]) -> Result<Program> {
        let words: Vec<OsString> = defaults.iter().map(OsString::from).chain(self.split().0.to_vec()).collect();
        let mut arguments = Arguments::parse(&words)?;
        for path in &self.mrc {
            mark_manual(&mut arguments, path)?;
        }
        ensure!(arguments.files().next().is_some(), "no file was given; name at least one, such as main.m");
        arguments.files().try_for_each(check_readable)?;
        if let Some(path) = arguments.files().find(|path| is_executable(path)) {
            // A bare name would be looked for on the `PATH`.
            let command = if path.components().count() == 1 { Path::new(".").join(path) } else { path.into() };
            bail!(
                "{} is already a program; name its sources, or check it as it is with `objarc leaks -- {}`",
                path.display(),
                shlex::try_quote(&command.to_string_lossy())?
            );
        }
        Ok(Program { toolchain: Toolchain::find(&self.toolchain)?, arguments })
    }
}

fn check_readable(path: &Path) -> Result<()> {
    let problem = match fs::File::open(path).and_then(|file| file.metadata()) {
        Ok(file) if file.is_dir() => "it is a folder".to_owned(),
        Err(error) if path != "-" => error.to_string(),
        _ => return Ok(()),
    };
    Err(anyhow!(
        "cannot read {}: {problem}; check the path, and put the program's arguments after `--`",
        path.display()
    ))
}

fn is_executable(path: &Path) -> bool {
    symbols::map(path).is_some_and(|file| {
        let is_movable =
            |entry: Dynamic| entry.tag == elf::DT_FLAGS_1 && elf::DynamicFlags1(entry.val).contains(elf::DF_1_PIE);
        file.kind() == ObjectKind::Executable
            || file.elf_dynamic_table().is_ok_and(|table| table.iter().any(is_movable))
    })
}

/// Marks the source at `path`, adding it if it is not listed.
fn mark_manual(arguments: &mut Arguments, path: &Path) -> Result<()> {
    check_readable(path)?;
    for argument in &mut arguments.list {
        if let Argument::Source(source) = argument
            && folders::is_same_file(&source.path, path)
        {
            source.manual = true;
            return Ok(());
        }
    }
    arguments.list.insert(0, Argument::Source(Source { path: path.into(), language: None, manual: true }));
    Ok(())
}

pub struct Program {
    pub toolchain: Toolchain,
    pub arguments: Arguments,
}

impl Program {
    /// The program, linked to the shared libraries, from the cache. It is built first if anything has changed.
    pub fn build_cached(&self) -> Result<Executable> {
        let Toolchain { clang, prefix, base } = &self.toolchain;
        let tools = (payload::VERSION, stamp::of(&env::current_exe()?), &clang.path, stamp::of(&clang.path));
        let surroundings = (env::current_dir()?, CLANG_VARIABLES.map(env::var_os), prefix.root(), base);
        let name = self.arguments.files().last().and_then(Path::file_stem).unwrap_or("program".as_ref());
        cache::executable(&stamp::digest((tools, surroundings, &self.arguments)), name, |objects, output| {
            self.build(Purpose::Run, objects, output)
        })
    }

    /// Brings `objects` up to date and links `output`. Returns the files that the result depends on.
    pub fn build(&self, purpose: Purpose, objects: &Products, output: &Path) -> Result<Vec<PathBuf>> {
        if let Some(flag) =
            ["-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"].iter().find(|flag| self.arguments.has_flag(flag))
        {
            bail!("with {flag} clang makes no program; leave it out, or use `objarc cc`");
        }
        fs::create_dir_all(&objects.0)?;
        let mut inputs = self.toolchain.with_advice(|log| self.compile_all(objects, log))?;
        let record = objects.path("linked");
        let request =
            Request { record: Some(record.clone().into()), ..self.toolchain.link_request(&self.arguments, purpose) };
        match Record::read(&record).ok().filter(Record::can_repeat) {
            Some(earlier) => request.repeat(earlier, output)?,
            None => self.link_through_clang(&request, objects, output)?,
        }
        inputs.extend(Record::read(&record)?.inputs().filter(|path| !path.starts_with(&objects.0)));
        Ok(inputs)
    }

    fn link_through_clang(&self, request: &Request, objects: &Products, output: &Path) -> Result<()> {
        let mut link = self.toolchain.clang.command();
        link.arg("-Qunused-arguments");
        let mut object_paths = (0..).map(|index| objects.path(object_name(index)));
        for argument in &self.arguments.list {
            match argument {
                Argument::Source(_) => link.args(object_paths.next()),
                Argument::Binary(path) => link.arg(path),
                Argument::Flag(..) => link.args(argument.flag_words()),
            };
        }
        request.attach(link.arg("-o").arg(output))?;
        process::run(&mut link)
    }

    /// Compiles the sources that have changed, on every core, and returns the files that all of them read.
    fn compile_all(&self, objects: &Products, log: &advice::Log) -> Result<Vec<PathBuf>> {
        let sources: Vec<&Source> = self.arguments.sources().collect();
        let workers = thread::available_parallelism()?.get().min(sources.len());
        let queue = Mutex::new(sources.into_iter().enumerate());
        let next = || queue.lock().ok()?.next();
        let work = || {
            let compile =
                |(index, source)| objects.refresh(object_name(index), |object| self.compile(source, object, log));
            std::iter::from_fn(next).map(compile).collect::<Vec<_>>()
        };
        let outcomes = thread::scope(|scope| {
            let threads: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
            threads
                .into_iter()
                .flat_map(|thread| thread.join().expect("a compiling thread panicked"))
                .collect::<Vec<_>>()
        });
        Ok(outcomes.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    fn compile(&self, source: &Source, object: &Path, log: &advice::Log) -> Result<Vec<PathBuf>> {
        let rule = object.with_extension("d");
        // The object is built in a passing folder, where a `.dwo` file beside it would be lost.
        let flags = ["-gno-split-dwarf", "-c", "-MD", "-MT", "object", "-MF"].map(OsStr::new);
        let job = [&flags[..], &[rule.as_os_str(), "-o".as_ref(), object.as_os_str()]].concat();
        self.toolchain.compile(&self.arguments, source, &job, log)?;
        let mut inputs = depfile::prerequisites(&fs::read(rule).unwrap_or_default());
        inputs.extend(self.possible_shadows(source, &inputs));
        inputs.push(source.path.clone());
        Ok(inputs)
    }

    /// Where a new file could take the place of one of the user's `headers`.
    fn possible_shadows(&self, source: &Source, headers: &[PathBuf]) -> Vec<PathBuf> {
        let named = ["-I", "-iquote", "-isystem"].into_iter().flat_map(|flag| self.arguments.values_of(flag));
        // Absolute, since clang does not keep the spelling of a relative path.
        let folders = [source.path.with_file_name(".")].into_iter().chain(named.map(PathBuf::from));
        let folders: Vec<PathBuf> = folders.flat_map(std::path::absolute).collect();
        let headers: Vec<PathBuf> = headers.iter().flat_map(std::path::absolute).collect();
        let names = headers.iter().flat_map(|header| folders.iter().flat_map(|folder| header.strip_prefix(folder)));
        names
            .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
            .filter(|path| !path.exists())
            .collect()
    }
}

fn object_name(index: usize) -> String {
    format!("{index}.o")
}
