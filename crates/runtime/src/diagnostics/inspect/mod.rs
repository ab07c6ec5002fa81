//! Describes any address, for `objarc_inspect`.
//!
//! A debugger may call this with any thread stopped anywhere. So it allocates nothing, sends no message, gives up on a
//! lock that stays held, and reads the address only through a [`Probe`].

mod probe;
mod region;

use super::recorder::{object_at, quarantine};
use crate::block;
use crate::class::{Class, flag, table};
use crate::object::associations::Association;
use crate::object::{Object, side_table};
use crate::sys::warning;
use objarc_abi::header::{self, Bits, CLASS_MASK, PACKED};
use objarc_abi::object::TAG_MASK;
use probe::Probe;
use std::fmt::{self, Display};

const MOST_ASSOCIATIONS: usize = 32;

const FLAGS: [(usize, &str); 6] = [
    (PACKED, "packed"),
    (header::HAS_ASSOCIATIONS, "has associations"),
    (header::HAS_DESTRUCTOR, "has ivars to destroy"),
    (header::HAS_ODD_SIZE, "not of its class's size"),
    (header::WEAKLY_REFERENCED, "weakly referenced"),
    (header::HAS_SIDE_COUNT, "has a side-table count"),
];

macro_rules! row {
    ($name:literal, $($format:tt)*) => { warning!("  {:<13}{}", $name, format_args!($($format)*)) };
}

enum Identity {
    Nil,
    Tagged(Class),
    Class(Class),
    Instance(Class, Bits),
    Zombie,
    Other,
    Unknown,
}

impl Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => formatter.write_str("nil"),
            Self::Tagged(class) => write!(formatter, "a tagged pointer of class {class}"),
            Self::Class(class) => write!(formatter, "the {}class {class}", if class.is_meta() { "meta" } else { "" }),
            Self::Instance(class, _) => write!(formatter, "an instance of {}", class.visible()),
            Self::Zombie => formatter.write_str("a freed object, kept as a zombie"),
            Self::Other => formatter.write_str("not an object"),
            Self::Unknown => formatter.write_str("perhaps an object; the class table is locked"),
        }
    }
}

pub fn describe(address: usize) {
    let probe = match Probe::new() {
        Ok(probe) => probe,
        Err(error) => return warning!("{address:#x} cannot be inspected without a pipe: {}", error.kind()),
    };
    let identity = identify(address, &probe);
    let is_readable = probe.word(address & !TAG_MASK).is_some();
    match identity {
        // A pointer to bytes may have any low bits.
        Identity::Tagged(_) if is_readable => {
            warning!("{address:#x} is not an object in memory; as an id, it is {identity}")
        }
        _ => warning!("{address:#x} is {identity}"),
    }
    match identity {
        Identity::Nil => return,
        Identity::Tagged(_) if !is_readable => {
            row!("memory", "none: the value is in the pointer, whose tag is {}", address & TAG_MASK);
            return row!("count", "none: it is never freed");
        }
        _ => row!("memory", "{}", region::of(address, &probe, &mut [0; _])),
    }
    match identity {
        Identity::Class(class) => describe_object(class.into(), class.meta(), Bits(0), &probe),
        Identity::Instance(class, isa) => describe_object(object_at(address), class, isa, &probe),
        _ => {}
    }
}

fn identify(address: usize, probe: &Probe) -> Identity {
    if address == 0 {
        return Identity::Nil;
    }
    if address & TAG_MASK != 0 {
        return object_at(address).try_class().map_or(Identity::Other, Identity::Tagged);
    }
    let Some(isa) = probe.word(address).map(Bits) else { return Identity::Other };
    if isa.0 == quarantine::zombie_class().address() {
        return Identity::Zombie;
    }
    let identity = table::try_with(|registry| {
        let class_at = |address| {
            let all = registry.classes().chain(block::CLASSES.iter().map(|&class| Class(class)));
            let mut with_metaclasses = all.flat_map(|class| [class, class.meta()]);
            registry.class_at(address).or_else(|| with_metaclasses.find(|class| class.address() == address))
        };
        // A variable of type `Class` starts as an object does, and only the kind of isa tells them apart.
        let fits = |class: &Class| {
            !class.is_meta()
                && if crate::object::home::packs_isa(*class) { isa.has(PACKED) } else { isa.0 == class.address() }
        };
        let instance = || class_at(isa.0 & CLASS_MASK).filter(fits).map(|class| Identity::Instance(class, isa));
        class_at(address).map(Identity::Class).or_else(instance).unwrap_or(Identity::Other)
    });
    identity.unwrap_or(Identity::Unknown)
}

/// A copy of an object's side-table entry, so that nothing is printed under its lock.
#[derive(Default)]
struct Side {
    count: usize,
    guest_word: Option<Bits>,
    associations: [Option<(usize, Association)>; MOST_ASSOCIATIONS],
    association_count: usize,
}

fn read_side(object: Object) -> Option<Side> {
    side_table::try_with_extras(object, |extras| {
        let Some(extras) = extras else { return Side::default() };
        let mut all = extras.associations.iter();
        let mut associations = std::array::from_fn(|_| all.next());
        associations.sort_unstable_by_key(|entry| entry.map(|(key, _)| key));
        Side {
            count: extras.count,
            guest_word: extras.guest_word.as_ref().map(|word| word.load()),
            associations,
            association_count: extras.associations.iter().count(),
        }
    })
}

fn describe_object(object: Object, class: Class, isa: Bits, probe: &Probe) {
    let side = read_side(object);
    let before = || probe.word(object.address() - size_of::<usize>()).map(Bits).filter(|&word| object.is_sealed(word));
    if class.has(flag::IMMORTAL | flag::META) {
        row!("count", "none: it is not counted");
    } else if isa.has(PACKED) {
        describe_header(isa, "packed in the isa", side.as_ref());
    } else if let Some(word) = side.as_ref().and_then(|side| side.guest_word) {
        describe_header(word, "in the side table", side.as_ref());
    } else if let Some(word) = before() {
        describe_header(word, "before the object", side.as_ref());
    } else {
        row!("header", "none: it has been freed, or the runtime did not make it");
    }
    let Some(side) = side else { return row!("side table", "locked, so it cannot be read") };
    for (key, Association { value, is_owned, .. }) in side.associations.into_iter().flatten() {
        let (address, ownership) = (value.address(), if is_owned { "owns" } else { "refers to" });
        row!("association", "key {key:#x} {ownership} {address:#x}, {}", identify(address, probe));
    }
    if let Some(rest @ 1..) = side.association_count.checked_sub(MOST_ASSOCIATIONS) {
        row!("association", "and {rest} more");
    }
}

fn describe_header(word: Bits, home: &str, side: Option<&Side>) {
    row!("header", "{:#018x}, {home}", word.0);
    row!("flags", "{}", Flags(word));
    let inline = word.count();
    match side {
        _ if word.is_deallocating() => row!("count", "0: it is deallocating"),
        _ if !word.has(header::HAS_SIDE_COUNT) => row!("count", "{inline}"),
        Some(&Side { count, .. }) => {
            row!("count", "{}: {inline} in the header and {count} in the side table", inline + count)
        }
        None => row!("count", "{inline} in the header, and more in the side table"),
    }
}

struct Flags(Bits);

impl Display for Flags {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut names = FLAGS.iter().filter(|(flag, _)| self.0.has(*flag)).map(|(_, name)| *name);
        formatter.write_str(names.next().unwrap_or("none"))?;
        names.try_for_each(|name| write!(formatter, ", {name}"))
    }
}
