// Reference counting by hand. clang's ARC specification defines the functions that have no comment.
#ifndef OBJARC_OBJC_ARC_H
#define OBJARC_OBJC_ARC_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

// ARC does not balance these: under ARC too, a call changes the count as its name says.
id objc_retain(id object);
void objc_release(id object);
id objc_autorelease(id object);
id objc_retainAutorelease(id object);
id objc_retainBlock(id block);
void objc_storeStrong(OBJC_STRONG_SLOT id *slot, id value);

id objc_autoreleaseReturnValue(id object);
id objc_retainAutoreleaseReturnValue(id object);
id objc_retainAutoreleasedReturnValue(id object);
id objc_unsafeClaimAutoreleasedReturnValue(id object);

id objc_initWeak(OBJC_WEAK_SLOT id *slot, id value);
id objc_loadWeakRetained(OBJC_WEAK_SLOT id *slot) OBJC_RETURNS_RETAINED;
void objc_copyWeak(OBJC_WEAK_SLOT id *to, OBJC_WEAK_SLOT id *from);
void objc_moveWeak(OBJC_WEAK_SLOT id *to, OBJC_WEAK_SLOT id *from);
void objc_destroyWeak(OBJC_WEAK_SLOT id *slot);

void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *pool);
/// How many releases this thread's pools hold, in all or for one object.
unsigned long objc_arc_autorelease_count_np(void);
unsigned long objc_arc_autorelease_count_for_object_np(id object);
/// Lists this thread's pools on standard error.
void _objc_autoreleasePoolPrint(void);

// For root classes. These work on the runtime's count and never send -retain or -release.

id objc_retain_fast_np(id object);
/// The last release sends -dealloc.
void objc_release_fast_np(id object);
/// Returns YES after the last release, and leaves -dealloc to the caller.
BOOL objc_release_fast_no_destroy_np(id object);
size_t object_getRetainCount_np(id object);
/// Zeroes the weak references to an object that is about to be freed.
BOOL objc_delete_weak_refs(id object);
void objc_clear_deallocating(id object);

/// Apple's names for a root class's methods.
id _objc_rootRetain(id object);
void _objc_rootRelease(id object);
id _objc_rootAutorelease(id object);
uintptr_t _objc_rootRetainCount(id object);
void _objc_rootDealloc(id object);

OBJC_END_DECLS

#endif
