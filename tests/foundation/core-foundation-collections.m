// flags: -fobjc-arc
// CFArray and CFDictionary, with the standard callbacks, a program's own, and none.
#import "collections.h"

#define VALUE(number) ((const void *)(intptr_t)(number))

static int held;

static const void *copyText(CFAllocatorRef allocator, const void *text) { return held++, strdup(text); }
static void freeText(CFAllocatorRef allocator, const void *text) { held--, free((void *)text); }
static Boolean sameText(const void *first, const void *second) { return strcmp(first, second) == 0; }
static CFHashCode hashText(const void *text) { return strlen(text); }
static CFStringRef describeText(const void *text) { return CFBridgingRetain(@((const char *)text)); }
static CFComparisonResult compareValues(const void *a, const void *b, void *context) { return (a > b) - (a < b); }
static void addValue(const void *value, void *sum) { *(intptr_t *)sum += (intptr_t)value; }
static void addEntry(const void *key, const void *value, void *sum) { addValue(value, sum); }

static void objects(void) {
    Probe *key = probe(1);
    const void *keys[] = {(__bridge void *)key}, *values[] = {(__bridge void *)@"a value"};
    CFDictionaryRef dictionary =
        CFDictionaryCreate(NULL, keys, values, 1, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks);
    CHECK(CFGetRetainCount(dictionary) == 1 && CFGetTypeID(dictionary) == CFDictionaryGetTypeID());
    NSDictionary *same = @{key : @"a value"};
    CHECK(CFEqual(dictionary, (__bridge CFTypeRef)same) && CFHash(dictionary) == same.hash);
    CHECK(CFDictionaryGetValue(dictionary, keys[0]) == values[0] && CFDictionaryContainsValue(dictionary, values[0]));
    CHECK([CFBridgingRelease(dictionary) allKeys][0] == key);

    dictionary = CFDictionaryCreate(NULL, keys, values, 1, &kCFCopyStringDictionaryKeyCallBacks, NULL);
    NSDictionary *copying = CFBridgingRelease(dictionary);
    CHECK([copying isEqual:same] && copying.allKeys[0] != key);

    CFArrayRef array = CFAutorelease(CFArrayCreate(NULL, keys, 1, &kCFTypeArrayCallBacks));
    CHECK(CFGetTypeID(array) == CFArrayGetTypeID() && CFGetTypeID(array) != CFDictionaryGetTypeID());
    Probe *twin = probe(1);
    CHECK(CFArrayContainsValue(array, CFRangeMake(0, 1), (__bridge void *)twin));
    CHECK_EQUAL((__bridge NSArray *)array, @[ key ]);
}

static void unownedObjects(void) {
    NSMutableArray *array = CFBridgingRelease(CFArrayCreateMutable(NULL, 0, NULL));
    long before = liveProbes;
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Probe *first = probe(1), *second = probe(2);
        [array addObject:first], [array addObject:second], [array removeObject:first];
        CHECK_EQUAL(enumerated(array), @[ second ]);
        CHECK_EQUAL(array.description, @[ second ].description);
    }
    CHECK(liveProbes == before && array.count == 1);
}

static void integers(void) {
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, NULL);
    for (int index = 0; index < 50; index++) CFArrayInsertValueAtIndex(array, below(index + 1), VALUE(index * 8));
    CFRange all = CFRangeMake(0, 50);
    CFArraySortValues(array, all, compareValues, NULL);
    for (int index = 0; index < 50; index++) CHECK(CFArrayGetValueAtIndex(array, index) == VALUE(index * 8));
    CFArraySetValueAtIndex(array, 9, VALUE(0));
    CHECK(CFArrayGetCountOfValue(array, all, NULL) == 2 && CFArrayGetLastIndexOfValue(array, all, NULL) == 9);
    CHECK(CFArrayGetFirstIndexOfValue(array, all, VALUE(72)) == kCFNotFound);
    intptr_t sum = 0;
    CFArrayApplyFunction(array, CFRangeMake(1, 2), addValue, &sum);
    CFArrayRef copy = CFArrayCreateCopy(NULL, array);
    CHECK(sum == 24 && CFEqual(copy, array));
    CFArrayRemoveAllValues(array);
    CFArrayAppendArray(array, copy, CFRangeMake(2, 1));
    CHECK_EQUAL(CFBridgingRelease(CFCopyDescription(array)), @"(\n    0x10\n)");
    CFRelease(copy), CFRelease(array);
}

static void ownCallbacks(void) {
    CFDictionaryKeyCallBacks text = {0, copyText, freeText, describeText, sameText, hashText};
    CFMutableDictionaryRef dictionary = CFDictionaryCreateMutable(NULL, 0, &text, NULL);
    char key[] = "one";
    CFDictionarySetValue(dictionary, key, VALUE(1));
    strcpy(key, "nil");
    CFDictionaryAddValue(dictionary, key, NULL), CFDictionaryAddValue(dictionary, "one", VALUE(2));
    CFDictionaryReplaceValue(dictionary, "two", VALUE(2)), CFDictionaryReplaceValue(dictionary, "one", VALUE(8));
    const void *value = key, *keys[2];
    CHECK(held == 2 && CFDictionaryGetCount(dictionary) == 2 && !CFDictionaryContainsKey(dictionary, "two"));
    CHECK(CFDictionaryGetValueIfPresent(dictionary, "nil", &value) && value == NULL);
    intptr_t sum = 0;
    CFDictionaryApplyFunction(dictionary, addEntry, &sum);
    CFDictionaryRemoveValue(dictionary, "nil");
    CFDictionaryGetKeysAndValues(dictionary, keys, NULL);
    CHECK(sum == 8 && held == 1 && sameText(keys[0], "one"));
    CHECK_EQUAL(CFBridgingRelease(CFCopyDescription(dictionary)), @"{\n    one = 0x8;\n}");
    CFRelease(dictionary);
    CHECK(held == 0);
}

int main(void) {
    @autoreleasepool {
        objects();
        unownedObjects();
        integers();
        ownCallbacks();
    }
    CHECK(liveProbes == 0);
}
