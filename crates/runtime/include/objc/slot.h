// Method look-ups whose result a caller may cache.
#ifndef OBJARC_SLOT_H
#define OBJARC_SLOT_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

struct objc_super;

struct objc_slot2 {
    IMP method;
};

/// The older form of a slot.
struct objc_slot {
    Class owner;
    Class cachedFor;
    const char *types;
    int version;
    IMP method;
    SEL selector;
};

/// A cached objc_slot2 is good while this equals the version that came with it. Version 0 must not be cached.
#if defined(__cplusplus) && !defined(__clang__)
extern volatile uint64_t objc_method_cache_version;
#else
__extension__ extern _Atomic(uint64_t) objc_method_cache_version;
#endif

/// The slot of an instance method, or NULL. `version` may be NULL.
struct objc_slot2 *objc_get_slot2(Class cls, SEL selector, uint64_t *version);
struct objc_slot *objc_get_slot(Class cls, SEL selector);

/// The slot that a send would use, after resolution and forwarding.
struct objc_slot2 *objc_slot_lookup_version(__unsafe_unretained id *receiver, SEL selector, uint64_t *version);
struct objc_slot *objc_msg_lookup_sender(__unsafe_unretained id *receiver, SEL selector, id sender);
struct objc_slot *objc_slot_lookup_super(struct objc_super *target, SEL selector);

OBJC_END_DECLS

#endif
