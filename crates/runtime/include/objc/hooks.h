// Function pointers through which a Foundation takes part in the runtime's work.
#ifndef OBJARC_HOOKS_H
#define OBJARC_HOOKS_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

struct objc_category;
struct objc_slot;
struct objc_slot2;

/// Asked for a class that objc_getClass cannot find.
extern Class (*_objc_lookup_class)(const char *name);
/// Told of each class and category that is loaded.
extern void (*_objc_load_callback)(Class cls, struct objc_category *category);

/// Asked for another receiver when an object has no method for a selector.
extern id (*objc_proxy_lookup)(id receiver, SEL selector);
/// Asked next, for a function to call in the method's place.
extern IMP (*__objc_msg_forward2)(id receiver, SEL selector);
extern struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL selector);

/// Asked what to call when a typed selector finds a method of other types. Without them, that method is called.
extern IMP (*_objc_selector_type_mismatch2)(Class cls, SEL selector, struct objc_slot2 *found);
extern struct objc_slot *(*_objc_selector_type_mismatch)(Class cls, SEL selector, struct objc_slot *found);

/// Told of an exception that nothing catches, before the program aborts.
extern void (*_objc_unexpected_exception)(id exception);
/// Asked for a class that stands for another language's exception in @catch. The runtime sends that class
/// +exceptionWithForeignException: with the unwinder's record, and -rethrow to the result to throw it on.
extern Class (*_objc_class_for_boxing_foreign_exception)(int64_t exceptionClass);

/// Asked before a weak load retains an object that keeps its own count. Returns the object, or nil if it is dying.
extern id (*_objc_weak_load)(id object);

OBJC_END_DECLS

#endif
