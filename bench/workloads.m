// flags: -fobjc-arc
// More whole programs under ARC, in styles that programs.m lacks, with working sets from a few bytes to 100 MB.
#include "bench.h"
#include <pthread.h>
#include <stdlib.h>

static unsigned next_random(unsigned *state) { return (*state = *state * 1664525 + 1013904223) >> 8; }

// An interpreter: polymorphic sends, custom initialisers, and a new value for each result.

@interface Value : Base
@property(nonatomic, readonly) long number;
@end

@implementation Value
- (instancetype)initWithNumber:(long)number {
    if ((self = [super init])) _number = number;
    return self;
}
+ (instancetype)valueWithNumber:(long)number { return [[self alloc] initWithNumber:number]; }
@end

@interface Term : Base
@property(nonatomic) Term *left, *right;
@end
@implementation Term
- (Value *)evaluate:(Value *)input { return input; }
@end

@interface Sum : Term
@end
@implementation Sum
- (Value *)evaluate:(Value *)input {
    return [Value valueWithNumber:[self.left evaluate:input].number + [self.right evaluate:input].number];
}
@end

@interface Larger : Term
@end
@implementation Larger
- (Value *)evaluate:(Value *)input {
    Value *left = [self.left evaluate:input], *right = [self.right evaluate:input];
    return left.number > right.number ? left : right;
}
@end

static Term *term_of_depth(int depth, unsigned *state) {
    if (depth == 0) return [Term new];
    Term *term = next_random(state) % 3 ? [Sum new] : [Larger new];
    term.left = term_of_depth(depth - 1, state);
    term.right = term_of_depth(depth - 1, state);
    return term;
}

static void interpreter(long ops) {
    unsigned state = 1;
    Term *program = term_of_depth(6, &state);
    for (; ops > 0; ops -= 127) @autoreleasepool { KEEP([program evaluate:[Value valueWithNumber:ops]]); }
}

// A persistent search tree: each insertion copies a path and shares the rest.

@interface Tree : Base
@end

@implementation Tree {
    Tree *_less, *_more;
    unsigned _key;
}
+ (Tree *)key:(unsigned)key less:(Tree *)less more:(Tree *)more {
    Tree *tree = [[self alloc] init];
    tree->_key = key;
    tree->_less = less;
    tree->_more = more;
    return tree;
}
+ (Tree *)tree:(Tree *)tree adding:(unsigned)key {
    if (!tree) return [self key:key less:nil more:nil];
    if (key < tree->_key) return [self key:tree->_key less:[self tree:tree->_less adding:key] more:tree->_more];
    return [self key:tree->_key less:tree->_less more:[self tree:tree->_more adding:key]];
}
@end

static void persistent_tree(long ops) {
    unsigned state = 1;
    Tree *tree = nil;
    while (ops--) @autoreleasepool { tree = [Tree tree:tree adding:next_random(&state)]; }
}

// A cache that forgets its oldest entry: a list with weak links back, and an index of weak references.

@interface Entry : Base
@property(nonatomic) Entry *older;
@property(nonatomic, weak) Entry *newer;
@property(nonatomic) Value *value;
@end
@implementation Entry
@end

static void cache_of(long capacity, long ops) {
    long keys = 2 * capacity, count = 0;
    __weak Entry **index = (__weak Entry **)calloc(keys, sizeof(id));
    Entry *newest = nil, *oldest = nil;
    for (unsigned state = 1; ops--;) @autoreleasepool {
        long key = next_random(&state) % keys;
        if (index[key].value) continue;
        Entry *entry = [Entry new];
        entry.value = [Value valueWithNumber:key];
        entry.older = newest;
        newest.newer = entry;
        index[key] = newest = entry;
        if (!oldest) oldest = entry;
        if (++count > capacity) (oldest = oldest.newer).older = nil;
    }
    while (oldest) @autoreleasepool { (oldest = oldest.newer).older = nil; }
    for (long key = 0; key < keys; key++) index[key] = nil;
    free(index);
}

static void small_cache(long ops) { cache_of(100, ops); }
static void large_cache(long ops) { cache_of(500000, ops); }

// Events delivered through blocks that hold their listeners weakly.

@interface Listener : Base
@property(nonatomic) long total;
@end

@implementation Listener {
    void (^_handler)(Value *);
}
- (void)hear:(Value *)event { _handler(event); }
- (void)listen {
    __weak Listener *weakSelf = self;
    _handler = ^(Value *event) { weakSelf.total += event.number; };
}
@end

static void event_bus(long ops) {
    enum { LISTENERS = 16 };
    Listener *listeners[LISTENERS];
    for (long round = 0; round * LISTENERS < ops; round++) @autoreleasepool {
        [listeners[round % LISTENERS] = [Listener new] listen];
        Value *event = [Value valueWithNumber:round];
        for (int i = 0; i < LISTENERS; i++) [listeners[i] hear:event];
    }
}

// Models with the default, atomic, properties, behind @synchronized.

@interface Account : Base
@property Value *balance;
@end

@implementation Account
- (void)deposit:(long)amount {
    @synchronized(self) { self.balance = [Value valueWithNumber:self.balance.number + amount]; }
}
@end

static void ledger(long ops) {
    enum { ACCOUNTS = 64 };
    Account *accounts[ACCOUNTS];
    for (int i = 0; i < ACCOUNTS; i++) accounts[i] = [Account new];
    for (unsigned state = 1; ops--;) @autoreleasepool { [accounts[next_random(&state) % ACCOUNTS] deposit:1]; }
}

static void ledger_two_threads(long ops) { on_two_threads(ledger, ops); }

int main(int argc, char **argv) {
    static const Row rows[] = {
        {"interpreter", interpreter, 127 * 5000},
        {"persistent-tree", persistent_tree, 30000},
        {"small-cache", small_cache, 300000},
        {"large-cache", large_cache, 1000000},
        {"event-bus", event_bus, 500000},
        {"ledger", ledger, 300000},
        {"ledger-two-threads", ledger_two_threads, 300000},
    };
    return run_rows(rows, sizeof rows / sizeof *rows, argc, argv);
}
