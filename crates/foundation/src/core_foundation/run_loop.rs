//! Running and stopping a run loop, which `NSRunLoop` alone gives no way to stop.

use crate::moment::Moment;
use crate::prelude::*;
use crate::run_loop::{NSDefaultRunLoopMode, NSRunLoop};
use crate::thread::NSThread;

constants!(kCFRunLoopDefaultMode, kCFRunLoopCommonModes);

functions!(
    fn CFRunLoopGetCurrent() -> Unowned<NSRunLoop> {
        NSRunLoop::current().unowned()
    }

    fn CFRunLoopGetMain() -> &'static NSRunLoop {
        NSThread::main_thread().run_loop()
    }

    fn CFRunLoopRun() {
        NSRunLoop::current().run_in(NSDefaultRunLoopMode, Moment::NEVER, false);
    }

    fn CFRunLoopRunInMode(mode: &NSString, seconds: f64, ends_after_source: bool) -> i32 {
        NSRunLoop::current().run_in(mode, Moment::now().after(seconds), ends_after_source) as i32
    }

    fn CFRunLoopStop(run_loop: &NSRunLoop) {
        run_loop.stop()
    }
);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RunLoopRef(Id);

plain!(RunLoopRef = "^{__CFRunLoop=}");

methods!(
    impl NSRunLoop {
        fn getCFRunLoop(&self) -> RunLoopRef {
            RunLoopRef(self.id())
        }
    }
);
