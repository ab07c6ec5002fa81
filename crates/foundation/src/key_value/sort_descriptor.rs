//! `NSSortDescriptor`, and sorting by a list of them.

use crate::collection::{
    Comparator, NSArray, NSMutableArray, NSMutableOrderedSet, NSOrderedSet, NSSet, by_block, by_selector, sort,
};
use crate::prelude::*;
use std::cell::OnceCell;
use std::sync::OnceLock;

class!(NSSortDescriptor: NSObject, state = Descriptor, protocols = [COPYING]);

#[derive(Default)]
struct Descriptor(OnceLock<Rule>);

#[derive(Clone)]
struct Rule {
    key: Option<Owned<NSString>>,
    is_ascending: bool,
    order: Order,
}

#[derive(Clone)]
enum Order {
    Selector(Sel),
    Block(Owned<Comparator>),
}

impl State for Descriptor {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        let Some(rule) = self.0.get() else { return };
        rule.key.iter().for_each(|key| visit(c"key", key));
        if let Order::Block(comparator) = &rule.order {
            visit(c"comparator", comparator)
        }
    }
}

impl Rule {
    fn new(key: Option<&NSString>, is_ascending: bool, order: Order) -> Self {
        Self { key: key.map(NSString::frozen), is_ascending, order }
    }

    fn value(&self, object: &Object) -> Option<Owned> {
        self.key.as_ref().map_or_else(|| Some(object.owned()), |key| object.valueForKeyPath(key))
    }

    /// Nil comes before any value.
    fn compare(&self, first: Option<&Object>, second: Option<&Object>) -> Ordering {
        let order = match (first.zip(second), &self.order) {
            (None, _) => first.is_some().cmp(&second.is_some()),
            (Some((first, second)), Order::Selector(selector)) => by_selector(*selector)(first, second),
            (Some((first, second)), Order::Block(comparator)) => by_block(comparator)(first, second),
        };
        if self.is_ascending { order } else { order.reverse() }
    }
}

impl NSSortDescriptor {
    fn rule(&self) -> &Rule {
        self.state().0.get_or_init(|| Rule::new(None, false, Order::Selector(sel!(c"compare:"))))
    }

    fn with_rule(&self, rule: Rule) -> &Self {
        _ = self.state().0.set(rule);
        self
    }
}

methods!(
    impl Class<NSSortDescriptor> {
        fn sortDescriptorWithKey_ascending(&self, key: Option<&NSString>, ascends: bool) -> Owned<NSSortDescriptor> {
            self.allocate().initWithKey_ascending(key, ascends)
        }

        fn sortDescriptorWithKey_ascending_selector(
            &self,
            key: Option<&NSString>,
            ascends: bool,
            selector: Option<Sel>,
        ) -> Owned<NSSortDescriptor> {
            self.allocate().initWithKey_ascending_selector(key, ascends, selector)
        }

        fn sortDescriptorWithKey_ascending_comparator(
            &self,
            key: Option<&NSString>,
            ascends: bool,
            comparator: &Comparator,
        ) -> Owned<NSSortDescriptor> {
            self.allocate().initWithKey_ascending_comparator(key, ascends, comparator)
        }
    }
);

methods!(
    impl NSSortDescriptor {
        fn initWithKey_ascending(&self, key: Option<&NSString>, ascends: bool) -> Owned<Self> {
            self.initWithKey_ascending_selector(key, ascends, None)
        }

        fn initWithKey_ascending_selector(
            &self,
            key: Option<&NSString>,
            ascends: bool,
            selector: Option<Sel>,
        ) -> &Self {
            self.with_rule(Rule::new(key, ascends, Order::Selector(selector.unwrap_or(sel!(c"compare:")))))
        }

        fn initWithKey_ascending_comparator(
            &self,
            key: Option<&NSString>,
            ascends: bool,
            comparator: &Comparator,
        ) -> &Self {
            self.with_rule(Rule::new(key, ascends, Order::Block(comparator.owned())))
        }

        fn key(&self) -> Option<&NSString> {
            self.rule().key.as_deref()
        }

        fn ascending(&self) -> bool {
            self.rule().is_ascending
        }

        fn selector(&self) -> Option<Sel> {
            if let Order::Selector(selector) = self.rule().order { Some(selector) } else { None }
        }

        fn comparator(&self) -> Option<&Comparator> {
            if let Order::Block(comparator) = &self.rule().order { Some(&**comparator) } else { None }
        }

        fn reversedSortDescriptor(&self) -> Owned<Self> {
            Self::create(Descriptor(Rule { is_ascending: !self.ascending(), ..self.rule().clone() }.into()))
        }

        fn compareObject_toObject(&self, first: &Object, second: &Object) -> Ordering {
            let rule = self.rule();
            rule.compare(rule.value(first).as_deref(), rule.value(second).as_deref())
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Owned<NSString> {
            let key = self.key().map(|key| key.to_string()).unwrap_or_default();
            let direction = if self.ascending() { "ascending" } else { "descending" };
            let order = self.selector().map_or("BLOCK".into(), |selector| selector.to_string());
            NSString::from_utf8(&format!("({key}, {direction}, {order})"))
        }
    }
);

/// A stable sort, which reads each object's value for each key at most once.
fn sorted(array: &NSArray, descriptors: Option<&NSArray>) -> Owned<NSArray> {
    let checked = |object: Owned| {
        object
            .into_kind::<NSSortDescriptor>()
            .unwrap_or_else(|other| raise!(NSInvalidArgumentException, "a {} is not an NSSortDescriptor", other.isa()))
    };
    let descriptors: Vec<_> = NSArray::objects_of(descriptors).into_iter().map(checked).collect();
    let objects = array.items().into_vec();
    let values = vec![OnceCell::new(); objects.len() * descriptors.len()];
    let compare = |first: usize, second: usize, column: usize| {
        let descriptor = &descriptors[column];
        if !descriptor.isa().is_built_in() {
            return descriptor.compareObject_toObject(&objects[first], &objects[second]);
        }
        let rule = descriptor.rule();
        let value = |row: usize| values[row * descriptors.len() + column].get_or_init(|| rule.value(&objects[row]));
        rule.compare(value(first).as_deref(), value(second).as_deref())
    };
    let order = sort(0..objects.len(), &|first, second| {
        let mut orders = (0..descriptors.len()).map(|column| compare(first, second, column));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    });
    NSArray::from_vec(order.into_iter().map(|row| objects[row].clone()).collect())
}

methods!(
    impl NSArray {
        fn sortedArrayUsingDescriptors(&self, descriptors: Option<&NSArray>) -> Owned<Self> {
            sorted(self, descriptors)
        }
    }
);

methods!(
    impl NSMutableArray {
        fn sortUsingDescriptors(&self, descriptors: Option<&NSArray>) {
            self.owned().setArray(Some(&sorted(self, descriptors)))
        }
    }
);

methods!(
    impl NSSet {
        fn sortedArrayUsingDescriptors(&self, descriptors: Option<&NSArray>) -> Owned<NSArray> {
            sorted(&self.allObjects(), descriptors)
        }
    }
);

methods!(
    impl NSOrderedSet {
        fn sortedArrayUsingDescriptors(&self, descriptors: Option<&NSArray>) -> Owned<NSArray> {
            sorted(&self.array(), descriptors)
        }
    }
);

methods!(
    impl NSMutableOrderedSet {
        fn sortUsingDescriptors(&self, descriptors: Option<&NSArray>) {
            let (this, sorted) = (self.owned(), sorted(&self.array(), descriptors));
            this.removeAllObjects();
            this.addObjectsFromArray(Some(&sorted))
        }
    }
);
