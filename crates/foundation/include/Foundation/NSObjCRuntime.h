// The basic types and macros, NSLog, and looking up classes, selectors and protocols by name.
#pragma once

#include <CoreFoundation/CFBase.h>
#include <limits.h>
#include <objc/objc.h>
#include <stdarg.h>
#include <stdint.h>

#define OBJARC_FOUNDATION 1

#ifdef __cplusplus
#define FOUNDATION_EXTERN extern "C"
#else
#define FOUNDATION_EXTERN extern
#endif
#define FOUNDATION_EXPORT FOUNDATION_EXTERN
#define FOUNDATION_IMPORT FOUNDATION_EXTERN
#define NS_INLINE static __inline__ __attribute__((always_inline))
#define FOUNDATION_STATIC_INLINE static __inline__

// Ownership

#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_REPLACES_RECEIVER __attribute__((ns_consumes_self)) NS_RETURNS_RETAINED
#define NS_NOESCAPE __attribute__((noescape))
#define NS_AUTOMATED_REFCOUNT_WEAK_UNAVAILABLE __attribute__((objc_arc_weak_reference_unavailable))
#if __has_feature(objc_arc)
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE __attribute__((unavailable("ARC does this itself")))
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#else
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE
#define NS_VALID_UNTIL_END_OF_SCOPE
#endif

// Declarations

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_HEADER_AUDIT_BEGIN(...) NS_ASSUME_NONNULL_BEGIN
#define NS_HEADER_AUDIT_END(...) NS_ASSUME_NONNULL_END
#define NS_FORMAT_FUNCTION(format_index, first_index) __attribute__((format(__NSString__, format_index, first_index)))
#define NS_FORMAT_ARGUMENT(format_index) __attribute__((format_arg(format_index)))
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_REQUIRES_PROPERTY_DEFINITIONS __attribute__((objc_requires_property_definitions))
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#define NS_ROOT_CLASS __attribute__((objc_root_class))
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_WARN_UNUSED_RESULT __attribute__((warn_unused_result))
#define NS_NONATOMIC_IOSONLY atomic
#define DEPRECATED_ATTRIBUTE __attribute__((deprecated))
#define DEPRECATED_MSG_ATTRIBUTE(message) __attribute__((deprecated(message)))
#define UNAVAILABLE_ATTRIBUTE __attribute__((unavailable))

// Mac code gets this from <sys/cdefs.h>.
#if defined(__OBJC__) && !defined(__unused)
#define __unused __attribute__((unused))
#endif
#if defined(__OBJC__) && !defined(__deprecated)
#define __deprecated DEPRECATED_ATTRIBUTE
#define __deprecated_msg(message) DEPRECATED_MSG_ATTRIBUTE(message)
#endif

// clang has these only for Apple's systems. The C library has taken the third, __nonnull.
#ifndef __nullable
#define __nullable _Nullable
#define __null_unspecified _Null_unspecified
#endif

// These speak of Apple's systems or of Swift, and mean nothing here.

#define API_AVAILABLE(...)
#define API_UNAVAILABLE(...)
#define API_DEPRECATED(...)
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#define NS_AVAILABLE(...)
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_CLASS_AVAILABLE_IOS(...)
#define NS_CLASS_AVAILABLE_MAC(...)
#define NS_ENUM_AVAILABLE(...)
#define NS_DEPRECATED(...)
#define NS_DEPRECATED_IOS(...)
#define NS_DEPRECATED_MAC(...)
#define NS_SWIFT_ASYNC(...)
#define NS_SWIFT_ASYNC_NAME(...)
#define NS_SWIFT_UI_ACTOR
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_NOTHROW
#define NS_SWIFT_SENDABLE
#define NS_REFINED_FOR_SWIFT
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM

// Enumerations. `typedef NS_ENUM(Type, Name) {...}` names one, and `NS_ENUM(Type) {...}` does not.

#define NS_ENUM(...) CF_ENUM(__VA_ARGS__)
#define NS_OPTIONS(type, name) CF_OPTIONS(type, name)
#define NS_CLOSED_ENUM(type, name) NS_ENUM(type, name)
#define NS_ERROR_ENUM(domain, name) NS_ENUM(NSInteger, name)

// Numbers

typedef long NSInteger;
typedef unsigned long NSUInteger;

#define NSIntegerMax LONG_MAX
#define NSIntegerMin LONG_MIN
#define NSUIntegerMax ULONG_MAX

static const NSInteger NSNotFound = NSIntegerMax;

// Each argument is evaluated once, and the names are unique so that uses can nest.
#define OBJARC_JOIN(first, second) first##second
#define OBJARC_CHOOSE(a, op, b, n) \
    ({ __typeof__(a) OBJARC_JOIN(objarc_a, n) = (a); __typeof__(b) OBJARC_JOIN(objarc_b, n) = (b); \
       OBJARC_JOIN(objarc_a, n) op OBJARC_JOIN(objarc_b, n) ? OBJARC_JOIN(objarc_a, n) : OBJARC_JOIN(objarc_b, n); })
#define OBJARC_MAGNITUDE(a, n) \
    ({ __typeof__(a) OBJARC_JOIN(objarc_a, n) = (a); \
       OBJARC_JOIN(objarc_a, n) < 0 ? -OBJARC_JOIN(objarc_a, n) : OBJARC_JOIN(objarc_a, n); })
#ifndef MIN
#define MIN(a, b) OBJARC_CHOOSE(a, <, b, __COUNTER__)
#endif
#ifndef MAX
#define MAX(a, b) OBJARC_CHOOSE(a, >, b, __COUNTER__)
#endif
#ifndef ABS
#define ABS(a) OBJARC_MAGNITUDE(a, __COUNTER__)
#endif
#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

#ifdef __OBJC__

@class NSString, Protocol;

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSExceptionName;
typedef NSString *NSRunLoopMode;

typedef NS_ENUM(NSInteger, NSComparisonResult) {
    NSOrderedAscending = -1,
    NSOrderedSame,
    NSOrderedDescending,
};

typedef NSComparisonResult (^NSComparator)(id first, id second);

typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) {
    NSEnumerationConcurrent = 1 << 0,
    NSEnumerationReverse = 1 << 1,
};

typedef NS_OPTIONS(NSUInteger, NSSortOptions) {
    NSSortConcurrent = 1 << 0,
    NSSortStable = 1 << 4,
};

FOUNDATION_EXPORT NSString *NSStringFromClass(Class aClass);
FOUNDATION_EXPORT NSString *NSStringFromSelector(SEL selector);
FOUNDATION_EXPORT NSString *NSStringFromProtocol(Protocol *protocol);
FOUNDATION_EXPORT Class _Nullable NSClassFromString(NSString *name);
FOUNDATION_EXPORT SEL NSSelectorFromString(NSString *name);
FOUNDATION_EXPORT Protocol *_Nullable NSProtocolFromString(NSString *name);

/// Measures the first type in `types`, and returns what follows it.
FOUNDATION_EXPORT const char *NSGetSizeAndAlignment(const char *types, NSUInteger *_Nullable size,
                                                    NSUInteger *_Nullable alignment);

/// Writes one line to standard error, after the time and the program's name.
FOUNDATION_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
FOUNDATION_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);

NS_ASSUME_NONNULL_END

#endif
