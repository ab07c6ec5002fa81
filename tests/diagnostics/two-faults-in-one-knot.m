// flags: -fobjc-arc
// expect: cycle Editor _onSave self
// expect: cycle Editor Document _document _delegate
#import <Foundation/Foundation.h>

@interface Document : NSObject
@property(nonatomic) id delegate;
@end
@implementation Document
@end

@interface Editor : NSObject
@property(nonatomic) Document *document;
@property(nonatomic, copy) void (^onSave)(void);
@end
@implementation Editor
- (void)open {
  _document = [Document new];
  _document.delegate = self;
  _onSave = ^{
    [self->_document description];
  };
}
@end

static void run(void) { [[Editor new] open]; }

int main(void) {
  @autoreleasepool {
    run();
  }
  return 0;
}
