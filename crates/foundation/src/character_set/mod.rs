//! `NSCharacterSet`, a class cluster whose primitive method is `-characterIsMember:`, and its mutable form.

mod members;
mod standard;

use crate::prelude::*;
use members::{END, Members};
use std::borrow::Cow;
use std::ops::Range;

class!(pub NSCharacterSet: NSObject, protocols = [COPYING, MUTABLE_COPYING]);
class!(NSConcreteCharacterSet: NSCharacterSet, state = Members);
class!(NSMutableCharacterSet: NSCharacterSet, state = Guarded<Members>);

impl State for Members {}
impl State for Guarded<Members> {}

fn points_in(range: NSRange) -> Range<u32> {
    let range = range.within(END as usize, "NSCharacterSet");
    range.start as u32..range.end as u32
}

fn points_of(string: Option<&NSString>) -> Vec<u32> {
    string.map_or(Vec::new(), |string| string.text().units().code_points().map(|(point, _)| point).collect())
}

impl NSCharacterSet {
    fn of(members: Members) -> Owned<Self> {
        NSConcreteCharacterSet::create(members).upcast()
    }

    #[inline]
    pub fn contains(&self, point: u32) -> bool {
        match self.exactly::<NSConcreteCharacterSet>() {
            Some(concrete) => concrete.state().contains(point),
            None => self.longCharacterIsMember(point),
        }
    }

    fn members(&self) -> Cow<'_, Members> {
        match (self.exactly::<NSConcreteCharacterSet>(), self.exactly::<NSMutableCharacterSet>()) {
            (Some(concrete), _) => Cow::Borrowed(concrete.state()),
            (_, Some(mutable)) => Cow::Owned(mutable.state().read().clone()),
            _ => Cow::Owned(Members::of(&[], (0..END).filter(|&point| self.contains(point)))),
        }
    }
}

impl Class<NSCharacterSet> {
    /// `set`, or a mutable copy if this class is mutable.
    fn holding(&self, set: Owned<NSCharacterSet>) -> Owned<NSCharacterSet> {
        let is_mutable = self.inherits(class::<NSMutableCharacterSet>().any());
        if is_mutable { set.mutableCopyWithZone(std::ptr::null_mut()) } else { set }
    }
}

methods!(
    impl Class<NSCharacterSet> {
        fn characterSetWithCharactersInString(&self, string: Option<&NSString>) -> Owned<NSCharacterSet> {
            self.holding(NSCharacterSet::of(Members::of(&[], points_of(string))))
        }

        fn characterSetWithRange(&self, range: NSRange) -> Owned<NSCharacterSet> {
            self.holding(NSCharacterSet::of(Members::of(&[], points_in(range))))
        }
    }
);

methods!(
    impl NSCharacterSet {
        fn init(&self) -> Owned<Self> {
            if self.exactly::<Self>().is_some() { Self::of(Members::default()) } else { self.owned() }
        }

        fn characterIsMember(&self, _unit: u16) -> bool {
            self.abstract_method(c"characterIsMember:")
        }

        fn longCharacterIsMember(&self, point: u32) -> bool {
            point.try_into().is_ok_and(|unit| self.characterIsMember(unit))
        }

        fn invertedSet(&self) -> Owned<Self> {
            Self::of(self.members().inverted())
        }

        fn isSupersetOfSet(&self, other: &NSCharacterSet) -> bool {
            self.members().is_superset(&other.members())
        }

        fn hasMemberInPlane(&self, plane: u8) -> bool {
            (0..1 << 16).any(|low| self.contains(u32::from(plane) << 16 | low))
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            let other = other.and_then(Object::downcast::<Self>);
            other.is_some_and(|other| self.isSupersetOfSet(other) && other.isSupersetOfSet(self))
        }

        fn hash(&self) -> usize {
            (0..128).fold(0, |hash: usize, point| hash.wrapping_mul(3).wrapping_add(self.contains(point).into()))
        }

        fn copyWithZone(&self, _zone: Zone) -> Owned<Self> {
            match self.members() {
                Cow::Borrowed(_) => self.owned(),
                Cow::Owned(members) => Self::of(members),
            }
        }

        fn mutableCopyWithZone(&self, _zone: Zone) -> Owned<Self> {
            NSMutableCharacterSet::create(Guarded::new(self.members().into_owned())).upcast()
        }
    }
);

methods!(
    impl NSConcreteCharacterSet {
        fn characterIsMember(&self, unit: u16) -> bool {
            self.state().contains(unit.into())
        }

        fn longCharacterIsMember(&self, point: u32) -> bool {
            self.state().contains(point)
        }
    }
);

impl NSMutableCharacterSet {
    fn update(&self, change: impl FnOnce(&Members) -> Members) {
        let changed = change(&self.state().read());
        *self.state().write() = changed;
    }
}

methods!(
    impl NSMutableCharacterSet {
        fn characterIsMember(&self, unit: u16) -> bool {
            self.state().read().contains(unit.into())
        }

        fn longCharacterIsMember(&self, point: u32) -> bool {
            self.state().read().contains(point)
        }

        fn addCharactersInRange(&self, range: NSRange) {
            self.state().write().set_all(points_in(range), true)
        }

        fn removeCharactersInRange(&self, range: NSRange) {
            self.state().write().set_all(points_in(range), false)
        }

        fn addCharactersInString(&self, string: Option<&NSString>) {
            self.state().write().set_all(points_of(string), true)
        }

        fn removeCharactersInString(&self, string: Option<&NSString>) {
            self.state().write().set_all(points_of(string), false)
        }

        fn formUnionWithCharacterSet(&self, other: &NSCharacterSet) {
            self.update(|members| members.union(&other.members()))
        }

        fn formIntersectionWithCharacterSet(&self, other: &NSCharacterSet) {
            self.update(|members| members.intersection(&other.members()))
        }

        fn invert(&self) {
            self.update(Members::inverted)
        }
    }
);
