#include "objc.m"

STEP(THROWS_OBJECT, throws_with_cxx_syntax) {
    Fault *fault = [Fault new];
    fault.code = 7;
    throw fault;
}

STEP(CATCHES_OBJECT, catches_with_cxx_syntax) {
    try {
        next_step();
    } catch (int) {
        EXPECT(!"the wrong handler ran");
    } catch (Fault *fault) {
        caught += fault.code == 7;
    }
}

extern "C" void in_pool(void (*trial)(void)) {
    @autoreleasepool {
        trial();
    }
    EXPECT(live_objects() == 0);
}
