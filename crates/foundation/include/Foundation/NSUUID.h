// Random identifiers of 128 bits.
#pragma once

#include <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

typedef unsigned char uuid_t[16];

@interface NSUUID : NSObject <NSCopying>

+ (instancetype)UUID;
/// Gives nil unless the text has the form E621E1F8-C36C-495A-93FC-0C247A3E6E5F, in either case.
- (nullable instancetype)initWithUUIDString:(NSString *)text;
- (instancetype)initWithUUIDBytes:(const unsigned char *)bytes;

- (void)getUUIDBytes:(unsigned char *)buffer;
@property (readonly, copy) NSString *UUIDString;

@end

NS_ASSUME_NONNULL_END
