//! `NSAssertionHandler`, which `NSAssert` calls.

use crate::prelude::*;
use crate::string::log;
use crate::thread::NSThread;

constants!(NSAssertionHandlerKey = "NSAssertionHandler");

class!(NSAssertionHandler: NSObject);

fn fail(place: &str, file: Option<&NSString>, line: isize, description: Variadic<Option<&NSString>>) {
    let reason = Format { last: description.last.unwrap_or(ns!("")), rest: description.rest }.render();
    log(&format!("*** Assertion failure in {place}, {}:{line}", file.unwrap_or(ns!("(null)"))));
    raise!(NSInternalInconsistencyException, "{}", reason.units().to_utf8())
}

methods!(
    impl Class<NSAssertionHandler> {
        fn currentHandler(&self) -> Owned {
            static SHARED: Lazy<Owned> = Lazy::new(|| NSAssertionHandler::create(()).upcast());
            let own = class::<NSThread>().currentThread().threadDictionary().objectForKey(Some(NSAssertionHandlerKey));
own.unwrap_or_else(|| SHARED.clone())
        }
    }
);

methods!(
    impl NSAssertionHandler {
        fn handleFailureInMethod_object_file_lineNumber_description(
            &self,
            selector: Sel,
            object: Option<&Object>,
            file: Option<&NSString>,
            line: isize,
            description: Variadic<Option<&NSString>>,
        ) {
            let place = object.map_or_else(|| format!("-[nil {selector}]"), |object| object.method_name(selector));
            fail(&place, file, line, description)
        }

        fn handleFailureInFunction_file_lineNumber_description(
            &self,
            function: &NSString,
            file: Option<&NSString>,
            line: isize,
            description: Variadic<Option<&NSString>>,
        ) {
            fail(&function.to_string(), file, line, description)
        }
    }
);
