//! Key-value coding, and the sort descriptors that are built on it. There is no observing.

mod accessor;
mod boxing;
mod collections;
mod sort_descriptor;

use crate::collection::{NSArray, NSDictionary};
use crate::exception::NSException;
use crate::prelude::*;
use crate::value::NSNull;

constants!(NSUndefinedKeyException = "NSUnknownKeyException");

// A proxy may stand anywhere on a key path.
messages!(
    impl Object {
        fn valueForKey(&self, key: &NSString) -> Option<Owned>;
        fn valueForKeyPath(&self, path: &NSString) -> Option<Owned>;
        fn setValue_forKey(&self, value: Option<&Object>, key: &NSString);
        fn setValue_forKeyPath(&self, value: Option<&Object>, path: &NSString);
    }
);

/// The first key of a path that has several, and the rest.
fn split(path: &NSString) -> Option<(Owned<NSString>, Owned<NSString>)> {
    let path = path.to_string();
    path.split_once('.').map(|(first, rest)| (NSString::from_utf8(first), NSString::from_utf8(rest)))
}

fn follow(object: &Object, path: &NSString) -> Option<Owned> {
    match split(path) {
        Some((first, rest)) => object.valueForKey(&first)?.valueForKeyPath(&rest),
        None => object.valueForKey(path),
    }
}

/// What a collection holds in place of nil.
fn or_null(value: Option<Owned>) -> Owned {
    value.unwrap_or_else(|| NSNull::shared().owned().upcast())
}

fn raise_undefined(object: &Object, method: &str, key: &NSString) {
    let subject = format!("<{} {object:p}>", object.class());
    let reason = format!("[{subject} {method}]: this class is not key value coding-compliant for the key {key}.");
    let details = [(ns!("NSTargetObjectUserInfoKey"), object), (ns!("NSUnknownUserInfoKey"), key.as_object())];
    let details = NSDictionary::from_pairs(details.into_iter().map(|(name, value)| (name.as_object(), value)));
    let (name, reason): (&NSString, _) = (NSUndefinedKeyException, NSString::from_utf8(&reason));
    class::<NSException>().exceptionWithName_reason_userInfo(Some(name), Some(&reason), Some(&details)).raise()
}

methods!(
    impl Class<NSObject> {
        fn accessInstanceVariablesDirectly(&self) -> bool {
            true
        }
    }
);

methods!(
    impl NSObject {
        fn valueForKey(&self, key: &NSString) -> Option<Owned> {
            accessor::get(self, key)
        }

        fn setValue_forKey(&self, value: Option<&Object>, key: &NSString) {
            accessor::set(self, value, key)
        }

        fn valueForKeyPath(&self, path: &NSString) -> Option<Owned> {
            follow(self, path)
        }

        fn setValue_forKeyPath(&self, value: Option<&Object>, path: &NSString) {
            match split(path) {
                Some((first, rest)) => _ = self.valueForKey(&first).map(|next| next.setValue_forKeyPath(value, &rest)),
                None => self.setValue_forKey(value, path),
            }
        }

        fn valueForUndefinedKey(&self, key: &NSString) -> Option<Owned> {
            raise_undefined(self, "valueForUndefinedKey:", key);
            None
        }

        fn setValue_forUndefinedKey(&self, _value: Option<&Object>, key: &NSString) {
            raise_undefined(self, "setValue:forUndefinedKey:", key)
        }

        fn setNilValueForKey(&self, key: &NSString) {
            let subject = format!("[<{} {self:p}> setNilValueForKey]", self.class());
            raise!(NSInvalidArgumentException, "{subject}: could not set nil as the value for the key {key}.")
        }

        fn dictionaryWithValuesForKeys(&self, keys: Option<&NSArray>) -> Owned<NSDictionary> {
            let keys = NSArray::objects_of(keys);
            let values: Vec<_> = keys.iter().map(|key| or_null(self.valueForKey(as_key(key)))).collect();
            NSDictionary::from_pairs(keys.iter().zip(&values).map(|(key, value)| (&**key, &**value)))
        }

        fn setValuesForKeysWithDictionary(&self, values: Option<&NSDictionary>) {
            let Some(values) = values else { return };
            for key in values.allKeys().items().iter() {
                let value = values.objectForKey(Some(key)).filter(|value| !value.is(NSNull::shared()));
                self.setValue_forKey(value.as_deref(), as_key(key))
            }
        }
    }
);

fn as_key(key: &Object) -> &NSString {
    key.downcast().unwrap_or_else(|| raise!(NSInvalidArgumentException, "a key must be a string, not a {}", key.isa()))
}
