// flags: -fobjc-arc
// expect: clean
#import <Foundation/Foundation.h>

@interface Alarm : NSObject
@property(nonatomic) NSTimer *timer;
@property(nonatomic) id token;
@end
@implementation Alarm
- (void)ring:(id)sender {}
- (void)setRepeating:(BOOL)repeats {
  _timer = [NSTimer scheduledTimerWithTimeInterval:1000 target:self selector:@selector(ring:) userInfo:nil repeats:repeats];
}
- (void)setWeakly {
  __weak Alarm *weakSelf = self;
  _timer = [NSTimer scheduledTimerWithTimeInterval:1000 repeats:YES block:^(NSTimer *timer) { [weakSelf ring:timer]; }];
  _token = [NSNotificationCenter.defaultCenter addObserverForName:@"dawn" object:nil queue:nil
                                                       usingBlock:^(NSNotification *note) { [weakSelf ring:note]; }];
}
- (void)dealloc {
  [_timer invalidate];
  if (_token) [NSNotificationCenter.defaultCenter removeObserver:_token];
}
@end

Alarm *forLife;

static void run(void) {
  [[Alarm new] setWeakly];
  // This one lets go when it fires.
  [[Alarm new] setRepeating:NO];
  [forLife = [Alarm new] setRepeating:YES];
}

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
