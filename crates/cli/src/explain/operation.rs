//! The runtime calls that manage memory, and how to recognise them in IR.

use super::ir::syntax::bare;
use super::ir::{Instruction, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operation {
    Retain,
    Release,
    Autorelease,
    RetainAutorelease,
    RetainBlock,
    StoreStrong,
    TakeReturned,
    DiscardReturned,
    AutoreleaseReturn,
    RetainAutoreleaseReturn,
    InitWeak,
    StoreWeak,
    LoadWeak,
    LoadWeakRetained,
    CopyWeak,
    MoveWeak,
    DestroyWeak,
    PoolPush,
    PoolPop,
    GetProperty,
    SetProperty,
    BlockObjectAssign,
    BlockObjectDispose,
    /// A function that clang writes for a C struct with strong or weak members.
    StructHelper(StructJob),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum StructJob {
    Clear,
    Copy,
    Move,
    Destroy,
}

/// One call to the runtime.
#[derive(Clone, Copy)]
pub struct RuntimeCall<'ir> {
    pub operation: Operation,
    callee: Value<'ir>,
    /// Whether it is a bundle on another call, and acts on that call's result.
    pub is_attached: bool,
}

impl<'ir> RuntimeCall<'ir> {
    /// The runtime calls that `instruction` makes: its own, then an attached one.
    pub fn all_in(instruction: &Instruction<'ir>) -> impl Iterator<Item = Self> + use<'ir> {
        let recognise = |callee, is_attached| Some(Self { operation: Operation::of(callee)?, callee, is_attached });
        let call = instruction.call();
        let own = call.and_then(|call| recognise(call.callee, false));
        own.into_iter().chain(call.and_then(|call| recognise(call.attached?, true)))
    }

    /// The name that the runtime exports.
    pub fn name(self) -> String {
        bare(self.callee).replacen("llvm.objc.", "objc_", 1)
    }

    /// ARC's own calls are intrinsics; a plain call to the same function comes from the source.
    pub fn is_intrinsic(self) -> bool {
        self.callee.starts_with("@llvm.")
    }
}

impl Operation {
    pub fn of(callee: Value<'_>) -> Option<Self> {
        let symbol = callee.strip_prefix('@')?;
        let Some(name) = symbol.strip_prefix("llvm.objc.").or_else(|| symbol.strip_prefix("objc_")) else {
            return match symbol {
                "_Block_object_assign" => Some(Self::BlockObjectAssign),
                "_Block_object_dispose" => Some(Self::BlockObjectDispose),
                _ => StructJob::of(symbol).map(Self::StructHelper),
            };
        };
        Some(match name {
            "retain" => Self::Retain,
            "release" => Self::Release,
            "autorelease" => Self::Autorelease,
            "retainAutorelease" => Self::RetainAutorelease,
            "retainBlock" => Self::RetainBlock,
            "storeStrong" => Self::StoreStrong,
            "retainAutoreleasedReturnValue" => Self::TakeReturned,
            "unsafeClaimAutoreleasedReturnValue" | "claimAutoreleasedReturnValue" => Self::DiscardReturned,
            "autoreleaseReturnValue" => Self::AutoreleaseReturn,
            "retainAutoreleaseReturnValue" => Self::RetainAutoreleaseReturn,
            "initWeak" => Self::InitWeak,
            "storeWeak" => Self::StoreWeak,
            "loadWeak" => Self::LoadWeak,
            "loadWeakRetained" => Self::LoadWeakRetained,
            "copyWeak" => Self::CopyWeak,
            "moveWeak" => Self::MoveWeak,
            "destroyWeak" => Self::DestroyWeak,
            "autoreleasePoolPush" => Self::PoolPush,
            "autoreleasePoolPop" => Self::PoolPop,
            "getProperty" => Self::GetProperty,
            "setProperty"
            | "setProperty_atomic"
            | "setProperty_nonatomic"
            | "setProperty_atomic_copy"
            | "setProperty_nonatomic_copy" => Self::SetProperty,
            _ => return None,
        })
    }

    /// Whether the call's result is the object that it was given.
    pub fn returns_its_argument(self) -> bool {
        use Operation::*;
        matches!(self, Retain | Autorelease | RetainAutorelease | RetainBlock | TakeReturned | DiscardReturned)
            || matches!(self, AutoreleaseReturn | RetainAutoreleaseReturn)
    }

    /// The calls that LLVM's ARC optimiser can turn into this one.
    pub fn earlier_forms(self) -> &'static [Self] {
        use Operation::*;
        match self {
            Retain => &[LoadWeakRetained, TakeReturned, RetainBlock],
            Release => &[Autorelease, AutoreleaseReturn, DiscardReturned],
            Autorelease => &[AutoreleaseReturn],
            TakeReturned | RetainAutorelease | RetainAutoreleaseReturn => &[Retain],
            _ => &[],
        }
    }
}

impl StructJob {
    fn of(symbol: &str) -> Option<Self> {
        let prefixes = [
            ("__default_constructor_", Self::Clear),
            ("__copy_constructor_", Self::Copy),
            ("__copy_assignment_", Self::Copy),
            ("__move_constructor_", Self::Move),
            ("__move_assignment_", Self::Move),
            ("__destructor_", Self::Destroy),
        ];
        prefixes.into_iter().find_map(|(prefix, job)| {
            symbol.strip_prefix(prefix)?.starts_with(|first: char| first.is_ascii_digit()).then_some(job)
        })
    }
}
