//! Objective-C from Rust: typed handles, message sends, and the macros that define classes.
//!
//! The `unsafe` of counting and sending is here. It trusts two things: a declared signature is the one that callers
//! use, and programs keep to Cocoa's rules for ownership and threads. This module reaches upwards only to raise.

/// Calls `$each!` with every supported list of parameters.
macro_rules! for_each_arity {
    ($each:ident) => {
        $each!();
        $each!(a A);
        $each!(a A, b B);
        $each!(a A, b B, c C);
        $each!(a A, b B, c C, d D);
        $each!(a A, b B, c C, d D, e E);
        $each!(a A, b B, c C, d D, e E, f F);
        $each!(a A, b B, c C, d D, e E, f F, g G);
        $each!(a A, b B, c C, d D, e E, f F, g G, h H);
        $each!(a A, b B, c C, d D, e E, f F, g G, h H, i I);
    };
}

mod arch;
pub mod block;
pub mod class;
pub mod define;
pub mod encoding;
pub mod guarded;
pub mod heap;
pub mod object;
pub mod owned;
pub mod pointer;
pub mod runtime;
pub mod selector;
pub mod send;
pub mod value;
pub mod variadic;
