__attribute__((objc_root_class))
@interface Greeter
@property (nonatomic, strong) id name;
@end

@implementation Greeter
@end

Greeter *makeGreeter(void);
void show(id);

void greet(id name) {
    Greeter *greeter = makeGreeter();
    greeter.name = name;
    show(greeter.name);
}

id identity(id object) {
    id alias = object;
    return alias;
}
