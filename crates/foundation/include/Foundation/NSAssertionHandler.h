// Assertions. A failure is logged and raises NSInternalInconsistencyException, unless NS_BLOCK_ASSERTIONS is defined.
#pragma once

#include <Foundation/NSString.h>

NS_ASSUME_NONNULL_BEGIN

/// Where a thread's dictionary may hold a handler of the program's own.
FOUNDATION_EXPORT NSString *const NSAssertionHandlerKey;

@interface NSAssertionHandler : NSObject

@property (class, readonly, strong) NSAssertionHandler *currentHandler;

- (void)handleFailureInMethod:(SEL)selector
                       object:(id)object
                         file:(NSString *)file
                   lineNumber:(NSInteger)line
                  description:(nullable NSString *)format, ...;
- (void)handleFailureInFunction:(NSString *)function
                           file:(NSString *)file
                     lineNumber:(NSInteger)line
                    description:(nullable NSString *)format, ...;

@end

NS_ASSUME_NONNULL_END

#ifdef NS_BLOCK_ASSERTIONS
#define OBJARC_ASSERT(condition, ...) do {} while (0)
#else
#define OBJARC_ASSERT(condition, place, ...)                                                                  \
    do {                                                                                                      \
        if (__builtin_expect(!(condition), 0))                                                                \
            [[NSAssertionHandler currentHandler] place file:@__FILE__ lineNumber:__LINE__ description:__VA_ARGS__]; \
    } while (0)
#endif

/// For methods.
#define NSAssert(condition, ...) OBJARC_ASSERT(condition, handleFailureInMethod:_cmd object:self, __VA_ARGS__)
#define NSParameterAssert(condition) NSAssert(condition, @"Invalid parameter not satisfying: %s", #condition)
/// For functions.
#define NSCAssert(condition, ...) \
    OBJARC_ASSERT(condition, handleFailureInFunction:(NSString *)@(__PRETTY_FUNCTION__), __VA_ARGS__)
#define NSCParameterAssert(condition) NSCAssert(condition, @"Invalid parameter not satisfying: %s", #condition)

#define NSAssert1 NSAssert
#define NSAssert2 NSAssert
#define NSAssert3 NSAssert
#define NSAssert4 NSAssert
#define NSAssert5 NSAssert
#define NSCAssert1 NSCAssert
#define NSCAssert2 NSCAssert
#define NSCAssert3 NSCAssert
#define NSCAssert4 NSCAssert
#define NSCAssert5 NSCAssert
