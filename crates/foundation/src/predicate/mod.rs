//! `NSPredicate` and `NSCompoundPredicate`, and filtering collections by them.

mod comparison;
mod parsing;

use crate::collection::{NSArray, NSMutableArray, NSMutableSet, NSSet};
use crate::prelude::*;
use comparison::Comparison;
use parsing::{Arguments, parse};

type TestBlock = Block<(Option<&'static Object>, Option<&'static Object>), bool>;

class!(NSPredicate: NSObject, state = Rule, protocols = [COPYING]);
class!(NSCompoundPredicate: NSPredicate);

/// A user's subclass has none.
#[derive(Default)]
struct Rule(Once<Test>);

enum Test {
    All(Vec<Owned<NSPredicate>>),
    Any(Vec<Owned<NSPredicate>>),
    Not(Owned<NSPredicate>),
    Block(Owned<TestBlock>),
    Comparison(Box<Comparison>),
}

impl Test {
    fn constant(value: bool) -> Self {
        if value { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
    }

    fn into_predicate(self) -> Owned<NSPredicate> {
        NSPredicate::create(Rule(Once::from(self)))
    }

    fn into_compound(self) -> Owned<NSPredicate> {
        let predicate: Owned<NSPredicate> = NSCompoundPredicate::create(()).upcast();
        predicate.state().0.get_or_init(|| self);
        predicate
    }
}

impl State for Rule {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        match self.0.get() {
            Some(Test::All(parts) | Test::Any(parts)) => parts.iter().for_each(|part| visit(c"subpredicate", part)),
            Some(Test::Not(part)) => visit(c"subpredicate", part),
            Some(Test::Block(block)) => visit(c"block", block),
            Some(Test::Comparison(comparison)) => comparison.references(visit),
            None => {}
        }
    }
}

fn predicates(array: Option<&NSArray>) -> Vec<Owned<NSPredicate>> {
    let refuse = |object: Owned| raise!(NSInvalidArgumentException, "a {} is not an NSPredicate", object.isa());
    NSArray::objects_of(array).into_iter().map(|object| object.into_kind().unwrap_or_else(refuse)).collect()
}

methods!(
    impl Class<NSPredicate> {
        fn predicateWithValue(&self, value: bool) -> Owned<NSPredicate> {
            Test::constant(value).into_predicate()
        }

        fn predicateWithBlock(&self, block: &TestBlock) -> Owned<NSPredicate> {
            Test::Block(block.owned()).into_predicate()
        }

        fn predicateWithFormat(&self, format: Format) -> Owned<NSPredicate> {
            parse(&format.last.to_string(), Arguments::List(format.rest))
        }

        fn predicateWithFormat_argumentArray(
            &self,
            format: &NSString,
            arguments: Option<&NSArray>,
        ) -> Owned<NSPredicate> {
            parse(&format.to_string(), Arguments::Objects(NSArray::objects_of(arguments).into_iter()))
        }
    }
);

methods!(
    impl Class<NSCompoundPredicate> {
        fn andPredicateWithSubpredicates(&self, parts: Option<&NSArray>) -> Owned<NSPredicate> {
            Test::All(predicates(parts)).into_compound()
        }

        fn orPredicateWithSubpredicates(&self, parts: Option<&NSArray>) -> Owned<NSPredicate> {
            Test::Any(predicates(parts)).into_compound()
        }

        fn notPredicateWithSubpredicate(&self, part: &NSPredicate) -> Owned<NSPredicate> {
            Test::Not(part.owned()).into_compound()
        }
    }
);

methods!(
    impl NSPredicate {
        fn evaluateWithObject(&self, object: Option<&Object>) -> bool {
            match self.state().0.get().unwrap_or_else(|| self.abstract_method(c"evaluateWithObject:")) {
                Test::All(parts) => parts.iter().all(|part| part.evaluateWithObject(object)),
                Test::Any(parts) => parts.iter().any(|part| part.evaluateWithObject(object)),
                Test::Not(part) => !part.evaluateWithObject(object),
                Test::Block(block) => Block::call(block, (object, None)),
                Test::Comparison(comparison) => comparison.holds_for(object),
            }
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }
    }
);

impl NSPredicate {
    fn filter(&self, mut objects: Vec<Owned>) -> Vec<Owned> {
        objects.retain(|object| self.evaluateWithObject(Some(object)));
        objects
    }
}

methods!(
    impl NSArray {
        fn filteredArrayUsingPredicate(&self, predicate: &NSPredicate) -> Owned<Self> {
            Self::from_vec(predicate.filter(self.items().into_vec()))
        }
    }
);

methods!(
    impl NSMutableArray {
        fn filterUsingPredicate(&self, predicate: &NSPredicate) {
            self.owned().setArray(Some(&self.filteredArrayUsingPredicate(predicate)))
        }
    }
);

methods!(
    impl NSSet {
        fn filteredSetUsingPredicate(&self, predicate: &NSPredicate) -> Owned<Self> {
            Self::from_vec(predicate.filter(Self::objects_of(Some(self))))
        }
    }
);

methods!(
    impl NSMutableSet {
        fn filterUsingPredicate(&self, predicate: &NSPredicate) {
            self.owned().setSet(Some(&self.filteredSetUsingPredicate(predicate)))
        }
    }
);
