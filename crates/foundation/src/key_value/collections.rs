//! What keys mean to collections, and the operators such as `@sum`.

use super::{accessor, follow, or_null, split};
use crate::collection::{NSArray, NSDictionary, NSOrderedSet, NSSet, by_selector};
use crate::prelude::*;
use crate::value::{NSNull, NSNumber, Scalar};

/// `@key` asks the collection itself for `key`.
fn own_key(key: &NSString) -> Option<Owned<NSString>> {
    (key.length() > 0 && key.characterAtIndex(0) == u16::from(b'@')).then(|| key.substringFromIndex(1))
}

fn value_of(collection: &NSObject, key: &NSString, usual: impl FnOnce() -> Option<Owned>) -> Option<Owned> {
    own_key(key).map_or_else(usual, |key| accessor::get(collection, &key))
}

fn values(members: &NSArray, key: &NSString) -> impl Iterator<Item = Option<Owned>> {
    NSArray::objects_of(Some(members)).into_iter().map(move |member| member.valueForKey(key))
}

fn set_all(members: &NSArray, value: Option<&Object>, key: &NSString) {
    NSArray::objects_of(Some(members)).iter().for_each(|member| member.setValue_forKey(value, key))
}

/// Exact while the values are whole and their sum fits.
fn sum(values: &[Owned]) -> Scalar {
    let whole = |value: &Object| {
        value.downcast().map(NSNumber::scalar).filter(|number| {
            matches!(number, Scalar::Bool(_) | Scalar::Char(_) | Scalar::Short(_) | Scalar::Int(_) | Scalar::Long(_))
        })
    };
    let exact = values.iter().try_fold(0i64, |total, value| total.checked_add(whole(value)?.to_signed()));
    exact.map_or_else(|| values.iter().map(|value| value.doubleValue()).sum::<f64>().into(), Scalar::from)
}

fn follow_in(collection: &NSObject, members: &NSArray, path: &NSString) -> Option<Owned> {
    let Some((operator, rest)) = split(path).and_then(|(first, rest)| Some((own_key(&first)?, rest))) else {
        return follow(collection, path);
    };
    let values = || -> Vec<Owned> {
        NSArray::objects_of(Some(members)).iter().filter_map(|member| member.valueForKeyPath(&rest)).collect()
    };
    let joined = || {
        let contents = |inner: &Owned| match inner.downcast::<NSArray>() {
            Some(array) => array.items().into_vec(),
            None => raise!(NSInvalidArgumentException, "@{operator} needs arrays, not a {}", inner.isa()),
        };
        NSArray::from_vec(values().iter().flat_map(contents).collect())
    };
    let distinct = |all: &NSArray| class::<NSOrderedSet>().orderedSetWithArray(Some(all)).array().upcast();
    let compare = by_selector(sel!(c"compare:"));
    Some(match operator.to_string().as_str() {
        "count" => NSNumber::of(members.count()).upcast(),
        "sum" => NSNumber::of(sum(&values())).upcast(),
        "avg" if members.count() == 0 => return None,
        "avg" => NSNumber::of(sum(&values()).to_double() / members.count() as f64).upcast(),
        "min" => values().into_iter().min_by(|first, second| compare(first, second))?,
        "max" => values().into_iter().max_by(|first, second| compare(first, second))?,
        "unionOfObjects" => NSArray::from_vec(values()).upcast(),
        "distinctUnionOfObjects" => distinct(&NSArray::from_vec(values())),
        "unionOfArrays" => joined().upcast(),
        "distinctUnionOfArrays" => distinct(&joined()),
        _ => raise!(NSInvalidArgumentException, "{} does not implement the {operator} operation.", collection.isa()),
    })
}

/// Gives a collection the methods, from how to list its members and how to gather their values.
macro_rules! members_have_keys {
    ($class:ty, $members:expr, $gather:expr) => {
        methods!(
            impl $class {
                fn valueForKey(&self, key: &NSString) -> Option<Owned> {
                    value_of(self, key, || Some($gather(values(&$members(self), key)).upcast()))
                }

                fn valueForKeyPath(&self, path: &NSString) -> Option<Owned> {
                    follow_in(self, &$members(self), path)
                }

                fn setValue_forKey(&self, value: Option<&Object>, key: &NSString) {
                    set_all(&$members(self), value, key)
                }
            }
        );
    };
}

fn into_array(values: impl Iterator<Item = Option<Owned>>) -> Owned<NSArray> {
    NSArray::from_vec(values.map(or_null).collect())
}

fn into_set(values: impl Iterator<Item = Option<Owned>>) -> Owned<NSSet> {
    NSSet::from_vec(values.flatten().collect())
}

fn into_ordered_set(values: impl Iterator<Item = Option<Owned>>) -> Owned<NSOrderedSet> {
    class::<NSOrderedSet>().orderedSetWithArray(Some(&NSArray::from_vec(values.flatten().collect())))
}

members_have_keys!(NSArray, NSArray::owned, into_array);
members_have_keys!(NSSet, NSSet::allObjects, into_set);
members_have_keys!(NSOrderedSet, NSOrderedSet::array, into_ordered_set);

methods!(
    impl NSDictionary {
        fn valueForKey(&self, key: Option<&Object>) -> Option<Owned> {
            match key.and_then(Object::downcast) {
                Some(text) => value_of(self, text, || self.objectForKey(key)),
                None => self.objectForKey(key),
            }
        }
    }
);

methods!(
    impl NSNull {
        fn valueForKey(&self, _key: &NSString) -> Option<Owned> {
            Some(self.owned().upcast())
        }
    }
);
