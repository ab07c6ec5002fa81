//! The objc2 crates, on objarc and GNUstep Base.

use block2::RcBlock;
use objc2::rc::{Retained, Weak, autoreleasepool};
use objc2::runtime::{Bool, NSObject, NSObjectProtocol};
use objc2::{AnyThread, ClassType, DefinedClass, define_class, msg_send, sel};
use objc2_foundation::{NSArray, NSException, NSString};
use std::cell::Cell;
use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::rc::Rc;

define_class!(
    #[unsafe(super(NSObject))]
    #[ivars = Rc<Cell<usize>>]
    struct Tally;

    impl Tally {
        #[unsafe(method(add:))]
        fn add(&self, amount: usize) -> usize {
            self.ivars().replace(self.ivars().get() + amount)
        }
    }
);

fn main() {
    let total = Rc::new(Cell::new(0));
    let words = NSArray::from_retained_slice(&["one", "three"].map(NSString::from_str));

    let weak = autoreleasepool(|_| {
        // SAFETY: this is `NSObject`'s initialiser.
        let tally: Retained<Tally> = unsafe { msg_send![super(Tally::alloc().set_ivars(total.clone())), init] };
        assert!(tally.respondsToSelector(sel!(add:)) && tally.isKindOfClass(NSObject::class()));
        let weak = Weak::from_retained(&tally);
        let block = RcBlock::new(move |word: NonNull<NSString>, _: usize, _: NonNull<Bool>| {
            // SAFETY: the array holds the word, and the types are those of the method above.
            let _: usize = unsafe { msg_send![&tally, add: word.as_ref().length()] };
        });
        words.enumerateObjectsUsingBlock(&block);
        assert!(weak.load().is_some());
        weak
    });
    assert!(weak.load().is_none());
    assert_eq!((total.get(), Rc::strong_count(&total)), (8, 1));

    autoreleasepool(|_| {
        let thrown = objc2::exception::catch(AssertUnwindSafe(|| words.objectAtIndex(9))).unwrap_err().unwrap();
        assert_eq!(NSException::from_exception(thrown).unwrap().name().to_string(), "NSRangeException");
    });
}
