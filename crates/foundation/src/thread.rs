//! `NSThread`. A thread that Foundation did not start gets its object when it first asks for it.

use crate::call::Call;
use crate::collection::{NSArray, NSMutableDictionary};
use crate::exception::Stack;
use crate::moment::Moment;
use crate::name::{Name, named};
use crate::notification::NSNotificationCenter;
use crate::prelude::*;
use crate::run_loop::NSRunLoop;
use crate::value::NSDate;
use std::cell::Cell;
use std::ffi::CString;
use std::io::Error;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::{mem, ptr};

constants!(NSThreadWillExitNotification, NSWillBecomeMultiThreadedNotification);

const NEW: u8 = 0;
const EXECUTING: u8 = 1;
const FINISHED: u8 = 2;
/// What a Mac gives a thread. The system's default here is larger, and is the least that a thread gets.
const NOMINAL_STACK_SIZE: usize = 512 << 10;

static HAS_STARTED_ANY: AtomicBool = AtomicBool::new(false);
static MAIN: Once<Owned<NSThread>> = Once::new();
/// Its value owns the thread's object.
static EXIT_KEY: Lazy<libc::pthread_key_t> = Lazy::new(|| {
    let mut key = 0;
    // SAFETY: the pointer is valid.
    assert!(unsafe { libc::pthread_key_create(&mut key, Some(exited)) } == 0, "no thread key is left");
    key
});
thread_local!(static CURRENT: Cell<*const NSThread> = const { Cell::new(ptr::null()) });

// Both take part in the unwinding that `+exit` starts.
unsafe extern "C-unwind" {
    fn pthread_exit(result: *mut c_void) -> !;
    fn pthread_create(
        thread: *mut libc::pthread_t,
        attributes: *const libc::pthread_attr_t,
        start: unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void,
        argument: *mut c_void,
    ) -> i32;
}

class!(pub NSThread: NSObject, state = Thread);

#[derive(Default)]
pub struct Thread {
    call: Locked<Option<Arc<Call>>>,
    dictionary: Locked<Option<Owned<NSMutableDictionary>>>,
    run_loop: Once<Owned<NSRunLoop>>,
    name: Name,
    stack_size: AtomicUsize,
    priority: Locked<Option<f64>>,
    quality: Locked<Option<isize>>,
    status: AtomicU8,
    is_cancelled: AtomicBool,
    is_main: bool,
}

impl State for Thread {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        self.call.peek(|call| call.iter().for_each(|call| call.references(visit)));
        self.dictionary.peek(|held| held.iter().for_each(|dictionary| visit(c"threadDictionary", dictionary)));
        self.run_loop.get().inspect(|run_loop| visit(c"runLoop", run_loop));
        self.name.references(visit);
    }
}

impl NSThread {
    pub fn main_thread() -> &'static Self {
        MAIN.get_or_init(|| Self::create(Thread { is_main: true, status: EXECUTING.into(), ..Thread::default() }))
    }

    pub fn current() -> Owned<Self> {
        // SAFETY: the object lives until `exited` clears the pointer.
        if let Some(current) = unsafe { CURRENT.get().as_ref() } {
            return current.owned();
        }
        // SAFETY: neither call has a precondition.
        if unsafe { libc::gettid() == libc::getpid() } {
            CURRENT.set(Self::main_thread());
        } else {
            Self::create(Thread { status: EXECUTING.into(), ..Thread::default() }).become_current();
        }
        Self::current()
    }

    pub fn run_loop(&self) -> &NSRunLoop {
        self.state().run_loop.get_or_init(|| NSRunLoop::new(self.state().is_main))
    }

    fn with_call(&self, call: Call) -> &Self {
        self.state().call.replace(Some(Arc::new(call)));
        self
    }

    fn spawn(&self) -> Result<(), Error> {
        // SAFETY: the attributes are initialised before use. The new thread takes over a reference.
        unsafe {
            let (mut attributes, mut usual_size, this) = (mem::zeroed(), 0, self.owned());
            libc::pthread_attr_init(&mut attributes);
            libc::pthread_attr_setdetachstate(&mut attributes, libc::PTHREAD_CREATE_DETACHED);
            libc::pthread_attr_getstacksize(&attributes, &mut usual_size);
            libc::pthread_attr_setstacksize(&mut attributes, usual_size.max(self.state().stack_size.load(Relaxed)));
            let error = pthread_create(&mut 0, &attributes, started, this.id().cast());
            libc::pthread_attr_destroy(&mut attributes);
            if error != 0 {
                return Err(Error::from_raw_os_error(error));
            }
            mem::forget(this);
        }
        Ok(())
    }

    /// Shows the start of the name in debuggers and `top`.
    fn publish_name(&self) {
        const LONGEST: usize = 15;
        let name = self.state().name.get().map(|name| name.to_string().into_bytes());
        if let Some(Ok(name)) = name.map(|name| CString::new(&name[..name.len().min(LONGEST)])) {
            // SAFETY: the name is a short C string.
            unsafe { libc::pthread_setname_np(libc::pthread_self(), name.as_ptr()) };
        }
    }
}

impl Owned<NSThread> {
    fn become_current(self) {
        CURRENT.set(&*self);
        // SAFETY: `exited` takes the reference back.
        unsafe { libc::pthread_setspecific(*EXIT_KEY, self.into_id().cast()) };
    }
}

