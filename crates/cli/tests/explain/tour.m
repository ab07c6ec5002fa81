// Each `//>` comment gives a call that `objarc explain` must put on the line above it: reason, call and arguments.
#define nil ((id)0)
__attribute__((objc_root_class))
@interface Root { Class isa; }
+ (id)new;
+ (id)make;
- (id)init;
- (unsigned long)countByEnumeratingWithState:(void *)state objects:(__unsafe_unretained id *)objects count:(unsigned long)count;
@end

void use(id);
__attribute__((noreturn)) void stop(void);

@interface Person : Root {
    __weak id _boss;
//> destruction objc_destroyWeak(&_boss)
    id _pets[3];
//> destruction objc_storeStrong(&_pets[each], nil)
}
@property (strong) id name;
//> property objc_getProperty(self, _name)
//> property objc_setProperty_atomic(self, _name)
@property (nonatomic, weak) id delegate;
//> weak-read objc_loadWeakRetained(&_delegate)
//> return objc_autoreleaseReturnValue(_delegate)
//> assignment objc_storeWeak(&_delegate, delegate)
//> destruction objc_destroyWeak(&_delegate)
@end

@implementation Person
@synthesize name = _name;
//> destruction objc_storeStrong(&_name, nil)
- (id)initWithName:(id)name
//> parameter objc_storeStrong(&name, argument)
              boss:(id)boss {
//> parameter objc_storeStrong(&boss, argument)
    self = [super init];
//> assignment objc_storeStrong(&self, [super init])
    _pets[1] = name;
//> assignment objc_storeStrong(&_pets[1], name)
    _boss = boss;
//> assignment objc_storeWeak(&_boss, boss)
    return self;
//> return objc_retain(self)
}
//> scope-end objc_storeStrong(&boss, nil)
//> scope-end objc_storeStrong(&name, nil)
//> scope-end objc_storeStrong(&self, nil)
- (void)load:(id *)error {
    *error = [Root new];
//> autoreleasing objc_autorelease([Root new])
}
@end

#define CLEAR(variable) variable = nil

void locals(void) {
    Person *one = [Person make];
//> returned-value objc_retainAutoreleasedReturnValue([Person make])
    one = [Person new];
//> assignment objc_release(old one)
    use(one.name);
//> returned-value objc_retainAutoreleasedReturnValue([one name])
//> temporary objc_release([one name])
    id error;
    [one load:&error];
//> write-back objc_storeStrong(&error, out-value)
    void *bridged = (__bridge_retained void *)one;
//> bridge objc_retain(one)
    (void)(__bridge_transfer id)bridged;
//> bridge objc_release(bridged)
    for (id each in one) use(each);
//> temporary objc_retain(one)
//> temporary objc_release(one)
    CLEAR(one);
//> assignment objc_storeStrong(&one, nil)
}
//> scope-end objc_storeStrong(&error, nil)
//> scope-end objc_storeStrong(&one, nil)

void withoutEnd(void) {
    id last = [Root new];
    last = nil;
//> assignment objc_storeStrong(&last, nil)
    stop();
}

void blocks(char padding) {
    id kept = [Root new];
    __weak id watched = kept;
//> initialisation objc_initWeak(&watched, kept)
    __block id shared;
//> copy objc_storeStrong(&copy, shared)
//> copy objc_storeStrong(&shared, nil)
//> destruction objc_storeStrong(&shared, nil)
    void (^block)(void) = ^{
//> capture objc_retain(kept)
//> capture objc_copyWeak(&copy, &watched)
//> block-copy objc_retainBlock(^{…})
//> capture objc_storeStrong(&copy, kept)
//> capture _Block_object_assign(shared)
//> capture objc_copyWeak(&copy, &watched)
//> destruction objc_destroyWeak(&watched)
//> destruction _Block_object_dispose(shared)
//> destruction objc_storeStrong(&kept, nil)
        if (padding) shared = kept;
//> assignment objc_storeStrong(&shared, kept)
        use(watched);
//> weak-read objc_loadWeakRetained(&watched)
//> temporary objc_release(watched)
    };
    block();
    stop();
}
//> unwinding scope-end objc_destroyWeak(&watched)
//> unwinding scope-end _Block_object_dispose(shared)
//> unwinding scope-end objc_destroyWeak(&watched)

struct Pair { id x1, x2; };
struct Outer { id list[2]; struct Pair pair; } outer;

void aggregates(struct Pair *pair, __strong id *many) {
    outer.list[1] = pair->x2;
//> assignment objc_storeStrong(&outer.list[1], pair->x2)
    outer.pair.x1 = many[2];
//> assignment objc_storeStrong(&outer.pair.x1, many[2])
    outer.pair.x2 = outer.list[0];
//> assignment objc_storeStrong(&outer.pair.x2, outer.list[0])
    @autoreleasepool {
//> pool objc_autoreleasePoolPush()
        struct Pair local = *pair;
//> copy __copy_constructor_8_8_s0_s8(&local, pair)
//> initialisation objc_retain(pair->x1)
//> initialisation objc_retain(pair->x2)
    }
//> scope-end __destructor_8_s0_s8(&local)
//> pool objc_autoreleasePoolPop()
//> destruction objc_storeStrong(&local.x1, nil)
//> destruction objc_storeStrong(&local.x2, nil)
}
