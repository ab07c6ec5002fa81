// When optimised, a strong local holds its object to the end of its scope only on request.
#import "Thing.h"

Thing *owner;

int main(void) {
    {
        owner = [Thing new];
        DO(Thing *local = owner; owner = nil);
        puts("the scope ends");
    }
    {
        owner = [Thing new];
        DO(NS_VALID_UNTIL_END_OF_SCOPE Thing *local = owner; owner = nil);
        puts("the scope ends");
    }
}
