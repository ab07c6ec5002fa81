//! Names the addresses of another process, from the symbols and the debug information of its files.

mod dwarf;
mod file;
pub mod names;
mod sections;

pub use dwarf::BlockSource;
pub use file::Files;
pub use sections::map;

use file::File;
use objarc_record::Mapping;
use serde::Serialize;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Frame {
    /// Such as `-[Player play]`, or `player+0x1234` where there is no symbol.
    pub function: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    /// The name of the executable or library.
    pub module: String,
    /// It is in the program's own code, rather than a system library or header.
    #[serde(skip)]
    pub is_users: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Place {
    /// Relative to the current folder, if it is inside that.
    #[serde(serialize_with = "as_text")]
    pub file: PathBuf,
    pub line: u32,
    /// In bytes from 1, or 0 if unknown.
    pub column: u32,
}

fn as_text<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.file.display(), self.line)
    }
}

impl std::fmt::Display for Frame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.place {
            Some(place) => write!(formatter, "{} at {place}", self.function),
            None => write!(formatter, "{} in {}", self.function, self.module),
        }
    }
}

/// The innermost frame in the program's own code that does more than pass on an allocation, a retain or a release.
pub fn site<'a>(frames: impl Iterator<Item = &'a Frame> + Clone) -> Option<&'a Frame> {
    let mut users = frames.filter(|frame| frame.is_users);
    users.clone().find(|frame| !names::only_passes_on(&frame.function)).or_else(|| users.next())
}

/// A frame, with what tells whether its function may own an object that no memory points to.
pub struct Activation {
    pub frame: Frame,
    /// `None` without debug information.
    pub traits: Option<FunctionTraits>,
}

#[derive(Clone, Copy)]
pub struct FunctionTraits {
    pub is_optimised: bool,
    pub returns_pointer: bool,
}

/// A file at the address where a process has it.
pub struct Module {
    file: Rc<File>,
    bias: u64,
}

impl Module {
    pub fn name(&self) -> &str {
        &self.file.name
    }

    fn placed(&self, range: &Range<u64>) -> Range<u64> {
        range.start.wrapping_add(self.bias)..range.end.wrapping_add(self.bias)
    }

    /// Its global variables.
    pub fn variables(&self) -> impl Iterator<Item = Range<u64>> {
        self.file.writable.iter().map(|range| self.placed(range))
    }
}

/// The files of one process.
#[derive(Default)]
pub struct Symbols {
    /// In order of address.
    pub modules: Vec<Module>,
}

impl Symbols {
    /// `maps` is the text of /proc/PID/maps.
    pub fn new(maps: &[u8], files: &mut Files) -> Self {
        let mut modules = Vec::new();
        let mut first = None;
        for mapping in Mapping::all(maps).filter(Mapping::is_file) {
            // A file that has no code mapped is only being read.
            if mapping.offset == 0 && first.as_ref().is_none_or(|first: &Mapping| first.name != mapping.name) {
                first = Some(mapping.clone());
            }
            if let Some(first) = first.take_if(|first| mapping.is_code && first.name == mapping.name)
                && let Some(file) = files.open(first.name)
            {
                modules.push(Module { bias: first.range.start.wrapping_sub(file.extent.start), file });
            }
        }
        Self { modules }
    }

    /// The file that holds `address`, and the address that it has there.
    fn locate(&self, address: u64) -> Option<(&File, u64)> {
        let after = self.modules.partition_point(|module| module.placed(&module.file.extent).start <= address);
        let module = self.modules[..after].last()?;
        let own = address.wrapping_sub(module.bias);
        module.file.extent.contains(&own).then_some((&module.file, own))
    }

    pub fn contains(&self, address: u64) -> bool {
        self.locate(address).is_some()
    }

    pub fn is_in_system_library(&self, address: u64) -> bool {
        self.locate(address).is_some_and(|(file, _)| file.is_system)
    }

    pub fn is_users_code(&self, address: u64) -> bool {
        self.locate(address)
            .is_some_and(|(file, own)| !file.is_system && file.code.iter().any(|code| code.contains(&own)))
    }

    /// The function or variable that holds `address`, as the linker knows it.
    pub fn symbol(&self, address: u64) -> Option<&str> {
        self.locate(address).and_then(|(file, own)| file.symbol(own))
    }

    /// The variable at `address`, unless it is objarc's own or no person has named it.
    pub fn variable(&self, address: u64) -> Option<String> {
        let (file, own) = self.locate(address)?;
        file.symbol(own).filter(|name| !name.starts_with('.') && !file.is_private_to_objarc(name)).map(names::readable)
    }

    /// The frames that a return address stands for, inlined ones first. objarc's own are left out.
    pub fn activations(&self, return_address: u64) -> Vec<Activation> {
        let Some((file, own)) = self.locate(return_address.wrapping_sub(1)) else { return Vec::new() };
        let symbol = file.symbol(own);
        if file.is_objarcs
            || symbol.is_some_and(|name| names::is_library_function(name) || file.is_private_to_objarc(name))
        {
            return Vec::new();
        }
        let is_users = !file.is_system && symbol != Some("_start");
        let frame = |function, place: Option<Place>| {
            let is_users = is_users && !place.as_ref().is_some_and(|place| dwarf::is_system_header(&place.file));
            Frame { function, place, module: file.name.clone(), is_users }
        };
        let described = file.debug_information().map(|dwarf| dwarf.functions_at(own)).unwrap_or_default();
        if described.is_empty() {
            let function = symbol.map_or_else(|| format!("{}+{own:#x}", file.name), names::readable);
            return vec![Activation { frame: frame(function, None), traits: None }];
        }
        let activation = |(name, place, traits): (String, _, _)| Activation {
            frame: frame(names::readable(&name), place),
            traits: Some(traits),
        };
        described.into_iter().map(activation).collect()
    }

    /// What the debug information says of the block whose code is at `invoke`.
    pub fn block(&self, invoke: u64) -> Option<BlockSource> {
        self.locate(invoke).and_then(|(file, own)| file.debug_information()?.block_at(own))
    }

    /// Where the class at `address` declares an ivar.
    pub fn ivar(&self, address: u64, class: &str, ivar: &str) -> Option<Place> {
        self.locate(address)?.0.debug_information()?.member(class, ivar)
    }
}
