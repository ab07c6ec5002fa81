//! The built-in Foundation and Core Foundation.
