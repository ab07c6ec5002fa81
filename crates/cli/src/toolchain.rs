//! The compiler with objarc's headers and libraries, and the flags that join them.

use crate::arguments::{Arguments, Source};
use crate::clang::Clang;
use crate::linker::{Purpose, Request};
use crate::prefix::Prefix;
use crate::{advice, folders, process};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::{OsStr, OsString};
use std::io::{Write, stderr};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A clang before 18 accepts version 2.2, and emits 2.0.
pub const ABI_FLAGS: [&str; 4] = ["-fobjc-runtime=gnustep-2.2", "-fblocks", "-fobjc-exceptions", "-fexceptions"];

#[derive(clap::Args)]
pub struct ToolchainOptions {
    /// Use the GNUstep Base installed in PREFIX in place of the built-in Foundation
    #[arg(long, value_name = "PREFIX")]
    pub gnustep: Option<PathBuf>,
}

pub struct Toolchain {
    pub clang: Clang,
    pub prefix: Prefix,
    /// GNUstep Base, when it takes the place of the built-in Foundation.
    pub base: Option<Base>,
}

/// Where GNUstep Base is installed.
#[derive(Hash)]
pub struct Base {
    include: PathBuf,
    lib: PathBuf,
}

impl Base {
    fn find(prefix: &Path) -> Result<Self> {
        let root = std::path::absolute(prefix)?;
        let holding = |folders: &[&str], file: &str| {
            folders.iter().map(|folder| root.join(folder)).find(|folder| folder.join(file).exists())
        };
        // The layouts that gnustep-make offers, and Debian's.
        let multiarch = format!("lib/{}-linux-gnu", std::env::consts::ARCH);
        let includes = ["include", "include/GNUstep", "Local/Library/Headers", "System/Library/Headers"];
        let libs = ["lib", "lib64", &multiarch, "Local/Library/Libraries", "System/Library/Libraries"];
        let found = holding(&includes, "Foundation/Foundation.h").zip(holding(&libs, "libgnustep-base.so"));
        let Some((include, lib)) = found else {
            bail!(
                "{} has no GNUstep Base; give --gnustep the prefix that holds include/Foundation and lib/libgnustep-base.so",
                prefix.display()
            );
        };
        Ok(Self { include, lib })
    }
}

impl Toolchain {
    pub fn find(options: &ToolchainOptions) -> Result<Self> {
        let base = options.gnustep.as_deref().map(Base::find).transpose()?;
        Ok(Self { clang: Clang::find()?, prefix: Prefix::own()?, base })
    }

    /// The ABI and the header folders. They go before the user's flags, which may then override them.
    pub fn compile_flags(&self) -> Vec<OsString> {
        let mut flags = Vec::from(ABI_FLAGS.map(OsString::from));
        let foundation = self.base.as_ref().map_or(self.prefix.foundation_include(), |base| base.include.clone());
        // Naming the system's folder would put it before the C++ library's, whose headers need the reverse.
        for folder in [self.prefix.include(), foundation].into_iter().filter(|folder| folder != "/usr/include") {
            flags.extend(["-isystem".into(), folder.into()]);
        }
        if self.base.is_some() {
            flags.extend(["-DGNUSTEP", "-DGNUSTEP_BASE_LIBRARY=1", "-DGNU_RUNTIME=1"].map(OsString::from));
        }
        flags
    }

    /// Compiles `source` as `objarc run` would. `job` says what to make of it, such as `-c -o FILE`.
    pub fn compile(&self, arguments: &Arguments, source: &Source, job: &[&OsStr], log: &advice::Log) -> Result<()> {
        let attempt = |flags: &[OsString]| {
            let mut clang = self.compile_command(flags, arguments, source);
            log.attach(clang.args(job).stdin(Stdio::inherit()).stdout(Stdio::inherit()));
            clang.output().with_context(|| process::cannot_run(&clang))
        };
        let has_colour = anstream::AutoStream::choice(&stderr()) != anstream::ColorChoice::Never;
        let mut flags = Vec::from_iter(has_colour.then(|| "-fcolor-diagnostics".into()));
        let mut done = attempt(&flags)?;
        // Xcode turns modules on for every file. They change what a `#define` before an `#import` does, so here only a
        // file with an `@import` gets them, which may be in any of its headers. A pipe cannot be read again.
        if !done.status.success()
            && String::from_utf8_lossy(&done.stderr).contains(advice::NEEDS_MODULES)
            && source.path.is_file()
        {
            flags.extend(self.module_flags()?);
            done = attempt(&flags)?;
        }
        // Held back until now, which also keeps the errors of two files apart.
        stderr().write_all(&done.stderr)?;
        ensure!(done.status.success(), process::ToolFailed(done.status));
        Ok(())
    }

    fn module_flags(&self) -> Result<Vec<OsString>> {
        let joined = |flag: &str, path: PathBuf| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
        // Without the strict hash, a module that was built with other `-I` folders would be used again.
        let mut flags = Vec::from(["-fmodules", "-Xclang", "-fmodules-strict-context-hash"].map(OsString::from));
        flags.push(joined("-fmodules-cache-path=", folders::cache()?.join("modules")));
        if self.base.is_some() {
            flags.push(joined("-fmodule-map-file=", self.prefix.foundation_include().join("gnustep/base.modulemap")));
        }
        Ok(flags)
    }

    /// The user's flags override `defaults`.
    fn compile_command(&self, defaults: &[OsString], arguments: &Arguments, source: &Source) -> Command {
        let mut command = self.clang.command();
        command.args(self.compile_flags()).args(["-Qunused-arguments", "-fobjc-arc"]).args(defaults);
        for argument in &arguments.list {
            // One command line may hold C and C++ sources, and each refuses the other's standard.
            let standard = argument.value_of("-std=");
            if standard.is_none_or(|name| name.to_string_lossy().contains("++") == source.is_cxx()) {
                command.args(argument.flag_words());
            }
        }
        command.args(source.manual.then_some("-fno-objc-arc"));
        if let Some(language) = &source.language {
            command.arg("-x").arg(language);
        }
        command.arg(&source.path);
        command
    }

    /// What the link step needs to know to add objarc's libraries.
    pub fn link_request(&self, arguments: &Arguments, purpose: Purpose) -> Request {
        let linker = match arguments.values_of("--ld-path=").last() {
            Some(path) => path.into(),
            None => self.clang.linker(arguments.values_of("-fuse-ld=").last()).into(),
        };
        let base_lib = self.base.as_ref().map(|base| base.lib.clone().into());
        Request {
            purpose,
            linker,
            clang: self.clang.path.clone().into(),
            lib: self.prefix.lib().into(),
            base_lib,
            record: None,
        }
    }

    /// Calls `work`, whose clang commands write to the log. If they fail for want of a class, says where to get one.
    pub fn with_advice<T>(&self, work: impl FnOnce(&advice::Log) -> Result<T>) -> Result<T> {
        let log = advice::Log::new()?;
        log.advise(work(&log), self.base.is_some())
    }
}
