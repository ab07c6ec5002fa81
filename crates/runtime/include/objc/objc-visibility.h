// Linkage and attribute macros for the other headers.
#ifndef OBJARC_OBJC_VISIBILITY_H
#define OBJARC_OBJC_VISIBILITY_H

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#ifdef __cplusplus
#define OBJC_BEGIN_DECLS extern "C" {
#define OBJC_END_DECLS }
#define OBJC_EXTERN extern "C"
#else
#define OBJC_BEGIN_DECLS
#define OBJC_END_DECLS
#define OBJC_EXTERN extern
#endif

#define OBJC_VISIBLE __attribute__((visibility("default")))
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#define OBJC_IMPORT extern
#define OBJC_INLINE __inline

// Code written for libobjc2 puts these on declarations of its own.
#define OBJC_PUBLIC
#define OBJC_NONPORTABLE
#define OBJC_DEPRECATED

#ifdef __OBJC__
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#else
#define OBJC_RETURNS_RETAINED
#define OBJC_ROOT_CLASS
#endif

#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("not available in automatic reference counting mode")))
#define OBJC_STRONG_SLOT __strong
#define OBJC_WEAK_SLOT __weak
#else
#define OBJC_ARC_UNAVAILABLE
#define OBJC_STRONG_SLOT
#define OBJC_WEAK_SLOT
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#endif

#endif
