// Throwing and catching.
#ifndef OBJARC_OBJC_EXCEPTION_H
#define OBJARC_OBJC_EXCEPTION_H

#include <objc/objc.h>

OBJC_BEGIN_DECLS

/// @throw. The runtime keeps the object alive until its last handler ends.
void objc_exception_throw(id object) __attribute__((noreturn));

/// What compiled handlers call, with the unwinder's record of the exception.
id objc_begin_catch(void *exception);
void objc_end_catch(void);
void objc_exception_rethrow(void *exception) __attribute__((noreturn));

/// Sets the function that is told of an exception that nothing catches, and returns the old one.
typedef void (*objc_uncaught_exception_handler)(id exception);
objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler);

OBJC_END_DECLS

#endif
