//! Reads the objects and archives on a link line, to learn what they need.

use super::line::{Input, Line};
use super::selectors::Selectors;
use super::{Purpose, Request};
use crate::process;
use anyhow::Result;
use object::read::archive::ArchiveFile;
use object::{File, Object, ObjectKind, ObjectSection, ObjectSymbol};
use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The starts of the names of files that come with the compiler or the C library.
const SYSTEM: &[&str] = &["libgcc", "libclang_rt.", "libc.", "libm.", "libstdc++.", "libobjc."];
const BITCODE: &[u8] = b"BC\xc0\xde";

#[derive(Default)]
pub struct Findings {
    pub selectors: Selectors,
    /// The shared libraries that the line names.
    pub shared_libraries: Vec<PathBuf>,
    defined: HashSet<Vec<u8>>,
    referenced: HashSet<Vec<u8>>,
}

impl Findings {
    /// Whether the inputs use a symbol that they do not define, and whose name passes `test`.
    pub fn needs(&self, test: impl Fn(&str) -> bool) -> bool {
        self.referenced.difference(&self.defined).filter_map(|name| str::from_utf8(name).ok()).any(test)
    }

    fn note(&mut self, object: &File) {
        let mut names = Vec::new();
        for symbol in object.symbols().filter(|symbol| symbol.is_global()) {
            let name = symbol.name_bytes().unwrap_or_default();
            if symbol.is_undefined() {
                self.referenced.insert(name.to_vec());
            } else if name.starts_with(b".objc_sel") {
                names.push(name);
            } else {
                self.defined.insert(name.to_vec());
            }
        }
        self.selectors.note(&names);
    }
}

/// Reads every input. Nothing refers to a category, so the linker would leave it in its archive; this takes such
/// members out and puts them on the line.
pub fn survey(request: &Request, line: &mut Line, work: &Path) -> Result<Findings> {
    let mut survey = Survey { request, work, found: Findings::default(), linked: HashSet::new(), files_made: 0 };
    let mut seen = HashSet::new();
    let mut archives = Vec::new();
    for input in line.inputs().into_iter().filter(|input| input.path.is_file()) {
        let name = input.path.file_name().unwrap_or_default().to_string_lossy();
        if SYSTEM.iter().any(|start| name.starts_with(start)) || !seen.insert(input.path.canonicalize()?) {
            continue;
        }
        if name.ends_with(".so") || name.contains(".so.") {
            survey.found.shared_libraries.push(input.path);
        } else if name.ends_with(".a") {
            archives.push(input);
        } else if let Some(object) = relocatable(&survey.native(&fs::read(&input.path)?)?) {
            survey.found.note(&object);
            survey.linked.extend(strong_definitions(&object));
        }
    }
    let mut added = 0;
    for archive in archives {
        let members = survey.archive(&archive)?;
        line.insert(archive.index + added, &members);
        added += members.len();
    }
    Ok(survey.found)
}

struct Survey<'a> {
    request: &'a Request,
    work: &'a Path,
    found: Findings,
    /// What is defined by objects that are sure to be linked.
    linked: HashSet<Vec<u8>>,
    files_made: usize,
}

impl Survey<'_> {
    /// Returns the members that it took out.
    fn archive(&mut self, input: &Input) -> Result<Vec<PathBuf>> {
        let bytes = fs::read(&input.path)?;
        let mut taken = Vec::new();
        // What is not a sound archive may be a linker script. If not, the linker says what is wrong with it.
        for member in ArchiveFile::parse(&*bytes).into_iter().flat_map(|archive| archive.members()).flatten() {
            let name = Path::new(OsStr::from_bytes(member.name()));
            let contents = match member.is_thin() {
                true => fs::read(input.path.with_file_name(name)).unwrap_or_default().into(),
                false => Cow::from(member.data(&*bytes).unwrap_or_default()),
            };
            let native = self.native(&contents)?;
            let Some(object) = relocatable(&native) else { continue };
            self.found.note(&object);
            // A class can be found by name alone too. `cc` leaves those, as clang does.
            let wanted = has_entries(&object, "__objc_cats")
                || self.request.purpose != Purpose::Cc && has_entries(&object, "__objc_classes");
            if wanted && !input.whole && strong_definitions(&object).all(|name| !self.linked.contains(&name)) {
                self.linked.extend(strong_definitions(&object));
                taken.push(self.write(name.file_name().unwrap_or_default(), &contents)?);
            }
        }
        Ok(taken)
    }

    /// `bytes`, compiled if they are the bitcode that `-flto` makes.
    fn native<'b>(&mut self, bytes: &'b [u8]) -> Result<Cow<'b, [u8]>> {
        if !bytes.starts_with(BITCODE) {
            return Ok(bytes.into());
        }
        let bitcode = self.write("lto.bc".as_ref(), bytes)?;
        let object = bitcode.with_extension("o");
        process::run(Command::new(&self.request.clang).args(["-w", "-c"]).arg(bitcode).arg("-o").arg(&object))?;
        Ok(fs::read(object)?.into())
    }

    fn write(&mut self, name: &OsStr, contents: &[u8]) -> Result<PathBuf> {
        self.files_made += 1;
        let path = self.work.join(format!("{}-{}", self.files_made, name.display()));
        fs::write(&path, contents)?;
        Ok(path)
    }
}

fn relocatable(bytes: &[u8]) -> Option<File<'_>> {
    File::parse(bytes).ok().filter(|file| file.kind() == ObjectKind::Relocatable)
}

/// An entry that only keeps a section from being empty has no relocations.
fn has_entries(object: &File, section: &str) -> bool {
    object.sections().any(|one| one.name() == Ok(section) && one.relocations().next().is_some())
}

/// What no other object may define. clang makes protocols' symbols strong, but puts them in COMDAT groups.
fn strong_definitions<'a>(object: &'a File) -> impl Iterator<Item = Vec<u8>> + 'a {
    let strong = object.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined() && !symbol.is_weak());
    let ungrouped = strong.filter(|symbol| {
        let section = symbol.section_index().and_then(|index| object.section_by_index(index).ok());
        !section.is_some_and(|section| {
            matches!(section.flags(), object::SectionFlags::Elf { sh_flags, .. } if sh_flags.contains(object::elf::SHF_GROUP))
        })
    });
    ungrouped.filter_map(|symbol| Some(symbol.name_bytes().ok()?.to_vec()))
}
