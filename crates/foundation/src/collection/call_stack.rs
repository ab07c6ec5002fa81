//! Call stacks, as arrays.

use super::NSArray;
use crate::exception::{NSException, Stack};
use crate::prelude::*;
use crate::value::NSNumber;

impl Stack {
    pub fn symbols(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.lines().iter().map(|line| NSString::from_utf8(line).upcast()).collect())
    }

    pub fn return_addresses(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.addresses().into_iter().map(|address| NSNumber::of(address).upcast()).collect())
    }
}

impl NSException {
    fn stack_as(&self, array: fn(&Stack) -> Owned<NSArray>) -> Owned<NSArray> {
        self.state().stack.get().map_or_else(|| NSArray::from_vec(Vec::new()), array)
    }
}

methods!(
    impl NSException {
        fn callStackSymbols(&self) -> Owned<NSArray> {
            self.stack_as(Stack::symbols)
        }

        fn callStackReturnAddresses(&self) -> Owned<NSArray> {
            self.stack_as(Stack::return_addresses)
        }
    }
);
