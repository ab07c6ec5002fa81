//! Works out why clang made each call, from what happens to its operands, and puts that in words.

use super::ir::{Call, Instruction, Value};
use super::naming::Namer;
use super::operation::{Operation, RuntimeCall, StructJob};
use super::report::{Explanation, Reason, Role, Subject, SubjectKind as Kind};
use super::term::Term;
use super::usage::Use;

/// Bits in the last argument of `_Block_object_assign` and `_Block_object_dispose`.
const FIELD_IS_BLOCK: u32 = 4;
const FIELD_IS_BYREF: u32 = 8;
const CALLER_IS_BYREF: u32 = 128;

type Why = (Reason, String);

fn because(reason: Reason, words: impl Into<String>) -> Why {
    (reason, words.into())
}

pub struct Explainer<'a, 'ir> {
    pub namer: Namer<'a, 'ir>,
    pub role: Role,
}

impl<'ir> Explainer<'_, 'ir> {
    /// `ends_life` says whether storing nil here is the clean-up of a variable, rather than an assignment.
    pub fn explain(
        &self,
        instruction: &Instruction<'ir>,
        runtime: RuntimeCall<'_>,
        ends_life: bool,
    ) -> Option<Explanation> {
        use Operation::*;
        let call = instruction.call()?;
        let result = instruction.result.unwrap_or_default();
        let first = if runtime.is_attached { result } else { call.argument(0) };
        let second = call.argument(1);
        let (namer, operation) = (&self.namer, runtime.operation);
        let (subject, arguments, why) = match operation {
            PoolPush => (None, String::new(), because(Reason::Pool, "opens an autorelease pool")),
            PoolPop => {
                (None, String::new(), because(Reason::Pool, "drains the pool: one release for each autorelease"))
            }
            StoreStrong | InitWeak | StoreWeak => {
                let slot = namer.slot(first);
                let why = self.store(operation, &slot, second, ends_life);
                let arguments = match (why.0, namer.value(second).text) {
                    (Reason::WriteBack, _) => format!("{}, out-value", slot.address()),
                    (Reason::Capture | Reason::Copy, value) if value == slot.text => format!("&copy, {value}"),
                    _ if slot.kind == Kind::Parameter && namer.flow.is_argument(second) => {
                        format!("&{}, argument", slot.text)
                    }
                    (_, value) => format!("{}, {value}", slot.address()),
                };
                (Some(slot), arguments, why)
            }
            LoadWeak | LoadWeakRetained | DestroyWeak => {
                let slot = namer.slot(first);
                let why = match operation {
                    LoadWeak => because(Reason::WeakRead, "reads the weak reference; the pool keeps the object alive"),
                    LoadWeakRetained => match namer.uses(result) {
                        Some(Use::Initialises(owner) | Use::Replaces(owner))
                            if owner.kind != Kind::Temporary && !namer.is_released(result) =>
                        {
                            because(
                                Reason::WeakRead,
                                format!("reads the weak reference: `{}` owns the object, or is nil", owner.text),
                            )
                        }
                        _ => because(Reason::WeakRead, "reads the weak reference: the object, retained, or nil"),
                    },
                    _ => self.end_of_life(&slot, "unregisters the weak reference"),
                };
                (Some(slot.clone()), slot.address(), why)
            }
            CopyWeak | MoveWeak => {
                let (to, from) = (namer.slot(first), namer.slot(second));
                let arguments = self.transfer(&to, &from);
                (Some(to.clone()), arguments, self.weak_copy(operation, &to))
            }
            GetProperty | SetProperty => {
                let ivar = call.arguments.iter().find_map(|offset| namer.ivar_at_offset(offset)).map(|(ivar, _)| ivar);
                let arguments = format!("self, {}", ivar.as_ref().map_or("…", |ivar| &ivar.text));
                (ivar, arguments, property(operation, call))
            }
            BlockObjectAssign | BlockObjectDispose => {
                let is_address = operation == BlockObjectAssign || namer.flow.is_on_stack(first);
                let field = if is_address { namer.place(first) } else { namer.value(first) };
                let flags = call.arguments.last().and_then(|flags| flags.parse().ok()).unwrap_or(0);
                (Some(field.clone()), field.text.clone(), self.block_field(operation, &field, flags))
            }
            StructHelper(job) => {
                let whole = namer.place(first);
                let arguments = match job {
                    StructJob::Copy | StructJob::Move => self.transfer(&whole, &namer.place(second)),
                    StructJob::Clear | StructJob::Destroy => whole.address(),
                };
                (Some(whole.clone()), arguments, self.whole_struct(instruction, job, &whole))
            }
            _ => {
                let mut object = namer.value(first);
                let why = match operation {
                    Release => self.release(instruction, first, &mut object),
                    _ => self.acquire(operation, first, result, &object),
                };
                let arguments = match why.0 {
                    Reason::Assignment | Reason::WriteBack if operation == Release => format!("old {}", object.text),
                    _ if self.namer.is_written_back(first) => "out-value".into(),
                    _ => object.text.clone(),
                };
                (Some(object), arguments, why)
            }
        };
        let (reason, why) = if self.is_explicit(runtime, first) { explicit(operation) } else { why };
        let subject = subject.map(|term| Subject { name: term.text, kind: term.kind });
        Some(Explanation { arguments, subject, reason, why })
    }

    fn is_explicit(&self, runtime: RuntimeCall<'_>, first: Value<'ir>) -> bool {
        match runtime.operation {
            _ if runtime.is_intrinsic() => false,
            Operation::BlockObjectAssign | Operation::BlockObjectDispose | Operation::StructHelper(_) => false,
            Operation::GetProperty | Operation::SetProperty => !matches!(self.role, Role::Getter | Role::Setter),
            // A pop that may throw is a plain call, but its push is still an intrinsic.
            Operation::PoolPop => {
                !self.namer.flow.defining_call(first).is_some_and(|push| push.callee.starts_with("@llvm."))
            }
            _ => true,
        }
    }

    fn transfer(&self, to: &Term<'_>, from: &Term<'_>) -> String {
        if to.text == from.text {
            format!("&copy, {}", from.address())
        } else {
            format!("{}, {}", to.address(), from.address())
        }
    }

    fn store(&self, operation: Operation, slot: &Term<'_>, value: Value<'ir>, ends_life: bool) -> Why {
        let name = &slot.text;
        let is_nil = value == "null";
        let is_parameter = slot.kind == Kind::Parameter && self.namer.flow.is_argument(value);
        match (operation, self.role) {
            _ if self.namer.is_written_back(value) => written_back(name),
            (Operation::InitWeak, _) if slot.kind == Kind::Capture => weak_capture(name),
            (Operation::InitWeak, _) => because(
                Reason::Initialisation,
                format!("registers `{name}` as weak: no retain, nil once the object dies"),
            ),
            (Operation::StoreWeak, _) if is_nil => because(Reason::Assignment, format!("clears weak `{name}`")),
            (Operation::StoreWeak, _) => {
                because(Reason::Assignment, format!("points weak `{name}` at the object, without a retain"))
            }
            (_, Role::BlockCopy) => heap_capture(name),
            (_, Role::BlockVariableCopy) if is_nil => {
                because(Reason::Copy, "the stack's variable gives up its reference")
            }
            (_, Role::BlockVariableCopy) => because(Reason::Copy, "the heap's variable takes a reference"),
            _ if is_parameter => parameter(name),
            _ if is_nil && ends_life => self.end_of_life(slot, "releases its object"),
            _ if is_nil => because(Reason::Assignment, format!("assigning nil releases what `{name}` held")),
            _ => because(Reason::Assignment, "assignment: retains the new value, releases the old"),
        }
    }

    fn end_of_life(&self, slot: &Term<'_>, effect: &str) -> Why {
        let name = &slot.text;
        let (reason, event) = match (self.role, slot.kind) {
            (Role::IvarDestructor, _) => (Reason::Destruction, "the ivar dies with its owner".into()),
            (Role::BlockDispose, _) => (Reason::Destruction, format!("captured `{name}` dies with the block")),
            (Role::BlockVariableDispose, _) => (Reason::Destruction, format!("the heap's `{name}` dies")),
            (_, Kind::Member) | (Role::StructHelper, _) => (Reason::Destruction, format!("`{name}` is destroyed")),
            (_, Kind::Capture) => (Reason::ScopeEnd, format!("the stack block's `{name}` goes out of scope")),
            (_, Kind::BlockVariable) => (Reason::ScopeEnd, format!("the stack's `{name}` goes out of scope")),
            (_, Kind::Temporary) => (Reason::Temporary, "the temporary's life ends".into()),
            (_, Kind::Element) => (Reason::ScopeEnd, "each element dies with the array".into()),
            (_, Kind::Pointee) => (Reason::Destruction, format!("`{name}` is destroyed")),
            _ => (Reason::ScopeEnd, format!("`{name}` goes out of scope")),
        };
        (reason, format!("{event}: {effect}"))
    }

    fn weak_copy(&self, operation: Operation, to: &Term<'_>) -> Why {
        match (self.role, to.kind) {
            (Role::BlockCopy, _) => because(Reason::Capture, format!("the heap block gets its own weak `{}`", to.text)),
            (_, Kind::Capture) => weak_capture(&to.text),
            _ if operation == Operation::MoveWeak => because(Reason::Copy, "moves the weak reference to its new home"),
            _ => because(Reason::Copy, "makes a second weak reference to the same object"),
        }
    }

    fn block_field(&self, operation: Operation, field: &Term<'_>, flags: u32) -> Why {
        let name = &field.text;
        let has = |bit: u32| flags & bit != 0;
        match operation == Operation::BlockObjectAssign {
            true if has(CALLER_IS_BYREF) => {
                because(Reason::Copy, "copies the pointer: without ARC, __block does not retain")
            }
            true if has(FIELD_IS_BYREF) => {
                because(Reason::Capture, format!("shares __block `{name}`, moving it to the heap the first time"))
            }
            true if has(FIELD_IS_BLOCK) => because(Reason::Capture, format!("copies the captured block `{name}` too")),
            true => heap_capture(name),
            false if has(CALLER_IS_BYREF) => {
                because(Reason::Destruction, "releases nothing: without ARC, __block does not retain")
            }
            false if has(FIELD_IS_BYREF) && self.role == Role::BlockDispose => {
                because(Reason::Destruction, format!("gives up the block's share of __block `{name}`"))
            }
            false if has(FIELD_IS_BYREF) => {
                because(Reason::ScopeEnd, format!("gives up the scope's share of __block `{name}`, if on the heap"))
            }
            false => self.end_of_life(field, "releases its object"),
        }
    }

    fn whole_struct(&self, instruction: &Instruction<'_>, job: StructJob, whole: &Term<'_>) -> Why {
        match job {
            StructJob::Clear => because(Reason::Initialisation, "sets the struct's strong and weak members to nil"),
            StructJob::Copy => because(Reason::Copy, "copies the struct, retaining its strong members"),
            StructJob::Move => because(Reason::Copy, "moves the struct's references to their new home"),
            StructJob::Destroy if self.namer.flow.label_of(instruction).starts_with("nrvo.unused") => {
                self.end_of_life(whole, "lets go of its members, unless it is being returned")
            }
            StructJob::Destroy => self.end_of_life(whole, "lets go of its members"),
        }
    }

    fn release(&self, instruction: &Instruction<'ir>, value: Value<'ir>, object: &mut Term<'ir>) -> Why {
        let flow = self.namer.flow;
        let parked = flow.loaded_from(value).and_then(|address| self.namer.parked_in(address));
        let value = parked.unwrap_or(value);
        let name = object.text.clone();
        if let Some(address) = flow.loaded_from(value) {
            match self.namer.overwritten_with(value, address) {
                Some(new) if self.namer.is_written_back(new) => return written_back(&name),
                Some(_) => {
                    return because(Reason::Assignment, format!("assignment releases what `{name}` held before"));
                }
                None if object.is_c_pointer() => {
                    return because(Reason::Bridge, "releases the reference that __bridge_transfer took over");
                }
                None if flow.users(value).len() == 1 && self.namer.uses(value).is_none() => {
                    *object = self.namer.slot(address);
                    return self.end_of_life(object, "releases its object");
                }
                None => {}
            }
        }
        if flow.label_of(instruction).starts_with("nilReceiverCleanup") {
            return because(Reason::Consumed, "the receiver is nil, so no method consumed this argument");
        }
        let origin = flow.defining_call(value).and_then(|call| Operation::of(call.callee));
        let words = match self.namer.uses(value) {
            _ if flow.is_unwinding(instruction) => "the temporary is released on the way out".into(),
            Some(Use::Locked) => "@synchronized has finished with its lock object".into(),
            Some(Use::Enumerated) => "the loop has finished with its collection".into(),
            _ if origin == Some(Operation::LoadWeakRetained) => format!("balances the read of weak `{name}`"),
            Some(Use::StoredWeakly(slot)) => {
                format!("weak `{}` does not own it, so the temporary is released", slot.text)
            }
            Some(Use::Initialises(slot)) if slot.kind != Kind::Temporary => {
                format!("`{}` does not own it, so the temporary is released", slot.text)
            }
            None if object.kind == Kind::Temporary => "nothing keeps the result, so it is released".into(),
            _ => "the statement has finished with this temporary".into(),
        };
        (Reason::Temporary, words)
    }

    /// Explains the calls that take an object and give it back: the retains and the autoreleases.
    fn acquire(&self, operation: Operation, value: Value<'ir>, result: Value<'ir>, object: &Term<'_>) -> Why {
        use Operation::*;
        let next = self.namer.uses(result);
        match (operation, &next) {
            (TakeReturned, Some(Use::Initialises(slot) | Use::Replaces(slot))) if slot.is_c_pointer() => {
                because(Reason::ReturnedValue, "takes the returned object, for a bridging cast")
            }
            (TakeReturned, Some(Use::Initialises(slot) | Use::Replaces(slot)))
                if !self.namer.is_released(result) && slot.kind != Kind::Temporary =>
            {
                because(Reason::ReturnedValue, format!("takes the returned object, for `{}` to own", slot.text))
            }
            (TakeReturned, Some(Use::Returned)) => {
                because(Reason::ReturnedValue, "takes the returned object, to return it in turn")
            }
            (TakeReturned, _) => because(Reason::ReturnedValue, "takes the returned object, as a temporary"),
            (DiscardReturned, _) => because(Reason::ReturnedValue, "accepts the returned object without keeping it"),
            (AutoreleaseReturn, _) => because(Reason::Return, "hands the result to the caller, or else to the pool"),
            (RetainAutoreleaseReturn, _) => {
                because(Reason::Return, "retains the result, and hands it to the caller or the pool")
            }
            (Autorelease | RetainAutorelease, Some(Use::Thrown)) => {
                because(Reason::Autoreleasing, "the pool keeps the exception alive while it is in flight")
            }
            (Autorelease | RetainAutorelease, Some(Use::Initialises(slot) | Use::Replaces(slot)))
                if slot.kind != Kind::Temporary =>
            {
                because(Reason::Autoreleasing, format!("`{}` is __autoreleasing: the pool owns its object", slot.text))
            }
            (Autorelease | RetainAutorelease, _) => {
                because(Reason::Autoreleasing, "keeps the object alive until the pool drains")
            }
            (RetainBlock, _) if self.namer.flow.uncast(value).starts_with('@') => {
                because(Reason::BlockCopy, "does nothing: a block with no captures is global")
            }
            (RetainBlock, _) if object.kind == Kind::Block => {
                because(Reason::BlockCopy, "copies the block from the stack to the heap")
            }
            (RetainBlock, _) => because(Reason::BlockCopy, "retains the block, or copies it if it is on the stack"),
            _ => self.retain(value, result, object, next),
        }
    }

    fn retain(&self, value: Value<'ir>, result: Value<'ir>, object: &Term<'_>, next: Option<Use<'_>>) -> Why {
        match next {
            _ if self.role == Role::BlockCopy => heap_capture(&object.text),
            _ if self.namer.flow.is_argument(value) => parameter(&object.text),
            Some(Use::Locked) => because(Reason::Temporary, "keeps the lock object alive through @synchronized"),
            Some(Use::Enumerated) => because(Reason::Temporary, "keeps the collection alive through the loop"),
            _ if self.namer.is_released(result) => {
                because(Reason::Temporary, "keeps it alive while the statement uses it")
            }
            Some(Use::Initialises(slot) | Use::Replaces(slot)) if self.namer.is_written_back(value) => {
                written_back(&slot.text)
            }
            Some(Use::Initialises(slot)) if slot.is_c_pointer() => because(
                Reason::Bridge,
                format!("__bridge_retained: `{}` gets a reference that you must release", slot.text),
            ),
            Some(Use::Initialises(slot)) => match slot.kind {
                Kind::Capture => because(Reason::Capture, format!("the block captures `{}` strongly", slot.text)),
                Kind::Temporary => because(Reason::Temporary, "a strong temporary holds it"),
                _ => {
                    because(Reason::Initialisation, format!("`{}` is strong, so it retains its first value", slot.text))
                }
            },
            Some(Use::Replaces(slot)) => {
                because(Reason::Assignment, format!("assignment retains the new value of `{}`", slot.text))
            }
            Some(Use::Returned) => because(Reason::Return, "keeps the result alive for the caller"),
            Some(Use::Passed) => because(Reason::Consumed, "the callee is given a reference of its own"),
            _ => because(Reason::Temporary, "takes a reference for the expression's value"),
        }
    }
}

