//! The Objective-C runtime behind `libobjc.so`, for clang's `gnustep-2.0` to `2.2` ABI.
//!
//! The modules are listed lowest first, and each imports only from those before it. docs/architecture.md says how they
//! fit together.

#![cfg(feature = "library")]

mod sys;

mod selector;

mod method;

mod cache;
mod chain;
mod hooks;

mod property;

mod class;

mod encoding;
mod object;
mod protocol;

mod dispatch;

mod lifetime;

mod block;
mod exception;
mod synchronized;
mod trampoline;

mod accessor;

mod loader;

mod fork;

mod diagnostics;

mod start;

mod exports;
