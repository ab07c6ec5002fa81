//! Associated objects.

use super::count::Got;
use super::{autorelease, release};
use crate::object::associations::Association;
use crate::object::{Object, side_table};
use objarc_abi::header::HAS_ASSOCIATIONS;

/// Takes over the caller's reference to the value, if the association is an owning one.
pub fn set(object: Object, key: usize, new: Option<Association>) {
    if let Some(header) = new.and_then(|_| object.header()) {
        header.set(HAS_ASSOCIATIONS);
    }
    let old = side_table::with(object, |table| {
        let old = table.extras(object).associations.replace(key, new);
        if new.is_none() {
            table.drop_extras_if_empty(object);
        }
        table.loans.give_up(old.filter(|old| old.is_owned)?.value)
    });
    if let Some(old) = old {
        release(old);
    }
}

pub fn get(object: Object, key: usize) -> Option<Object> {
    let found = side_table::with(object, |table| {
        let association = table.existing_extras(object)?.associations.get(key)?;
        Some(if association.is_atomic {
            Err(Got::begin(association.value, &mut table.loans))
        } else {
            Ok(association.value)
        })
    })?;
    Some(found.unwrap_or_else(|got| {
        autorelease(got.finish(|value| side_table::with(object, |table| table.loans.end(value))))
    }))
}

pub fn remove_all(object: Object) {
    let owned: Vec<_> = side_table::with(object, |table| {
        let associations = table.existing_extras(object).map(|extras| std::mem::take(&mut extras.associations));
        table.drop_extras_if_empty(object);
        associations.unwrap_or_default().owned().filter_map(|value| table.loans.give_up(value)).collect()
    });
    owned.into_iter().for_each(release);
}
