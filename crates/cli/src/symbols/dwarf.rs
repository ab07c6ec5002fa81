//! What DWARF says of functions, blocks and ivars.

use super::sections::{self, Bytes, Elf};
use super::{FunctionTraits, Place};
use crate::source_file;
use addr2line::gimli::{self, AttributeValue, DwAt, UnitOffset, constants as dw};
use addr2line::{Context, LookupContinuation, LookupResult};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Unit<'a> = gimli::UnitRef<'a, Bytes>;
type Entry = gimli::DebuggingInformationEntry<Bytes>;

/// How many links from one entry to another are followed, since damaged ones may form a loop.
const CHAIN: usize = 16;

pub struct DebugInformation {
    dwarf: Arc<gimli::Dwarf<Bytes>>,
    context: Context<Bytes>,
    package: Option<gimli::DwarfPackage<Bytes>>,
    /// What stays in the program of each split unit, which includes its list of files.
    skeletons: FxHashMap<gimli::DwoId, gimli::Unit<Bytes>>,
    /// By class and ivar.
    members: OnceCell<FxHashMap<(String, String), Place>>,
}

pub struct BlockSource {
    pub place: Option<Place>,
    /// Each variable's offset in the block, in order.
    pub captures: Vec<(u64, String)>,
}

pub fn is_system_header(path: &Path) -> bool {
    path.starts_with("/usr/include") || path.starts_with("/usr/lib") || path.to_string_lossy().contains("/include/c++/")
}

impl DebugInformation {
    /// `path` is where `elf` is.
    pub fn new(elf: &Elf, path: &Path) -> Option<Self> {
        let dwarf = Arc::new(sections::dwarf(elf)?);
        let skeletons = units(&dwarf).filter_map(|unit| Some((unit.dwo_id?, unit))).collect();
        let context = Context::from_arc_dwarf(dwarf.clone()).ok()?;
        Some(Self { context, dwarf, package: sections::package(path), skeletons, members: OnceCell::new() })
    }

    /// Loads each split unit that a look-up needs.
    fn complete<L: LookupContinuation<Buf = Bytes>>(&self, mut lookup: LookupResult<L>) -> L::Output {
        loop {
            match lookup {
                LookupResult::Output(found) => return found,
                LookupResult::Load { load, continuation } => {
                    lookup = continuation.resume(sections::split_part(&load, self.package.as_ref()).map(Arc::new));
                }
            }
        }
    }

