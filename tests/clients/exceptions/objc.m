// These steps are compiled as Objective-C, and again as Objective-C++.
#include "root.h"
#include "steps.h"
#include <objc/objc-exception.h>
#include <objc/objc-sync.h>

@interface Fault : Root
@property int code;
@end
@interface Unrelated : Root
@end

#ifndef __cplusplus
@implementation Fault
@end
@implementation Unrelated
@end
#endif

static void throw_and_catch(void) {
    @try {
        @throw [Unrelated new];
    } @catch (Unrelated *unrelated) {
    }
}

STEP(THROWS_OBJECT, throws) {
    // The pool drops every reference but the exception's own.
    __unsafe_unretained Fault *thrown;
    @autoreleasepool {
        Fault *fault = [Fault new];
        fault.code = 7;
        thrown = (__bridge Fault *)(__bridge_retained void *)fault;
    }
    @try {
        ((void (*)(__unsafe_unretained id))objc_exception_throw)(thrown);
    } @finally {
        (void)(__bridge_transfer id)(__bridge void *)thrown;
    }
}

STEP(THROWS_OBJECT, throws_plainly) {
    Fault *fault = [Fault new];
    fault.code = 7;
    @throw fault;
}

STEP(CATCHES_OBJECT, catches_by_class) {
    @autoreleasepool {
        @try {
            next_step();
        } @catch (Unrelated *unrelated) {
            EXPECT(!"the wrong handler ran");
        } @catch (Fault *fault) {
            throw_and_catch();
            caught += fault.code == 7;
        }
    }
}

STEP(CATCHES_OBJECT, catches_by_superclass) {
    @try {
        next_step();
    } @catch (Root *root) {
        caught += ((Fault *)root).code == 7;
    }
}

STEP(CATCHES_ALL, catches_all) {
    @try {
        next_step();
    } @catch (...) {
        caught++;
    }
}

STEP(PASSES, holds_a_local) {
    __attribute__((objc_precise_lifetime)) Root *local = [Root new];
    next_step();
}

STEP(PASSES, has_finally) {
    owed++;
    @try {
        next_step();
    } @finally {
        throw_and_catch();
        owed--;
    }
}

STEP(PASSES, is_synchronized) {
    Root *lock = [Root new];
    @try {
        @synchronized(lock) {
            next_step();
        }
    } @finally {
        EXPECT(objc_sync_exit(lock) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    }
}

STEP(PASSES, catches_another_class) {
    @try {
        next_step();
    } @catch (Unrelated *unrelated) {
        EXPECT(!"the wrong handler ran");
    }
}

STEP(PASSES, rethrows_object) {
    @try {
        next_step();
    } @catch (id object) {
        @throw;
    }
}

STEP(PASSES, rethrows_all_twice) {
    owed++;
    @try {
        next_step();
    } @catch (...) {
        @try {
            @throw;
        } @catch (...) {
            owed--;
        }
        @throw;
    }
}

STEP(PASSES, runs_inside_a_handler) {
    @try {
        @throw [Unrelated new];
    } @catch (Unrelated *unrelated) {
        next_step();
    }
}
