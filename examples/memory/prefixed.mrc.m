// Any other root class has a plain isa, and the same word just before it.
#import "Thing.h"

NS_ROOT_CLASS
@interface Root {
    Class isa;
}
@end
@implementation Root
@end

int main(void) {
    DO(id root = class_createInstance(objc_getClass("Root"), 0));
    DO(objarc_inspect(root));
    object_dispose(root);
}
