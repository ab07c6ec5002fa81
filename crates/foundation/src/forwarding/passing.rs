//! Describes a type to libffi. libffi knows no unions, arrays or bit-fields, so an aggregate is described as a flat
//! struct that the calling convention passes in the same way.

use libffi_sys as ffi;
use objarc_abi::encoding::{Kind, Type};
use std::ptr;

/// Anything larger is passed in memory, whatever it holds.
const LARGEST_IN_REGISTERS: usize = 64;
/// x86-64 chooses a register for each word of a struct. AArch64 uses vector registers only for floats of one size.
const MIXES_REGISTERS: bool = cfg!(target_arch = "x86_64");

/// A scalar inside an aggregate.
struct Leaf {
    offset: usize,
    size: usize,
    is_float: bool,
}

/// The description lives for ever. `None` if the encoding does not say how the type is passed, or libffi cannot do it.
pub fn describe(of_type: &Type) -> Option<*mut ffi::ffi_type> {
    match (of_type.kind, of_type.size) {
        (Kind::Void, _) => Some(&raw mut ffi::ffi_type_void),
        // A parameter that is declared as an array is a pointer.
        (Kind::Array { .. }, _) => Some(&raw mut ffi::ffi_type_pointer),
        (Kind::Vector { .. } | Kind::BitField { .. }, _) | (_, 0) => None,
        _ if !of_type.is_complete => None,
        (Kind::Complex { .. }, 32) if MIXES_REGISTERS => None,
        (Kind::Float, size) => Some(float(size)),
        (Kind::Signed, 1) => Some(&raw mut ffi::ffi_type_sint8),
        (Kind::Signed, 2) => Some(&raw mut ffi::ffi_type_sint16),
        (Kind::Signed, 4) => Some(&raw mut ffi::ffi_type_sint32),
        (Kind::Struct { .. } | Kind::Union { .. } | Kind::Complex { .. }, _) | (_, 16) => aggregate(of_type),
        (_, size) => Some(unsigned(size)),
    }
}

fn float(size: usize) -> *mut ffi::ffi_type {
    match size {
        4 => &raw mut ffi::ffi_type_float,
        8 => &raw mut ffi::ffi_type_double,
        _ => &raw mut ffi::ffi_type_longdouble,
    }
}

fn unsigned(size: usize) -> *mut ffi::ffi_type {
    match size {
        1 => &raw mut ffi::ffi_type_uint8,
        2 => &raw mut ffi::ffi_type_uint16,
        4 => &raw mut ffi::ffi_type_uint32,
        _ => &raw mut ffi::ffi_type_uint64,
    }
}

fn aggregate(of_type: &Type) -> Option<*mut ffi::ffi_type> {
    let mut elements = if of_type.size > LARGEST_IN_REGISTERS { vec![unsigned(1)] } else { flatten(of_type)? };
    if elements == [float(16)] {
        return Some(float(16));
    }
    elements.push(ptr::null_mut());
    let (size, alignment) = (of_type.size, of_type.alignment.try_into().ok()?);
    let elements = elements.leak().as_mut_ptr();
    Some(Box::leak(Box::new(ffi::ffi_type { size, alignment, type_: ffi::FFI_TYPE_STRUCT, elements })))
}

fn flatten(of_type: &Type) -> Option<Vec<*mut ffi::ffi_type>> {
    let mut leaves = Vec::new();
    gather(of_type, 0, &mut leaves)?;
    let first = leaves.first()?.size;
    if leaves.iter().all(|leaf| leaf.is_float && leaf.size == first) {
        return Some(vec![float(first); of_type.size / first]);
    }
    // libffi would miss that these start at an even register, or that a `long double` sends them to memory.
    if of_type.size == 16 && of_type.alignment == 16 && (!MIXES_REGISTERS || leaves.iter().any(|leaf| leaf.is_float)) {
        return None;
    }
    let unit = of_type.alignment.min(8);
    let part = |start: usize| {
        let mut inside = leaves.iter().filter(|leaf| leaf.offset < start + unit && start < leaf.offset + leaf.size);
        if MIXES_REGISTERS && unit >= 4 && inside.all(|leaf| leaf.is_float) { float(unit) } else { unsigned(unit) }
    };
    Some((0..of_type.size).step_by(unit).map(part).collect())
}

fn gather(of_type: &Type, offset: usize, leaves: &mut Vec<Leaf>) -> Option<()> {
    match of_type.kind {
        _ if of_type.size == 0 => {}
        Kind::Vector { .. } => return None,
        Kind::Struct { .. } | Kind::Union { .. } => {
            of_type.members().try_for_each(|member| gather(&member.of_type, offset + member.offset, leaves))?
        }
        Kind::Array { .. } | Kind::Complex { .. } => {
            let element = of_type.element()?;
            (0..of_type.size).step_by(element.size).try_for_each(|at| gather(&element, offset + at, leaves))?
        }
        Kind::BitField { width: 0, .. } => {}
        Kind::BitField { .. } => leaves.push(Leaf { offset, size: 1, is_float: false }),
        kind => leaves.push(Leaf { offset, size: of_type.size, is_float: kind == Kind::Float }),
    }
    Some(())
}
