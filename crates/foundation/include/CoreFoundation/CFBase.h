// The types, macros and functions that all of Core Foundation shares.
#pragma once

#include <TargetConditionals.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CF_EXPORT extern "C"
#define CF_EXTERN_C_BEGIN extern "C" {
#define CF_EXTERN_C_END }
#else
#define CF_EXPORT extern
#define CF_EXTERN_C_BEGIN
#define CF_EXTERN_C_END
#endif
#define CF_INLINE static __inline__ __attribute__((always_inline))

#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define CF_CONSUMED __attribute__((cf_consumed))
#define CF_RELEASES_ARGUMENT CF_CONSUMED
#define CF_BRIDGED_TYPE(name) __attribute__((objc_bridge(name)))
#define CF_BRIDGED_MUTABLE_TYPE(name) __attribute__((objc_bridge_mutable(name)))
/// Between these, ARC takes a function's name to say who owns its result.
#define CF_IMPLICIT_BRIDGING_ENABLED _Pragma("clang arc_cf_code_audited begin")
#define CF_IMPLICIT_BRIDGING_DISABLED _Pragma("clang arc_cf_code_audited end")

// Enumerations. `typedef CF_ENUM(Type, Name) {...}` names one, and `CF_ENUM(Type) {...}` does not.

#define OBJARC_THIRD(first, second, third, ...) third
#define OBJARC_UNNAMED_ENUM(type) enum : type
#ifdef __cplusplus
// C++ takes no fixed type in a typedef, so the typedef is spent on a name that nothing uses.
#define OBJARC_NAMED_ENUM(type, name) int __attribute__((unused)) objarc_typedef_of_##name; enum name : type
#define CF_OPTIONS(type, name) type name; enum : name
#else
#define OBJARC_NAMED_ENUM(type, name) enum name : type name; enum name : type
#define CF_OPTIONS(type, name) enum __attribute__((flag_enum)) name : type name; enum name : type
#endif
#define CF_ENUM(...) OBJARC_THIRD(__VA_ARGS__, OBJARC_NAMED_ENUM, OBJARC_UNNAMED_ENUM, )(__VA_ARGS__)
#define CF_CLOSED_ENUM(type, name) CF_ENUM(type, name)
#define CF_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define CF_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")

typedef unsigned char Boolean;
typedef uint8_t UInt8;
typedef int8_t SInt8;
typedef uint16_t UInt16;
typedef int16_t SInt16;
typedef uint32_t UInt32;
typedef int32_t SInt32;
typedef unsigned long long UInt64;
typedef long long SInt64;
typedef float Float32;
typedef double Float64;
typedef UInt8 Byte;
typedef UInt16 UniChar;
typedef SInt32 OSStatus;
enum { noErr = 0 };

typedef long CFIndex;
typedef unsigned long CFTypeID;
typedef unsigned long CFOptionFlags;
typedef unsigned long CFHashCode;

typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef const struct CF_BRIDGED_TYPE(NSString) __CFString *CFStringRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableString) __CFString *CFMutableStringRef;

/// There is one allocator, and NULL names it.
typedef const struct CF_BRIDGED_TYPE(id) __CFAllocator *CFAllocatorRef;
CF_EXPORT const CFAllocatorRef kCFAllocatorDefault;
CF_EXPORT const CFAllocatorRef kCFAllocatorSystemDefault;

typedef CFIndex CFComparisonResult;
enum { kCFCompareLessThan = -1, kCFCompareEqualTo, kCFCompareGreaterThan };
typedef CFComparisonResult (*CFComparatorFunction)(const void *first, const void *second, void *context);

static const CFIndex kCFNotFound = -1;

typedef struct {
    CFIndex location;
    CFIndex length;
} CFRange;

CF_INLINE CFRange CFRangeMake(CFIndex location, CFIndex length) {
    CFRange range = {location, length};
    return range;
}

CF_EXPORT CFTypeRef CFRetain(CFTypeRef object);
CF_EXPORT void CFRelease(CFTypeRef object);
CF_EXPORT CFTypeRef CFAutorelease(CFTypeRef CF_RELEASES_ARGUMENT object);
CF_EXPORT CFIndex CFGetRetainCount(CFTypeRef object);

CF_IMPLICIT_BRIDGING_ENABLED
CF_EXPORT Boolean CFEqual(CFTypeRef first, CFTypeRef second);
CF_EXPORT CFHashCode CFHash(CFTypeRef object);
CF_EXPORT CFTypeID CFGetTypeID(CFTypeRef object);
CF_EXPORT CFStringRef CFCopyDescription(CFTypeRef object);
/// Writes the object's description to standard error.
CF_EXPORT void CFShow(CFTypeRef object);
CF_IMPLICIT_BRIDGING_DISABLED

#ifdef __OBJC__
#if __has_feature(objc_arc)
CF_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) { return (__bridge_retained CFTypeRef)object; }
CF_INLINE id CFBridgingRelease(CFTypeRef CF_CONSUMED object) { return (__bridge_transfer id)object; }
#else
CF_INLINE CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
    return object ? CFRetain((CFTypeRef)object) : NULL;
}
CF_INLINE id CFBridgingRelease(CFTypeRef CF_CONSUMED object) { return object ? (id)CFAutorelease(object) : (id)0; }
#endif
#endif
