// What synthesized property accessors call. An offset is that of the ivar.
#ifndef OBJARC_OBJC_ACCESSORS_H
#define OBJARC_OBJC_ACCESSORS_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

id objc_getProperty(id self, SEL _cmd, ptrdiff_t offset, BOOL atomic);
void objc_setProperty(id self, SEL _cmd, ptrdiff_t offset, id value, BOOL atomic, BOOL copy);
void objc_setProperty_atomic(id self, SEL _cmd, id value, ptrdiff_t offset);
void objc_setProperty_atomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic(id self, SEL _cmd, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);

/// The ivar is `from` in a get, `to` in a set, and either in a copy.
void objc_getPropertyStruct(void *to, void *from, ptrdiff_t size, BOOL atomic, BOOL strong);
void objc_setPropertyStruct(void *to, void *from, ptrdiff_t size, BOOL atomic, BOOL strong);
void objc_copyPropertyStruct(void *to, void *from, ptrdiff_t size, BOOL atomic, BOOL strong);
void objc_getCppObjectAtomic(void *to, const void *from, void (*copy)(void *to, const void *from));
void objc_setCppObjectAtomic(void *to, const void *from, void (*copy)(void *to, const void *from));
void objc_copyCppObjectAtomic(void *to, const void *from, void (*copy)(void *to, const void *from));

OBJC_END_DECLS

#endif
