// What a regular expression found.
#pragma once

#include <Foundation/NSObject.h>
#include <Foundation/NSRange.h>

NS_ASSUME_NONNULL_BEGIN

@class NSRegularExpression;

@interface NSTextCheckingResult : NSObject <NSCopying>

@property (readonly) NSRange range;
/// The whole match, and then each group. A group that took no part is at NSNotFound.
@property (readonly) NSUInteger numberOfRanges;
- (NSRange)rangeAtIndex:(NSUInteger)index;
- (NSRange)rangeWithName:(NSString *)name;

@property (readonly, copy, nullable) NSRegularExpression *regularExpression;
- (NSTextCheckingResult *)resultByAdjustingRangesWithOffset:(NSInteger)offset;

@end

NS_ASSUME_NONNULL_END
