//! `NSException`, and raising one from Rust.

mod stack;
mod uncaught;

use crate::objc::runtime;
use crate::prelude::*;
pub use stack::Stack;
use std::fmt;
use std::sync::OnceLock;

constants!(
    NSGenericException,
    NSRangeException,
    NSInvalidArgumentException,
    NSInternalInconsistencyException,
    NSMallocException,
    NSObjectInaccessibleException,
    NSObjectNotAvailableException,
    NSDestinationInvalidException,
);

/// Raises one of the exceptions named in [`exception`](crate::exception), with a reason in Rust's format:
/// `raise!(NSRangeException, "index {index} beyond bounds")`.
#[macro_export]
macro_rules! raise {
    ($name:ident, $($reason:tt)*) => {
        $crate::exception::raise(&$crate::exception::$name, format_args!($($reason)*))
    };
}

#[cold]
#[inline(never)]
pub fn raise(name: &NSString, reason: fmt::Arguments) -> ! {
    let details = Details::new(Some(name), Some(&NSString::from_utf8(&reason.to_string())), None);
    NSException::create(Exception { details: details.into(), stack: OnceLock::new() }).throw()
}

class!(pub NSException: NSObject, state = Exception, protocols = [COPYING]);

#[derive(Default)]
pub struct Exception {
    details: OnceLock<Details>,
    /// Where it was first raised.
    pub stack: OnceLock<Stack>,
}

struct Details {
    name: Option<Owned<NSString>>,
    reason: Option<Owned<NSString>>,
    user_info: Option<Owned>,
}

impl Details {
    fn new(name: Option<&NSString>, reason: Option<&NSString>, user_info: Option<&Object>) -> Self {
        let (name, reason) = (name.map(NSString::frozen), reason.map(NSString::frozen));
        Self { name, reason, user_info: user_info.map(Object::owned) }
    }
}

impl State for Exception {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        if let Some(details) = self.details.get() {
            details.name.iter().for_each(|name| visit(c"name", name));
            details.reason.iter().for_each(|reason| visit(c"reason", reason));
            details.user_info.iter().for_each(|user_info| visit(c"userInfo", user_info));
        }
    }
}

impl Owned<NSException> {
    fn throw(self) -> ! {
        self.state().stack.get_or_init(Stack::capture);
        // SAFETY: the pool keeps the exception alive, and every Rust frame that can be on the stack may unwind.
        unsafe { runtime::objc_exception_throw(self.into_pool().into_id()) }
    }
}

methods!(
    impl Class<NSException> {
        fn exceptionWithName_reason_userInfo(
            &self,
            name: Option<&NSString>,
            reason: Option<&NSString>,
            user_info: Option<&Object>,
        ) -> Owned<NSException> {
            self.allocate().initWithName_reason_userInfo(name, reason, user_info)
        }

        fn raise_format(&self, name: Option<&NSString>, format: Format) {
            self.raise_format_arguments(name, format.last, format.rest)
        }

        fn raise_format_arguments(&self, name: Option<&NSString>, format: &NSString, arguments: &mut VaList) {
            let reason = Format { last: format, rest: arguments }.render().finish();
            self.exceptionWithName_reason_userInfo(name, Some(&reason), None).raise()
        }
    }
);

methods!(
    impl NSException {
        fn initWithName_reason_userInfo(
            &self,
            name: Option<&NSString>,
            reason: Option<&NSString>,
            user_info: Option<&Object>,
        ) -> &Self {
            self.state().details.get_or_init(|| Details::new(name, reason, user_info));
            self
        }

        fn name(&self) -> Option<&NSString> {
            self.state().details.get()?.name.as_deref()
        }

        fn reason(&self) -> Option<&NSString> {
            self.state().details.get()?.reason.as_deref()
        }

        fn userInfo(&self) -> Option<&Object> {
            self.state().details.get()?.user_info.as_deref()
        }

        fn raise(&self) {
            self.owned().throw()
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Option<Owned<NSString>> {
            self.reason().or_else(|| self.name())
        }
    }
);
