//! The built-in Foundation and Core Foundation: Objective-C classes whose methods are safe Rust.
//!
//! # Defining a class
//!
//! ```text
//! use crate::prelude::*;
//!
//! class!(pub NSShelf: NSObject, state = Shelf, protocols = [COPYING]);
//!
//! #[derive(Default)]
//! pub struct Shelf(Guarded<Vec<Owned>>);
//!
//! impl State for Shelf {
//!     fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
//!         self.0.try_read().iter().flat_map(|items| items.iter()).for_each(|item| visit(c"item", item));
//!     }
//! }
//!
//! methods!(
//!     impl Class<NSShelf> {
//!         fn shelf(&self) -> Owned<NSShelf> {
//!             self.allocate()
//!         }
//!     }
//! );
//!
//! methods!(
//!     impl NSShelf {
//!         fn insertObject_atIndex(&self, object: &Object, index: usize) {
//!             let object = object.owned();
//!             let mut items = self.state().0.write();
//!             if index > items.len() {
//!                 raise!(NSRangeException, "index {index} beyond count {}", items.len());
//!             }
//!             items.insert(index, object);
//!         }
//!     }
//! );
//! ```
//!
//! Then declare it in a header in `include/`. The test `declarations` in `crates/cli` checks that each method,
//! property, function and constant in those headers exists with the declared types.
//!
//! | Macro | Makes |
//! |---|---|
//! | [`class!`] | A class and its Rust type, which derefs to its superclass's |
//! | [`methods!`] | Methods, each with a Rust method of the same name that sends the message |
//! | [`messages!`] | Only the Rust methods that send |
//! | [`protocol!`] | A protocol, and its messages on `Object` |
//! | [`functions!`] | Exported C functions |
//! | [`constants!`], [`ns!`] | Exported `NSString` constants, and literals |
//! | [`raise!`] | An exception. Unwinding drops Rust values. Rust code cannot catch it. |
//! | [`on_load!`] | Work at start-up |
//!
//! A Rust panic is a fault in Foundation, and aborts. So check a caller's index, and raise, before indexing.
//!
//! # Types in signatures
//!
//! | Objective-C | Parameter | Result |
//! |---|---|---|
//! | `NSFoo *`, `id` | `&NSFoo`, `&Object`; nil raises | `Owned<NSFoo>`; or with no count changed, `&NSFoo` or `Unowned<NSFoo>` |
//! | The same, nullable | `Option<&NSFoo>` | `Option` of any of those |
//! | An `id` to pass on untouched | `Id` | `Id` |
//! | `Class`, `SEL`, `Protocol *` | `&Class`, `Sel`, `&Protocol`, or their `Option` | The same |
//! | A block | `&Block<(A, B), R>` | `Owned<Block<..>>` |
//! | `BOOL`, `NSUInteger`, `NSComparisonResult` | `bool`, `usize`, `Ordering` | The same |
//! | `NSRange`, or another struct given to `plain!` | `NSRange` | The same |
//! | `const char *` | `&CStr` or its `Option` | `*const c_char` |
//! | `NSError **`, `NSRange *` | `Out<Owned<NSError>>`, `Out<NSRange>` | |
//! | `BOOL *stop` | `&Stop` | |
//! | `const id []` and a count | `*const Option<&Object>`, read with `c_array` | |
//! | `NSString *format, ...` | [`Format`](string::Format), as one parameter | |
//! | `id first, ...` ending in nil | [`ObjectList`](objc::variadic::ObjectList), as one parameter | |
//! | `va_list` | `&mut VaList` | |
//!
//! # Ownership
//!
//! A method's body never counts. Its entry point makes the result right for the name's family: it retains a borrowed
//! result of `copy`, and autoreleases an owned result of an ordinary method. An initialiser borrows its receiver, and
//! returns `self` or another object; the entry point releases the receiver if that is not the result.
//!
//! A Rust caller always gets an `Owned`. A nil where the signature has no `Option` raises.
//!
//! # Class clusters
//!
//! The public class has no state. Its methods are written on its primitive methods, which it sends, so they serve users'
//! subclasses too. Its own primitives call `abstract_method`. Its initialisers return a private subclass's instance
//! when `self.isa().is_built_in()`. A private subclass overrides whatever it can do faster, and `exactly` recognises
//! one in an argument. [`string`] is the model.
//!
//! # Tagged pointers
//!
//! | Tag | Class |
//! |---|---|
//! | 1, 2, 3, 5 | Numbers: integers, doubles, floats and booleans |
//! | 4 | Strings, as clang makes them |
//! | 6 | Dates |
//! | 7 | Free |

#![cfg(feature = "library")]

// Unit tests get the runtime's symbols, and its allocator, from here.
#[cfg(test)]
extern crate objarc_runtime;

// The layers, lowest first. A module imports only from its own group and those before it; tests/layering.rs checks.

pub mod sync;

#[macro_use]
pub mod objc;

// Cocoa ties these together: any method may raise, an exception holds strings, and a string splits into an array.
pub mod character_set;
pub mod collection;
pub mod data;
pub mod error;
pub mod exception;
pub mod object;
pub mod prelude;
pub mod range;
pub mod string;
pub mod value;

pub mod call;
pub mod forwarding;
pub mod moment;
pub mod name;

pub mod cache;
pub mod calendar;
pub mod file;
pub mod index_path;
pub mod json;
pub mod key_value;
pub mod lock;
pub mod process;
pub mod regular_expression;
pub mod scanner;

// A thread owns a run loop and posts as it exits, an observer may ask for a queue, and a queue runs on threads.
pub mod notification;
pub mod operation;
pub mod run_loop;
pub mod thread;

pub mod assertion;
pub mod core_foundation;
pub mod dispatch;
pub mod load;
pub mod predicate;
