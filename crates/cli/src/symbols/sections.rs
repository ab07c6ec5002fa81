//! The sections of ELF files, and the DWARF in them, which may be compressed or split into files of its own.
//!
//! Whatever is read here stays in memory until objarc exits.

use addr2line::SplitDwarfLoad;
use addr2line::gimli::{self, Dwarf, DwarfPackage, EndianSlice, NativeEndian, SectionId};
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSection};
use std::borrow::Cow;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub type Elf = ElfFile64<'static, Endianness>;
pub type Bytes = EndianSlice<'static, NativeEndian>;

pub fn map(path: &Path) -> Option<Elf> {
    let file = path.is_file().then(|| std::fs::File::open(path).ok())??;
    // SAFETY: tools replace such files rather than change them, and a change would first break the running program.
    let bytes = unsafe { memmap2::Mmap::map(&file) }.ok()?;
    Elf::parse(&**Box::leak(Box::new(bytes))).ok()
}

/// A section that is missing or damaged is empty.
fn section(elf: &Elf, name: Option<&str>) -> gimli::Result<Bytes> {
    let bytes = match name.and_then(|name| elf.section_by_name(name)?.uncompressed_data().ok()).unwrap_or_default() {
        Cow::Borrowed(bytes) => bytes,
        Cow::Owned(bytes) => bytes.leak(),
    };
    Ok(Bytes::new(bytes, NativeEndian))
}

pub fn dwarf(elf: &Elf) -> Option<Dwarf<Bytes>> {
    Dwarf::load(|id: SectionId| section(elf, Some(id.name()))).ok()
}

/// What `dwp` has gathered beside the program at `path`.
pub fn package(path: &Path) -> Option<DwarfPackage<Bytes>> {
    let elf = map([path.as_os_str(), ".dwp".as_ref()].into_iter().collect::<std::ffi::OsString>().as_ref())?;
    DwarfPackage::load(|id: SectionId| section(&elf, id.dwo_name()), Bytes::new(&[], NativeEndian)).ok()
}

/// The part that `-gsplit-dwarf` left out of a unit, from the package or else from its own `.dwo` file.
pub fn split_part(wanted: &SplitDwarfLoad<Bytes>, package: Option<&DwarfPackage<Bytes>>) -> Option<Dwarf<Bytes>> {
    if let Some(found) = package.and_then(|package| package.find_cu(wanted.dwo_id, &wanted.parent).ok()?) {
        return Some(found);
    }
    let path: PathBuf =
        wanted.comp_dir.iter().chain(&wanted.path).map(|part| OsStr::from_bytes(part.slice())).collect();
    let elf = map(&path)?;
    let mut dwarf = Dwarf::load(|id: SectionId| section(&elf, id.dwo_name())).ok()?;
    dwarf.make_dwo(&wanted.parent);
    Some(dwarf)
}
