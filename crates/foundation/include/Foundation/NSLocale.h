// A locale is only a name here. Each one formats as American English does.
#pragma once

#include <Foundation/NSString.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSLocale : NSObject <NSCopying>

@property (class, readonly, copy) NSLocale *currentLocale;
+ (instancetype)localeWithLocaleIdentifier:(NSString *)identifier;
- (instancetype)initWithLocaleIdentifier:(NSString *)identifier;
@property (readonly, copy) NSString *localeIdentifier;

@end

NS_ASSUME_NONNULL_END
