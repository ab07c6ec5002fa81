// flags: -fobjc-arc -Wall -Wextra -Werror
// The usual macros compile without a warning, and mean what they do on a Mac.
#import <Foundation/Foundation.h>
#import "check.h"

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(uint8_t, Suit) { Hearts, Spades };
typedef NS_OPTIONS(NSUInteger, Edges) { Top = 1, Bottom = 2 };
NS_ENUM(NSInteger){Unnamed = -3};
typedef CF_ENUM(int16_t, Rank) { Ace };
typedef CF_OPTIONS(uint8_t, Sides) { Left = 1 };

API_AVAILABLE(macos(10.15))
@interface Box<__covariant Item> : NSObject
@property (nullable) Item item;
- (instancetype)init NS_UNAVAILABLE;
@end

NS_ASSUME_NONNULL_END

#if !TARGET_OS_LINUX || TARGET_OS_IPHONE || TARGET_CPU_ARM64 == TARGET_CPU_X86_64
#error The target is misdescribed
#endif

int main(void) {
    __unused int spare;
    int calls = 0;
    Edges edges = Top | Bottom;
    CHECK(sizeof(Suit) == 1 && edges == 3 && Unnamed == -3);
    CHECK(sizeof(Rank) == 2 && sizeof(Sides) == 1);
    CHECK(MAX(MIN(++calls, 5), 0) == 1 && ABS(calls-- - 3) == 2 && calls == 0);
}