fn explicit(operation: Operation) -> Why {
    let words = match operation {
        Operation::Retain => "your own retain: takes a reference",
        Operation::Release => "your own release: gives up a reference",
        Operation::Autorelease => "your own autorelease: the pool will release it once",
        _ => "your own call, not one that ARC inserted",
    };
    because(Reason::Explicit, words)
}

fn parameter(name: &str) -> Why {
    because(Reason::Parameter, format!("parameter `{name}` is retained on entry"))
}

fn written_back(name: &str) -> Why {
    because(Reason::WriteBack, format!("`{name}` takes what the callee left in the out-parameter"))
}

fn weak_capture(name: &str) -> Why {
    because(Reason::Capture, format!("the block captures `{name}` weakly, without a retain"))
}

fn heap_capture(name: &str) -> Why {
    because(Reason::Capture, format!("the heap block retains captured `{name}`"))
}

fn property(operation: Operation, call: &Call<'_>) -> Why {
    // The general functions take as arguments what the specialised ones say in their names.
    let is_set = |position| matches!(call.argument(position), "true" | "1");
    let words = if operation == Operation::GetProperty {
        if is_set(3) {
            "atomic read: retains under a lock, then autoreleases"
        } else {
            "reads the ivar, without a lock"
        }
        .into()
    } else {
        let keeps = if call.callee.ends_with("_copy") || is_set(5) { "stores a copy of" } else { "retains" };
        let atomically = if call.callee.contains("_atomic") || is_set(4) { "; swaps under a lock" } else { "" };
        format!("{keeps} the new value, releases the old{atomically}")
    };
    (Reason::Property, words)
}
