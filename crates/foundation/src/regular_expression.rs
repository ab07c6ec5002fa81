//! `NSRegularExpression` and `NSTextCheckingResult`.

use crate::collection::NSArray;
use crate::error::NSError;
use crate::prelude::*;
use crate::string::pattern::{Groups, Pattern, expand};
use crate::string::{Builder, NSMutableString};
use std::ops::Range;

/// `NSMatchingOptions`.
const REPORT_COMPLETION: usize = 2;
const ANCHORED: usize = 4;
/// `NSMatchingCompleted`.
const COMPLETED: usize = 2;
/// `NSFormattingError`.
const BAD_PATTERN: isize = 2048;

class!(NSRegularExpression: NSObject, state = Expression, protocols = [COPYING]);
class!(NSTextCheckingResult: NSObject, state = Match, protocols = [COPYING]);

#[derive(Default)]
struct Expression(Once<Box<Pattern>>);

impl State for Expression {}

#[derive(Default)]
struct Match {
    expression: Option<Owned<NSRegularExpression>>,
    groups: Vec<Option<Range<usize>>>,
}

impl State for Match {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.expression.iter().for_each(|expression| visit(c"regularExpression", expression));
    }
}

fn escaped(string: &NSString, special: &str) -> Owned<NSString> {
    string.mapped(|text| {
        text.chars().flat_map(|it| special.contains(it).then_some('\\').into_iter().chain([it])).collect()
    })
}

impl NSRegularExpression {
    fn compiled(&self) -> &Pattern {
        self.state()
            .0
            .get()
            .unwrap_or_else(|| raise!(NSInvalidArgumentException, "the regular expression has no pattern"))
    }

    fn each(&self, string: &NSString, options: usize, range: NSRange, visit: impl FnMut(&Groups) -> bool) {
        self.compiled().each(string, range, options & ANCHORED != 0, visit)
    }

    fn result(&self, groups: &Groups) -> Owned<NSTextCheckingResult> {
        NSTextCheckingResult::create(Match { expression: Some(self.owned()), groups: groups.to_vec() })
    }
}