    fn frames(&self, address: u64) -> impl Iterator<Item = addr2line::Frame<'_, Bytes>> {
        let mut frames = self.complete(self.context.find_frames(address)).ok();
        std::iter::from_fn(move || frames.as_mut()?.next().ok()?)
    }

    fn unit(&self, address: u64) -> Option<Unit<'_>> {
        self.complete(self.context.find_dwarf_and_unit(address))
    }

    /// The name, place and traits of each function at `address`, inlined ones first.
    pub fn functions_at(&self, address: u64) -> Vec<(String, Option<Place>, FunctionTraits)> {
        let Some(unit) = self.unit(address) else { return Vec::new() };
        let entries: Vec<_> =
            self.frames(address).filter_map(|frame| Some((unit.entry(frame.dw_die_offset?).ok()?, frame))).collect();
        // clang describes the calls of optimised functions only.
        let is_optimised = entries.last().is_some_and(|(outermost, _)| {
            outermost.has_attr(dw::DW_AT_call_all_calls) || outermost.has_attr(dw::DW_AT_GNU_all_call_sites)
        });
        let describe = |(entry, frame): (Entry, addr2line::Frame<Bytes>)| {
            let name = frame.function?.raw_name().ok()?.into_owned();
            let place = frame.location.and_then(|at| Some(place(at.file?.into(), at.line?, at.column.unwrap_or(0))));
            // Code that the compiler wrote, or merged from several lines, has none.
            let place =
                place.or_else(|| declarations(unit, entry.clone()).find_map(|entry| self.declared_place(unit, &entry)));
            let returned = declarations(unit, entry).find_map(|entry| follow(unit, &entry, dw::DW_AT_type));
            let returns_pointer = types(unit, returned).any(|entry| entry.tag() == dw::DW_TAG_pointer_type);
            Some((name, place, FunctionTraits { is_optimised, returns_pointer }))
        };
        entries.into_iter().filter_map(describe).collect()
    }

    /// The first parameter of a block's function points to a struct that has a member for each captured variable.
    pub fn block_at(&self, invoke: u64) -> Option<BlockSource> {
        let unit = self.unit(invoke)?;
        let function = declarations(unit, unit.entry(self.frames(invoke).last()?.dw_die_offset?).ok()?).last()?;
        let parameters = children(unit, function.offset());
        let literal = parameters.iter().find_map(|parameter| {
            let mut types = types(unit, follow(unit, parameter, dw::DW_AT_type));
            types.find(|entry| name(unit, entry).is_some_and(|name| name.starts_with("__block_literal")))
        });
        let capture = |member: &Entry| {
            Some((member.attr_value(dw::DW_AT_data_member_location)?.udata_value()?, name(unit, member)?))
        };
        let members = literal.map(|literal| children(unit, literal.offset())).unwrap_or_default();
        Some(BlockSource {
            place: self.declared_place(unit, &function),
            captures: members.iter().filter_map(capture).collect(),
        })
    }

    pub fn member(&self, class: &str, ivar: &str) -> Option<Place> {
        let members = self.members.get_or_init(|| {
            let mut members = FxHashMap::default();
            for unit in units(&self.dwarf) {
                let unit = unit.unit_ref(&self.dwarf);
                members.extend(self.ivars(self.split_unit(unit).unwrap_or(unit)));
            }
            members
        });
        members.get(&(class.to_owned(), ivar.to_owned())).cloned()
    }

    /// The unit that `skeleton` stands for, if it is one.
    fn split_unit(&self, skeleton: Unit) -> Option<Unit<'_>> {
        let (id, mut ranges) = (skeleton.dwo_id?, skeleton.unit_ranges().ok()?);
        let mut units = std::iter::from_fn(|| ranges.next().ok()?).filter_map(|range| self.unit(range.begin));
        units.find(|unit| unit.dwo_id == Some(id))
    }

    fn ivars(&self, unit: Unit) -> Vec<((String, String), Place)> {
        let mut found = Vec::new();
        let classes = children(unit, unit.header.root_offset());
        for class in classes.iter().filter(|entry| entry.has_attr(dw::DW_AT_APPLE_runtime_class)) {
            let ivar = |member: &Entry| {
                // A property's attributes are what a person would change.
                let property = follow(unit, member, dw::DW_AT_APPLE_property)
                    .and_then(|property| self.declared_place(unit, &property));
                Some((
                    (name(unit, class)?, name(unit, member)?),
                    property.or_else(|| self.declared_place(unit, member))?,
                ))
            };
            found.extend(
                children(unit, class.offset()).iter().filter(|entry| entry.tag() == dw::DW_TAG_member).filter_map(ivar),
            );
        }
        found
    }

    fn declared_place(&self, unit: Unit, entry: &Entry) -> Option<Place> {
        let AttributeValue::FileIndex(index) = entry.attr_value(dw::DW_AT_decl_file)? else { return None };
        let line = entry.attr_value(dw::DW_AT_decl_line)?.udata_value()?.try_into().ok()?;
        let skeleton = unit.dwo_id.and_then(|id| self.skeletons.get(&id));
        let unit = skeleton.map_or(unit, |skeleton| skeleton.unit_ref(&self.dwarf));
        let header = unit.line_program.as_ref()?.header();
        let file = header.file(index)?;
        let mut path =
            PathBuf::from(unit.comp_dir.map(|folder| folder.to_string_lossy().into_owned()).unwrap_or_default());
        path.extend(
            file.directory(header).filter(|_| file.directory_index() != 0).and_then(|folder| text(unit, folder)),
        );
        path.push(text(unit, file.path_name())?);
        Some(place(path, line, 0))
    }
}

fn units(dwarf: &gimli::Dwarf<Bytes>) -> impl Iterator<Item = gimli::Unit<Bytes>> {
    let mut headers = dwarf.units();
    std::iter::from_fn(move || headers.next().ok()?).filter_map(|header| dwarf.unit(header).ok())
}

fn children(unit: Unit, parent: UnitOffset) -> Vec<Entry> {
    let Ok(mut tree) = unit.entries_tree(Some(parent)) else { return Vec::new() };
    let Ok(mut children) = tree.root().map(|root| root.children()) else { return Vec::new() };
    std::iter::from_fn(|| Some(children.next().ok()??.entry().clone())).collect()
}

fn follow(unit: Unit, entry: &Entry, link: DwAt) -> Option<Entry> {
    let AttributeValue::UnitRef(offset) = entry.attr_value(link)? else { return None };
    unit.entry(offset).ok()
}

/// A function's entry, and then those that it was made from.
fn declarations(unit: Unit, function: Entry) -> impl Iterator<Item = Entry> {
    let origin = move |entry: &Entry| {
        follow(unit, entry, dw::DW_AT_abstract_origin).or_else(|| follow(unit, entry, dw::DW_AT_specification))
    };
    std::iter::successors(Some(function), origin).take(CHAIN)
}

/// A type, and then what it names, qualifies or points to.
fn types(unit: Unit, first: Option<Entry>) -> impl Iterator<Item = Entry> {
    std::iter::successors(first, move |entry| follow(unit, entry, dw::DW_AT_type)).take(CHAIN)
}

fn text(unit: Unit, value: AttributeValue<Bytes>) -> Option<String> {
    Some(unit.attr_string(value).ok()?.to_string_lossy().into_owned())
}

fn name(unit: Unit, entry: &Entry) -> Option<String> {
    text(unit, entry.attr_value(dw::DW_AT_name)?)
}

fn place(path: PathBuf, line: u32, column: u32) -> Place {
    let path = path.canonicalize().unwrap_or(path);
    Place { file: source_file::shortened(&path).into(), line, column }
}
