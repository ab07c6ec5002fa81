//! What a function goes on to do with an object, which is what tells one retain or release from another.

use super::ir::{Action, Instruction, Value};
use super::naming::Namer;
use super::operation::Operation;
use super::report::SubjectKind as Kind;
use super::term::Term;

pub enum Use<'ir> {
    Initialises(Term<'ir>),
    Replaces(Term<'ir>),
    StoredWeakly(Term<'ir>),
    Returned,
    Locked,
    Enumerated,
    Thrown,
    Passed,
}

impl<'ir> Namer<'_, 'ir> {
    /// Whether `value` is what a callee left in the stand-in that clang passes for `&variable`.
    pub fn is_written_back(&self, value: Value<'ir>) -> bool {
        let value = match self.flow.defining_call(value) {
            Some(retain) if Operation::of(retain.callee) == Some(Operation::Retain) => retain.argument(0),
            _ => value,
        };
        self.flow.loaded_from(value).is_some_and(|address| address.starts_with("%icr.temp"))
    }

    /// If `old` was read from `address` only to be replaced, the value that replaces it.
    pub fn overwritten_with(&self, old: Value<'ir>, address: Value<'ir>) -> Option<Value<'ir>> {
        let flow = self.flow;
        let (read, released) = (flow.defined_at(old)?, *flow.users(old).first()?);
        let stores = flow.stores_to(address);
        let &store = stores.get(stores.partition_point(|&store| store < read))?;
        match flow.function.body[store].action {
            Action::Store { value, .. } if store < released => Some(value),
            _ => None,
        }
    }

    pub fn is_released(&self, value: Value<'ir>) -> bool {
        let body = &self.flow.function.body;
        let mut calls = self.flow.users(value).iter().filter_map(|&user| body[user].call());
        calls.any(|call| Operation::of(call.callee) == Some(Operation::Release))
    }

    /// The most telling use of `value`, looking through the branches of `?:`.
    pub fn uses(&self, mut value: Value<'ir>) -> Option<Use<'ir>> {
        const DEEPEST_BRANCH: usize = 8;
        let flow = self.flow;
        for _ in 0..DEEPEST_BRANCH {
            let users = || flow.users(value).iter().map(|&user| (user, &flow.function.body[user]));
            let telling = users().filter_map(|(at, user)| self.use_by(at, user)).min_by_key(|found| match found {
                Use::Initialises(slot) if slot.kind == Kind::Temporary => 2,
                Use::Passed => 1,
                _ => 0,
            });
            match users().find(|(_, user)| matches!(user.action, Action::Choose(_))) {
                Some((_, choice)) if telling.is_none() => value = choice.result?,
                _ => return telling,
            }
        }
        None
    }

    fn use_by(&self, at: usize, user: &Instruction<'ir>) -> Option<Use<'ir>> {
        let flow = self.flow;
        Some(match &user.action {
            Action::Return(_) => Use::Returned,
            Action::Store { address, .. } => {
                // An assignment reads the old value just before, with at most some casts between.
                let before = flow.function.body[..at].iter().rev().take(4);
                let old = before
                    .filter_map(|earlier| earlier.result)
                    .find(|old| flow.loaded_from(old) == Some(flow.uncast(address)));
                match self.slot(address) {
                    slot if slot.kind == Kind::Result => Use::Returned,
                    slot if old.is_some_and(|old| self.is_released(old)) => Use::Replaces(slot),
                    slot => Use::Initialises(slot),
                }
            }
            Action::Call(call) => match (Operation::of(call.callee), call.callee) {
                (Some(Operation::Release), _) => return None,
                (Some(Operation::AutoreleaseReturn), _) => Use::Returned,
                (Some(Operation::InitWeak | Operation::StoreWeak), _) => Use::StoredWeakly(self.slot(call.argument(0))),
                (_, "@objc_sync_enter") => Use::Locked,
                (_, "@objc_exception_throw") => Use::Thrown,
                (_, "@objc_enumerationMutation") => Use::Enumerated,
                _ => Use::Passed,
            },
            _ => return None,
        })
    }
}
