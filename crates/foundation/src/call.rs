//! Work that is kept to be done later, or on another thread.

use crate::prelude::*;

pub enum Call {
    Message { target: Owned, selector: Sel, argument: Option<Owned> },
    Block(Owned<Block>),
}

impl Call {
    pub fn message(target: &Object, selector: Sel, argument: Option<&Object>) -> Self {
        Self::Message { target: target.owned(), selector, argument: argument.map(Object::owned) }
    }

    pub fn make(&self) {
        match self {
            // SAFETY: the method takes at most one object, and its result is ignored.
            Self::Message { target, selector, argument } => unsafe {
                send::<()>(target, *selector, (argument.as_deref(),))
            },
            Self::Block(block) => block.call(()),
        }
    }

    pub fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        match self {
            Self::Message { target, argument, .. } => {
                visit(c"pending target", target);
                argument.iter().for_each(|argument| visit(c"pending argument", argument));
            }
            Self::Block(block) => visit(c"pending block", block),
        }
    }
}
