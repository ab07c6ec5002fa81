// flags: -fobjc-arc
// stderr: leaked 2 of class Link
#import <Foundation/Foundation.h>
#include "check.h"
#include <objarc/leaks.h>

@interface Link : NSObject
@property(nonatomic) id next;
@end
@implementation Link
@end

NSArray *singleton;

static void tieKnot(void *unused) {
  Link *link = [Link new];
  link.next = ^{ return link; };
}

int main(void) {
  Link *older = [Link new];
  CHECK(objarc_count_leaks(^{
          __autoreleasing Link *link = [Link new];
          link.next = @[ older, [Link new] ];
        }) == 0);
  CHECK(objarc_count_leaks(^{
          Link *link = [Link new];
          link.next = [Link new];
          [link.next setNext:link];
        }) == 2);
  CHECK(objarc_count_leaks(^{ singleton = @[ [Link new] ]; }) == 0);
  CHECK(objarc_count_leaks_f(NULL, tieKnot) == 2);
}
