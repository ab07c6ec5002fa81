//! `NSMutableString`, which adds the primitive method `-replaceCharactersInRange:withString:`.

use super::{Builder, Units};
use crate::objc::guarded::Reading;
use crate::prelude::*;
use std::sync::atomic::Ordering::Relaxed;

class!(pub NSMutableString: NSString);
class!(pub NSConcreteMutableString: NSMutableString, state = Contents);

#[derive(Default)]
pub struct Contents(Guarded<Builder>);

impl State for Contents {}

impl NSMutableString {
    #[inline]
    pub fn from_builder(builder: Builder) -> Owned<Self> {
        NSConcreteMutableString::create(Contents(Guarded::new(builder))).upcast()
    }
}

methods!(
    impl Class<NSMutableString> {
        fn stringWithCapacity(&self, capacity: usize) -> Owned<NSMutableString> {
            self.allocate().initWithCapacity(capacity)
        }
    }
);

methods!(
    impl NSMutableString {
        fn initWithCapacity(&self, capacity: usize) -> Owned<Self> {
            /// The capacity is only a hint, so a wild one must not cost memory.
            const LIMIT: usize = 1 << 20;
            match self.isa().is_built_in() {
                true => Self::from_builder(Builder::with_capacity(capacity.min(LIMIT))),
                false => self.owned(),
            }
        }

        fn initWithString(&self, string: &NSString) -> Owned<Self> {
            if self.isa().is_built_in() {
                return Self::from_builder(string.text().units().into());
            }
            let this = self.init().into_kind::<Self>().unwrap_or_else(|_| self.owned());
            this.setString(string);
            this
        }

        fn replaceCharactersInRange_withString(&self, _range: NSRange, _string: &NSString) {
            self.abstract_method(c"replaceCharactersInRange:withString:")
        }

        fn appendString(&self, string: &NSString) {
            self.insertString_atIndex(string, self.length())
        }

        fn appendFormat(&self, format: Format) {
            let more = format.render();
            match self.exactly::<NSConcreteMutableString>() {
                Some(concrete) => concrete.state().0.write().push(more.units()),
                None => self.appendString(&more.finish()),
            }
        }

        fn insertString_atIndex(&self, string: &NSString, location: usize) {
            self.replaceCharactersInRange_withString(NSRange { location, length: 0 }, string)
        }

        fn deleteCharactersInRange(&self, range: NSRange) {
            self.replaceCharactersInRange_withString(range, ns!(""))
        }

        fn setString(&self, string: &NSString) {
            self.replaceCharactersInRange_withString((0..self.length()).into(), string)
        }
    }
);

impl NSConcreteMutableString {
    #[inline]
    pub fn reading(&self) -> Reading<'_, Builder> {
        self.state().0.read()
    }

    pub(super) fn version(&self) -> usize {
        self.state().0.version().load(Relaxed)
    }

    #[cold]
    fn raise_for_index(&self, index: usize) -> u16 {
        self.reading().units().at(index)
    }

    /// Changes the text with that of `string`, which may be this very string.
    #[inline(always)]
    fn edit(&self, string: &NSString, edit: impl FnOnce(&mut Builder, Units)) {
        let copy = self.is(string).then(|| string.frozen());
        let text = copy.as_deref().unwrap_or(string).text();
        edit(&mut self.state().0.write(), text.units())
    }
}

methods!(
    impl NSConcreteMutableString {
        fn length(&self) -> usize {
            // SAFETY: this runs no other code.
            unsafe { self.state().0.glance(|text| text.units().len()) }.unwrap_or_else(|| self.reading().units().len())
        }

        fn characterAtIndex(&self, index: usize) -> u16 {
            // SAFETY: this runs no other code.
            let unit = unsafe { self.state().0.glance(|text| text.units().get(index)) }.flatten();
            unit.unwrap_or_else(|| self.raise_for_index(index))
        }

        fn appendString(&self, string: &NSString) {
            self.edit(string, Builder::push)
        }

        fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString) {
            self.edit(string, |text, new| {
                text.replace(
                    range.within(text.units().len(), "-[NSMutableString replaceCharactersInRange:withString:]"),
                    new,
                )
            })
        }
    }
);
