// A method is a C function, which can be looked up once and called many times.
#import "Thing.h"

int main(void) {
    DO(NSString *text = @"four");
    DO(NSUInteger (*length)(id, SEL) = (void *)[text methodForSelector:@selector(length)]);
    SHOW(length(text, @selector(length)));
}
