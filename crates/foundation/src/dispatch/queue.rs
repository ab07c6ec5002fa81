//! Dispatch queues.

use crate::call::Call;
use crate::moment::Moment;
use crate::operation::NSOperationQueue;
use crate::prelude::*;
use crate::run_loop::{NSDefaultRunLoopMode, NSPort, NSRunLoop};
use crate::thread::NSThread;
use std::ffi::CString;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

class!(pub NSDispatchQueue: NSObject, state = Queue);

#[derive(Default)]
pub struct Queue {
    operations: Option<Owned<NSOperationQueue>>,
    kind: Kind,
    label: CString,
    /// The thread that has the queue to itself in a synchronous call, or 0.
    holder: AtomicUsize,
}

struct Holding<'a>(&'a AtomicUsize);

impl Drop for Holding<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Serial,
    Concurrent,
    Global,
    Main,
}

impl State for Queue {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.operations.iter().for_each(|operations| visit(c"operations", operations));
    }
}

impl NSDispatchQueue {
    fn new(kind: Kind, label: &CStr) -> Owned<Self> {
        let operations = match kind {
            Kind::Main => NSOperationQueue::main_queue().owned(),
            _ => NSOperationQueue::new((kind == Kind::Serial).then_some(1)),
        };
        Self::create(Queue { operations: Some(operations), kind, label: label.into(), holder: 0.into() })
    }

    fn operations(&self) -> &NSOperationQueue {
        self.state()
            .operations
            .as_deref()
            .unwrap_or_else(|| raise!(NSInvalidArgumentException, "it is no dispatch queue"))
    }

    /// Has the calls made later, one after another.
    pub fn submit(&self, calls: impl IntoIterator<Item = Call>) {
        self.operations().add_calls(calls, false)
    }

    fn synchronously(&self, is_barrier: bool, work: &dyn Fn()) {
        let (Queue { kind, holder, .. }, this_thread) = (self.state(), NSThread::current().address());
        let is_exclusive = *kind != Kind::Concurrent || is_barrier;
        match kind {
            Kind::Global => work(),
            _ if holder.load(Relaxed) == this_thread || is_exclusive && self.operations().is_current() => {
                raise!(NSInternalInconsistencyException, "dispatch_sync would wait for ever for its own queue")
            }
            // The caller's own turn covers it. A new one could wait behind a barrier that waits for the caller.
            _ if self.operations().is_current() => work(),
            _ if !is_exclusive => self.operations().take_turn(false, work),
            _ => self.operations().take_turn(*kind == Kind::Concurrent, &|| {
                holder.store(this_thread, Relaxed);
                let _holding = Holding(holder);
                work()
            }),
        }
    }

    /// The main queue's blocks must run on the main thread. Any other's run on the caller's.
    fn call_and_wait(&self, is_barrier: bool, block: &Block) {
        match self.state().kind == Kind::Main && !self.operations().is_current() {
            true => self.operations().make_and_wait(Call::Block(block.owned())),
            false => self.synchronously(is_barrier, &|| block.call(())),
        }
    }
}

functions!(
    fn objarc_dispatch_queue_create(label: Option<&CStr>, is_concurrent: usize) -> Id {
        NSDispatchQueue::new(
            if is_concurrent != 0 { Kind::Concurrent } else { Kind::Serial },
            label.unwrap_or_default(),
        )
        .into_id()
    }

    fn objarc_dispatch_get_main_queue() -> &'static NSDispatchQueue {
        static MAIN: Lazy<Owned<NSDispatchQueue>> =
            Lazy::new(|| NSDispatchQueue::new(Kind::Main, c"com.apple.main-thread"));
        &MAIN
    }

    fn objarc_dispatch_get_global_queue(_priority: isize, _flags: usize) -> &'static NSDispatchQueue {
        static GLOBAL: Lazy<Owned<NSDispatchQueue>> =
            Lazy::new(|| NSDispatchQueue::new(Kind::Global, c"com.apple.root.default-qos"));
        &GLOBAL
    }

    fn objarc_dispatch_queue_get_label(queue: &NSDispatchQueue) -> *const c_char {
        queue.state().label.as_ptr()
    }

    fn objarc_dispatch_async(queue: &NSDispatchQueue, block: &Block) {
        queue.submit([Call::Block(block.owned())])
    }

    fn objarc_dispatch_barrier_async(queue: &NSDispatchQueue, block: &Block) {
        queue.operations().add_calls([Call::Block(block.owned())], queue.state().kind == Kind::Concurrent)
    }

    fn objarc_dispatch_sync(queue: &NSDispatchQueue, block: &Block) {
        queue.call_and_wait(false, block)
    }

    fn objarc_dispatch_barrier_sync(queue: &NSDispatchQueue, block: &Block) {
        queue.call_and_wait(true, block)
    }

    fn objarc_dispatch_apply(count: usize, queue: Option<&NSDispatchQueue>, block: &Block<(usize,)>) {
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count) {
                autoreleasepool(|| block.call((index,)))
            }
        };
        let in_parallel = || {
            let threads = thread::available_parallelism().map_or(1, usize::from).min(count);
            thread::scope(|scope| {
                (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
                work()
            })
        };
        match queue.map(|queue| (queue, queue.state().kind)) {
            None | Some((_, Kind::Global)) => in_parallel(),
            Some((queue, Kind::Concurrent)) => queue.synchronously(false, &in_parallel),
            Some((queue, _)) => queue.synchronously(false, &work),
        }
    }

    fn objarc_dispatch_main() {
        let run_loop = NSRunLoop::current();
        run_loop.addPort_forMode(&class::<NSPort>().port(), NSDefaultRunLoopMode);
        loop {
            run_loop.run_in(NSDefaultRunLoopMode, Moment::NEVER, false);
        }
    }
);
