// The recursive lock behind @synchronized.
#ifndef OBJARC_OBJC_SYNC_H
#define OBJARC_OBJC_SYNC_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

/// These do nothing for nil.
int objc_sync_enter(id object);
int objc_sync_exit(id object);

OBJC_END_DECLS

#endif
