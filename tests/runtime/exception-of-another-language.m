// flags: -fno-objc-arc
// A foreign exception passes typed handlers, is freed once, and is boxed for the class that the hook names.
#include "root.h"
#include <objc/hooks.h>
#include <unwind.h>

static volatile int freed, finals;

static void dispose(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    free(exception);
    freed++;
}

static void throw_foreign(void) {
    struct _Unwind_Exception *exception = calloc(1, sizeof *exception);
    exception->exception_class = 42;
    exception->exception_cleanup = dispose;
    @try {
        _Unwind_RaiseException(exception);
    } @catch (id object) {
        CHECK(!"a foreign exception is no object");
    } @finally {
        finals++;
    }
}

@interface Box : Root {
    struct _Unwind_Exception *held;
}
@end
@implementation Box
+ (id)exceptionWithForeignException:(struct _Unwind_Exception *)exception {
    Box *box = [self new];
    box->held = exception;
    return [box autorelease];
}
- (void)rethrow {
    struct _Unwind_Exception *exception = held;
    held = NULL;
    _Unwind_RaiseException(exception);
}
- (void)dealloc {
    if (held)
        _Unwind_DeleteException(held);
    [super dealloc];
}
@end

static Class box_for(int64_t language) { return language == 42 ? [Box class] : Nil; }

static void clean_up(int *unused) { finals++; }

static void *exit_thread(void *unused) {
    __attribute__((cleanup(clean_up))) int local;
    @try {
        pthread_exit(NULL);
    } @catch (Root *object) {
        CHECK(!"an exiting thread throws no object");
    }
    return NULL;
}

int main(void) {
    @try {
        @try {
            throw_foreign();
        } @catch (...) {
            @try {
                @throw;
            } @catch (...) {
            }
            CHECK(freed == 0);
            @throw;
        }
    } @catch (...) {
        CHECK(freed == 0);
    }
    CHECK(freed == 1 && finals == 1);

    _objc_class_for_boxing_foreign_exception = box_for;
    int boxes = 0;
    @autoreleasepool {
        @try {
            @try {
                throw_foreign();
            } @catch (Box *box) {
                boxes++;
                @throw;
            }
        } @catch (Box *box) {
            boxes++;
        }
        CHECK(boxes == 2 && freed == 1);
    }
    CHECK(freed == 2 && live_objects() == 0);

    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, exit_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(finals == 3);
}
