// Sending messages by hand.
#ifndef OBJARC_MESSAGE_H
#define OBJARC_MESSAGE_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

/// objc_msgSend exists on this architecture.
#ifndef __GNUSTEP_MSGSEND__
#define __GNUSTEP_MSGSEND__
#endif

/// The target of a send to `super`: the search starts at `super_class`.
struct objc_super {
    __unsafe_unretained id receiver;
    Class super_class;
};

/// Cast these to the method's real signature to call them.
id objc_msgSend(id self, SEL _cmd, ...);
/// For a method whose result is returned in memory.
void objc_msgSend_stret(id self, SEL _cmd, ...);
/// For a method that returns a long double.
long double objc_msgSend_fpret(id self, SEL _cmd, ...);

/// The function that a send would call. It is never NULL.
IMP objc_msg_lookup(id receiver, SEL selector);
IMP objc_msg_lookup_super(struct objc_super *target, SEL selector);
/// As objc_msg_lookup, but the objc_proxy_lookup hook may replace `*receiver`.
IMP objc_msg_lookup2(__unsafe_unretained id *receiver, SEL selector);

/// [cls alloc], [cls allocWithZone:NULL] and [[cls alloc] init].
id objc_alloc(Class cls) OBJC_RETURNS_RETAINED;
id objc_allocWithZone(Class cls) OBJC_RETURNS_RETAINED;
id objc_alloc_init(Class cls) OBJC_RETURNS_RETAINED;

OBJC_END_DECLS

#endif
