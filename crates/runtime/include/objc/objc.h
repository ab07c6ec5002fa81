// The basic types of Objective-C. As with libobjc2, this header brings the whole of <objc/runtime.h>.
#ifndef OBJARC_OBJC_H
#define OBJARC_OBJC_H

#include <objc/objc-visibility.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

OBJC_BEGIN_DECLS

/// The runtime has the GNUstep runtime's ABI and API.
#ifndef __GNUSTEP_RUNTIME__
#define __GNUSTEP_RUNTIME__
#endif
/// The runtime is objarc.
#define __OBJARC__ 1

typedef struct objc_class *Class;
typedef struct objc_selector *SEL;

/// Use object_getClass to read the class: the first word may hold a count too, and a tagged pointer has no memory.
struct objc_object {
    Class isa __attribute__((deprecated("use object_getClass")));
};
typedef struct objc_object *id;

/// A method's code. Cast it to the method's real signature to call it.
typedef id (*IMP)(id, SEL, ...);

#ifdef STRICT_APPLE_COMPATIBILITY
typedef signed char BOOL;
#else
typedef unsigned char BOOL;
#endif

#ifndef YES
#if __has_feature(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define _OBJC_NULL_PTR nullptr
#else
#define _OBJC_NULL_PTR NULL
#endif

// Most code expects a null that converts to any pointer, as in `error:nil`. GNUstep Base 1.28 needs an object.
#ifndef nil
#if defined(GNUSTEP) && defined(__OBJC__) && !defined(__cplusplus) && !__has_feature(objc_arc)
#define nil ((id)0)
#else
#define nil _OBJC_NULL_PTR
#endif
#endif
#ifndef Nil
#define Nil _OBJC_NULL_PTR
#endif

/// A pointer with any bit of this mask set is a tagged pointer. Its payload starts at the shift.
#define OBJC_SMALL_OBJECT_MASK 7
#define OBJC_SMALL_OBJECT_SHIFT 3
#define OBJC_SMALL_OBJECT_BITS 3

/// The one selector with this name and no types.
SEL sel_registerName(const char *name);
SEL sel_getUid(const char *name);
const char *sel_getName(SEL selector);
/// Whether the names are equal. Use this and not `==`: one name has several selectors.
BOOL sel_isEqual(SEL first, SEL second);

/// The selector with this name and type encoding.
SEL sel_registerTypedName_np(const char *name, const char *types);
/// The selector's type encoding, or NULL if it has none.
const char *sel_getType_np(SEL selector);
/// These write at most `capacity` of a name's known encodings or typed selectors, and return how many there are.
unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity);
unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned capacity);

OBJC_END_DECLS

#include <objc/runtime.h>

#endif
