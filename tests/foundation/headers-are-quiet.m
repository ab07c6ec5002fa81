// flags: -fobjc-arc -Wall -Wextra -Werror --no-system-header-prefix=Foundation/ --no-system-header-prefix=CoreFoundation/
// pkg-config names the headers with -I, so any warning in them would reach the user.
#import <Foundation/Foundation.h>

int main(void) { return (int)[NSArray new].count; }
