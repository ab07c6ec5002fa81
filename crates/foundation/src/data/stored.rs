//! The class that holds immutable bytes: its own, or ones that the program lends it.

use super::NSData;
use crate::prelude::*;

pub type Deallocator = Block<(*mut c_void, usize)>;

class!(pub NSConcreteData: NSData, state = Storage);

pub enum Storage {
    Own(Vec<u8>),
    Lent { start: *mut c_void, length: usize, disposal: Disposal },
}

/// What becomes of lent bytes when their object dies.
pub enum Disposal {
    Keep,
    Free,
    Call(Owned<Deallocator>),
}

impl Default for Storage {
    fn default() -> Self {
        Self::Own(Vec::new())
    }
}

impl State for Storage {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        if let Self::Lent { disposal: Disposal::Call(block), .. } = self {
            visit(c"deallocator", block);
        }
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        match *self {
            // SAFETY: the program handed over memory from `malloc`.
            Self::Lent { start, disposal: Disposal::Free, .. } => unsafe { libc::free(start) },
            Self::Lent { start, length, disposal: Disposal::Call(ref block) } => block.call((start, length)),
            _ => {}
        }
    }
}

impl NSData {
    pub fn from_vec(bytes: Vec<u8>) -> Owned<Self> {
        NSConcreteData::create(Storage::Own(bytes)).upcast()
    }
}

methods!(
    impl NSConcreteData {
        fn length(&self) -> usize {
            match self.state() {
                Storage::Own(bytes) => bytes.len(),
                Storage::Lent { length, .. } => *length,
            }
        }

        fn bytes(&self) -> *const c_void {
            match self.state() {
                Storage::Own(bytes) if bytes.is_empty() => std::ptr::null(),
                Storage::Own(bytes) => bytes.as_ptr().cast(),
                Storage::Lent { start, .. } => *start,
            }
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }
    }
);