unsafe extern "C-unwind" fn started(thread: *mut c_void) -> *mut c_void {
    // SAFETY: `spawn` passes a reference, which the key then keeps until the thread exits.
    let (owned, thread) = unsafe { (Owned::<NSThread>::from_id(thread.cast()), &*thread.cast::<NSThread>()) };
    owned.into_iter().for_each(Owned::become_current);
    autoreleasepool(|| {
        thread.publish_name();
        if !thread.isCancelled() {
            thread.main();
        }
    });
    ptr::null_mut()
}

unsafe extern "C" fn exited(thread: *mut c_void) {
    // SAFETY: the key's value is a reference to the thread's object.
    let Some(thread) = (unsafe { Owned::<NSThread>::from_id(thread.cast()) }) else { return };
    let state = thread.state();
    autoreleasepool(|| {
        NSNotificationCenter::announce(NSThreadWillExitNotification, Some(&thread));
        state.call.replace(None);
        thread.run_loop().close();
        state.dictionary.replace(None);
    });
    state.status.store(FINISHED, Release);
    CURRENT.set(ptr::null());
}

methods!(
    impl Class<NSThread> {
        fn currentThread(&self) -> Unowned<NSThread> {
            NSThread::current().unowned()
        }

        fn mainThread(&self) -> &NSThread {
            NSThread::main_thread()
        }

        fn isMainThread(&self) -> bool {
            NSThread::current().state().is_main
        }

        fn isMultiThreaded(&self) -> bool {
            HAS_STARTED_ANY.load(Relaxed)
        }

        fn detachNewThreadSelector_toTarget_withObject(
            &self,
            selector: Sel,
            target: &Object,
            argument: Option<&Object>,
        ) {
            self.allocate().initWithTarget_selector_object(target, selector, argument).start()
        }

        fn detachNewThreadWithBlock(&self, block: &Block) {
            self.allocate().initWithBlock(block).start()
        }

        fn sleepForTimeInterval(&self, seconds: f64) {
            std::thread::sleep(Moment::now().after(seconds).remaining())
        }

        fn sleepUntilDate(&self, date: Option<&NSDate>) {
            std::thread::sleep(Moment::of(date).remaining())
        }

        fn callStackSymbols(&self) -> Owned<NSArray> {
            Stack::capture().symbols()
        }

        fn exit(&self) {
            // SAFETY: every frame of Foundation's that can be on the stack may unwind.
            unsafe { pthread_exit(ptr::null_mut()) }
        }

        fn threadPriority(&self) -> f64 {
            NSThread::current().threadPriority()
        }

        fn setThreadPriority(&self, priority: f64) -> bool {
            NSThread::current().setThreadPriority(priority);
            true
        }
    }
);

named!(NSThread);

methods!(
    impl NSThread {
        fn initWithTarget_selector_object(&self, target: &Object, selector: Sel, argument: Option<&Object>) -> &Self {
            self.with_call(Call::message(target, selector, argument))
        }

        fn initWithBlock(&self, block: &Block) -> &Self {
            self.with_call(Call::Block(block.owned()))
        }

        fn start(&self) {
            let status = &self.state().status;
            if status.compare_exchange(NEW, EXECUTING, AcqRel, Acquire).is_err() {
                raise!(NSInvalidArgumentException, "-[{} start]: attempt to start the thread again", self.isa());
            }
            if !HAS_STARTED_ANY.swap(true, Relaxed) {
                NSNotificationCenter::announce(NSWillBecomeMultiThreadedNotification, None);
            }
            if let Err(error) = self.spawn() {
                status.store(NEW, Release);
                raise!(NSGenericException, "-[{} start]: {error}", self.isa());
            }
        }

        fn main(&self) {
            let call = self.state().call.lock().clone();
            call.inspect(|call| call.make());
        }

        fn cancel(&self) {
            self.state().is_cancelled.store(true, Release)
        }

        fn isCancelled(&self) -> bool {
            self.state().is_cancelled.load(Acquire)
        }

        fn isExecuting(&self) -> bool {
            self.state().status.load(Acquire) == EXECUTING
        }

        fn isFinished(&self) -> bool {
            self.state().status.load(Acquire) == FINISHED
        }

        fn isMainThread(&self) -> bool {
            self.state().is_main
        }

        fn threadDictionary(&self) -> Owned<NSMutableDictionary> {
            let new = || NSMutableDictionary::from_table(Default::default());
            self.state().dictionary.lock().get_or_insert_with(new).clone()
        }

        fn stackSize(&self) -> usize {
            Some(self.state().stack_size.load(Relaxed)).filter(|size| *size != 0).unwrap_or(NOMINAL_STACK_SIZE)
        }

        fn setStackSize(&self, size: usize) {
            self.state().stack_size.store(size, Relaxed)
        }

        fn threadPriority(&self) -> f64 {
            self.state().priority.lock().unwrap_or(0.5)
        }

        fn setThreadPriority(&self, priority: f64) {
            self.state().priority.replace(Some(priority.clamp(0.0, 1.0)));
        }

        fn qualityOfService(&self) -> isize {
            self.state().quality.lock().unwrap_or(-1)
        }

        fn setQualityOfService(&self, quality: isize) {
            self.state().quality.replace(Some(quality));
        }

        fn description(&self) -> Owned<NSString> {
            let unnamed = if self.state().is_main { "main" } else { "(null)" };
            let name = self.name().map_or(unnamed.into(), |name| name.to_string());
            NSString::from_utf8(&format!("<{}: {self:p}>{{name = {name}}}", self.class()))
        }
    }
);
