// A retain cycle through a block. Try `objarc leaks player.m`.
#import <Foundation/Foundation.h>

@interface Player : NSObject
@property(nonatomic, copy) void (^onFinish)(void);
@end

@implementation Player
- (void)rewind {}
- (void)play {
  void (^again)(void) = ^{
    [self rewind];
  };
  self.onFinish = again;
}
@end

int main(void) {
  @autoreleasepool {
    Player *player = [Player new];
    [player play];
  }
}
