//! `NSBlockOperation` and `NSInvocationOperation`.

use super::base::NSOperation;
use crate::call::Call;
use crate::collection::NSArray;
use crate::forwarding::NSInvocation;
use crate::prelude::*;
use std::sync::Arc;

class!(pub NSBlockOperation: NSOperation, state = Calls);

#[derive(Default)]
pub struct Calls {
    list: Locked<Vec<Arc<Call>>>,
    /// Whether each is released as soon as it is made, and so before anyone who waits for it goes on.
    are_used_up: bool,
}

impl State for Calls {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.list.peek(|calls| {
            calls.iter().for_each(|call| match &**call {
                Call::Block(block) => visit(c"executionBlock", block),
                message => message.references(visit),
            })
        })
    }
}

impl NSBlockOperation {
    pub fn making(calls: impl IntoIterator<Item = Call>) -> Owned<NSOperation> {
        let list = Locked::new(calls.into_iter().map(Arc::new).collect());
        Self::create(Calls { list, are_used_up: true }).upcast()
    }

    fn calls(&self) -> Vec<Arc<Call>> {
        self.state().list.lock().clone()
    }
}

methods!(
    impl Class<NSBlockOperation> {
        fn blockOperationWithBlock(&self, block: &Block) -> Owned<NSBlockOperation> {
            let operation = self.allocate().init();
            operation.addExecutionBlock(block);
            operation
        }
    }
);

messages!(
    impl NSBlockOperation {
        fn init(&self) -> Owned<Self>;
    }
);

methods!(
    impl NSBlockOperation {
        fn addExecutionBlock(&self, block: &Block) {
            if self.isExecuting() || self.isFinished() {
                raise!(NSInvalidArgumentException, "blocks cannot be added after the operation has started");
            }
            let call = Arc::new(Call::Block(block.owned()));
            self.state().list.lock().push(call)
        }

        fn executionBlocks(&self) -> Owned<NSArray> {
            let block =
                |call: &Arc<Call>| if let Call::Block(block) = &**call { Some(block.clone().upcast()) } else { None };
            NSArray::from_vec(self.calls().iter().filter_map(block).collect())
        }

        fn main(&self) {
            let calls = if self.state().are_used_up { self.state().list.replace(Vec::new()) } else { self.calls() };
            calls.into_iter().for_each(|call| call.make())
        }
    }
);

class!(NSInvocationOperation: NSOperation, state = Invoking);

#[derive(Default)]
struct Invoking(Once<Owned<NSInvocation>>);

impl State for Invoking {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.0.get().inspect(|invocation| visit(c"invocation", invocation));
    }
}

methods!(
    impl NSInvocationOperation {
        fn initWithInvocation(&self, invocation: &NSInvocation) -> &Self {
            let invocation = invocation.owned();
            invocation.retainArguments();
            self.state().0.get_or_init(|| invocation);
            self
        }

        fn initWithTarget_selector_object(&self, target: &Object, selector: Sel, object: Id) -> Option<Owned<Self>> {
            let signature = target.methodSignatureForSelector(Some(selector))?;
            let invocation = class::<NSInvocation>().invocationWithMethodSignature(&signature);
            invocation.setTarget(target.id());
            invocation.setSelector(Some(selector));
            if signature.numberOfArguments() > 2 {
                invocation.setArgument_atIndex((&raw const object).cast_mut().cast(), 2);
            }
            Some(self.initWithInvocation(&invocation))
        }

        fn invocation(&self) -> Option<&NSInvocation> {
            self.state().0.get().map(|invocation| &**invocation)
        }

        fn main(&self) {
            self.invocation().inspect(|invocation| invocation.invoke());
        }
    }
);