methods!(
    impl Class<NSRegularExpression> {
        fn regularExpressionWithPattern_options_error(
            &self,
            source: &NSString,
            options: usize,
            error: Out<Owned<NSError>>,
        ) -> Option<Owned<NSRegularExpression>> {
            self.allocate().initWithPattern_options_error(source, options, error)
        }

        fn escapedPatternForString(&self, string: &NSString) -> Owned<NSString> {
            escaped(string, r"*?+[(){}^$|\./")
        }

        fn escapedTemplateForString(&self, string: &NSString) -> Owned<NSString> {
            escaped(string, r"$\")
        }
    }
);

methods!(
    impl NSRegularExpression {
        fn initWithPattern_options_error(
            &self,
            source: &NSString,
            options: usize,
            error: Out<Owned<NSError>>,
        ) -> Option<&Self> {
            let report =
                |why| error.set(NSError::cocoa(BAD_PATTERN, &format!("The value “{source}” is invalid: {why}.")));
            let pattern = Pattern::new(source.to_string(), options).map_err(report).ok()?;
            self.state().0.get_or_init(|| Box::new(pattern));
            Some(self)
        }

        fn pattern(&self) -> Owned<NSString> {
            NSString::from_utf8(&self.compiled().source)
        }

        fn options(&self) -> usize {
            self.compiled().options
        }

        fn numberOfCaptureGroups(&self) -> usize {
            self.compiled().names().count() - 1
        }

        fn enumerateMatchesInString_options_range_usingBlock(
            &self,
            string: &NSString,
            options: usize,
            range: NSRange,
            block: &Block<(Option<&NSTextCheckingResult>, usize, &Stop)>,
        ) {
            let (this, stop) = (self.owned(), Stop::default());
            this.each(&string.frozen(), options, range, |groups| {
                block.call((Some(&this.result(groups)), 0, &stop));
                !stop.is_set()
            });
            if options & REPORT_COMPLETION != 0 && !stop.is_set() {
                block.call((None, COMPLETED, &stop))
            }
        }

        fn matchesInString_options_range(&self, string: &NSString, options: usize, range: NSRange) -> Owned<NSArray> {
            let mut results = Vec::new();
            self.each(string, options, range, |groups| {
                results.push(self.result(groups).upcast());
                true
            });
            NSArray::from_vec(results)
        }

        fn numberOfMatchesInString_options_range(&self, string: &NSString, options: usize, range: NSRange) -> usize {
            let mut count = 0;
            self.each(string, options, range, |_| {
                count += 1;
                true
            });
            count
        }

        fn firstMatchInString_options_range(
            &self,
            string: &NSString,
            options: usize,
            range: NSRange,
        ) -> Option<Owned<NSTextCheckingResult>> {
            let groups = self.compiled().first(string, range, options & ANCHORED != 0)?;
            Some(self.result(&groups))
        }

        fn rangeOfFirstMatchInString_options_range(
            &self,
            string: &NSString,
            options: usize,
            range: NSRange,
        ) -> NSRange {
            self.firstMatchInString_options_range(string, options, range).map_or(NSRange::NOT_FOUND, |it| it.range())
        }

        fn stringByReplacingMatchesInString_options_range_withTemplate(
            &self,
            string: &NSString,
            options: usize,
            range: NSRange,
            template: &NSString,
        ) -> Owned<NSString> {
            let (part, _) = self.compiled().replace(string, range, options & ANCHORED != 0, template);
            string.stringByReplacingCharactersInRange_withString(range, &part.finish())
        }

        fn replaceMatchesInString_options_range_withTemplate(
            &self,
            string: &NSMutableString,
            options: usize,
            range: NSRange,
            template: &NSString,
        ) -> usize {
            let (part, count) = self.compiled().replace(string, range, options & ANCHORED != 0, template);
            string.replaceCharactersInRange_withString(range, &part.finish());
            count
        }

        fn replacementStringForResult_inString_offset_template(
            &self,
            result: &NSTextCheckingResult,
            string: &NSString,
            offset: isize,
            template: &NSString,
        ) -> Owned<NSString> {
            let (mut output, moved) = (Builder::default(), result.resultByAdjustingRangesWithOffset(offset));
            expand(&mut output, template.text().units(), string.text().units(), &moved.state().groups);
            output.finish()
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn hash(&self) -> usize {
            self.pattern().hash()
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            let (own, other) = (self.compiled(), other.and_then(Object::downcast).map(Self::compiled));
            other.is_some_and(|other| other.source == own.source && other.options == own.options)
        }

        fn description(&self) -> Owned<NSString> {
            NSString::from_utf8(&format!("<{}: {self:p}> {} {:#x}", self.class(), self.pattern(), self.options()))
        }
    }
);

methods!(
    impl NSTextCheckingResult {
        fn range(&self) -> NSRange {
            self.rangeAtIndex(0)
        }

        fn numberOfRanges(&self) -> usize {
            self.state().groups.len()
        }

        fn rangeAtIndex(&self, index: usize) -> NSRange {
            match self.state().groups.get(index) {
                Some(group) => group.clone().map_or(NSRange::NOT_FOUND, NSRange::from),
                None => raise!(NSInvalidArgumentException, "-[NSTextCheckingResult rangeAtIndex:]: no group {index}"),
            }
        }

        fn rangeWithName(&self, name: &NSString) -> NSRange {
            let name = name.to_string();
            let names = self.state().expression.iter().flat_map(|expression| expression.compiled().names());
            (0..).zip(names).find(|it| it.1 == Some(&name)).map_or(NSRange::NOT_FOUND, |it| self.rangeAtIndex(it.0))
        }

        fn regularExpression(&self) -> Option<&NSRegularExpression> {
            self.state().expression.as_deref()
        }

        fn resultByAdjustingRangesWithOffset(&self, offset: isize) -> Owned<Self> {
            let shift = |index: usize| {
                let moved = index.checked_add_signed(offset);
                moved.unwrap_or_else(|| raise!(NSInvalidArgumentException, "index {index} cannot move by {offset}"))
            };
            let groups =
                self.state().groups.iter().map(|group| group.as_ref().map(|it| shift(it.start)..shift(it.end)));
            Self::create(Match { expression: self.regularExpression(), groups: groups.collect() })
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }
    }
);
