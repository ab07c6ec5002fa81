//! An executable or a shared library.

use super::dwarf::DebugInformation;
use super::names;
use super::sections::{self, Elf};
use object::read::elf::ProgramHeader;
use object::{Object, ObjectSymbol, SymbolKind, elf};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::ffi::OsStr;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const OWN_LIBRARIES: [&str; 2] = ["libobjc.so", "libobjarc-foundation.so"];
const SYSTEM_LIBRARIES: [&str; 10] = [
    "libgnustep-",
    "libc.so",
    "libc-",
    "ld-linux",
    "libpthread",
    "libstdc++",
    "libc++",
    "libgcc_s",
    "libdispatch",
    "libffi",
];

pub struct File {
    pub name: String,
    pub is_objarcs: bool,
    /// It is no part of the program that is being checked.
    pub is_system: bool,
    pub extent: Range<u64>,
    pub code: Vec<Range<u64>>,
    pub writable: Vec<Range<u64>>,
    path: PathBuf,
    elf: Elf,
    has_runtime: OnceCell<bool>,
    symbols: OnceCell<Vec<(Range<u64>, &'static str)>>,
    debug_information: OnceCell<Option<DebugInformation>>,
}

/// Opens each file once, however many processes have it. They stay mapped until objarc exits.
#[derive(Default)]
pub struct Files(FxHashMap<(u64, u64, i64, i64), Option<Rc<File>>>);

impl Files {
    pub(super) fn open(&mut self, path: &[u8]) -> Option<Rc<File>> {
        let path = Path::new(OsStr::from_bytes(path));
        let found = path.metadata().ok().filter(|found| found.is_file())?;
        let identity = (found.dev(), found.ino(), found.mtime(), found.mtime_nsec());
        self.0.entry(identity).or_insert_with(|| File::read(path).map(Rc::new)).clone()
    }
}

impl File {
    fn read(path: &Path) -> Option<Self> {
        let elf = sections::map(path)?;
        let order = elf.endian();
        let segments = |flag| -> Vec<Range<u64>> {
            let loaded = elf.elf_program_headers().iter().filter(|part| part.p_type(order) == elf::PT_LOAD);
            let chosen = loaded.filter(|part| part.p_flags(order) & flag == flag);
            chosen.map(|part| part.p_vaddr(order)..part.p_vaddr(order).saturating_add(part.p_memsz(order))).collect()
        };
        let all = segments(elf::PF_R);
        let name = path.file_name()?.to_string_lossy().into_owned();
        let is_objarcs = OWN_LIBRARIES.iter().any(|start| name.starts_with(start));
        let is_installed = name.contains(".so")
            && ["/lib", "/lib64", "/usr/lib", "/usr/lib64"].iter().any(|folder| path.starts_with(folder));
        Some(Self {
            is_objarcs,
            is_system: is_objarcs || is_installed || SYSTEM_LIBRARIES.iter().any(|start| name.starts_with(start)),
            name,
            extent: all.first()?.start & !0xfff..all.last()?.end,
            code: segments(elf::PF_X),
            writable: segments(elf::PF_W),
            path: path.into(),
            elf,
            has_runtime: OnceCell::new(),
            symbols: OnceCell::new(),
            debug_information: OnceCell::new(),
        })
    }

    /// Whether `symbol` is one that objarc keeps to itself, in its own library or linked into a program.
    pub fn is_private_to_objarc(&self, symbol: &str) -> bool {
        let has_runtime =
            || self.elf.symbols().any(|one| one.is_definition() && one.name() == Ok("objarc_start_runtime"));
        self.is_objarcs || names::is_rusts(symbol) && *self.has_runtime.get_or_init(has_runtime)
    }

    pub fn symbol(&self, address: u64) -> Option<&'static str> {
        let symbols = self.symbols.get_or_init(|| {
            let all = self.elf.symbols().chain(self.elf.dynamic_symbols());
            let placed =
                all.filter(|symbol| symbol.size() > 0 && matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Data));
            let mut symbols: Vec<_> = placed
                .filter_map(|symbol| {
                    Some((symbol.address()..symbol.address().checked_add(symbol.size())?, symbol.name().ok()?))
                })
                .collect();
            symbols.sort_by_key(|(range, _)| range.start);
            symbols
        });
        let after = symbols.partition_point(|(range, _)| range.start <= address);
        symbols[..after].last().filter(|(range, _)| range.contains(&address)).map(|(_, name)| *name)
    }

    /// That of a system library is not worth the time to read.
    pub fn debug_information(&self) -> Option<&DebugInformation> {
        let read = || DebugInformation::new(&self.elf, &self.path);
        self.debug_information.get_or_init(|| (!self.is_system).then(read)?).as_ref()
    }
}
