// flags: -fobjc-arc
// CFString, CFNumber and CFData are Foundation's objects.
#import "text.h"

static CFStringRef greeting = CFSTR("hello there"), word = CFSTR("hi");

static void strings(void) {
    CFMutableStringRef text = CFStringCreateMutableCopy(NULL, 0, greeting);
    CFStringAppendFormat(text, NULL, CFSTR(" %@ %d"), word, 2);
    CFStringAppendCString(text, "\xE9", kCFStringEncodingISOLatin1);
    CFStringDelete(text, CFStringFind(text, CFSTR("THERE "), kCFCompareCaseInsensitive));
    CHECK_TEXT(@"hello hi 2é", (__bridge NSString *)text);
    CHECK(CFGetTypeID(text) == CFStringGetTypeID() && CFGetRetainCount(text) == 1 && CFStringGetLength(text) == 11);
    CHECK(CFStringFind(text, CFSTR("x"), 0).location == kCFNotFound);
    char buffer[16];
    CHECK(CFStringGetCString(text, buffer, sizeof buffer, kCFStringEncodingUTF8) && strcmp(buffer, "hello hi 2é") == 0);
    CFIndex used;
    CHECK(CFStringGetBytes(text, CFRangeMake(9, 2), kCFStringEncodingASCII, '_', false, (UInt8 *)buffer, 16, &used) == 2);
    CHECK(used == 2 && memcmp(buffer, "2_", 2) == 0 && !CFStringGetCStringPtr(text, kCFStringEncodingUTF8));
    CFRelease(text);

    CHECK(CFStringCompare(CFSTR("é"), CFSTR("e\u0301"), 0) != kCFCompareEqualTo);
    CHECK(CFStringCompare(CFSTR("é"), CFSTR("e\u0301"), kCFCompareNonliteral) == kCFCompareEqualTo);
    CHECK(CFStringCreateWithCString(NULL, "\xFF", kCFStringEncodingUTF8) == NULL);
    CHECK(CFEqual(objarc_constant_string("hello there"), greeting));
}

static void numbers(void) {
    double real = 2.5;
    int whole;
    CFNumberRef number = CFNumberCreate(NULL, kCFNumberDoubleType, &real);
    CHECK(!CFNumberGetValue(number, kCFNumberIntType, &whole) && whole == 2);
    CHECK(CFNumberGetType(number) == kCFNumberFloat64Type && [CFBridgingRelease(number) isEqual:@2.5]);
    CHECK(CFNumberGetValue((__bridge CFNumberRef)@-7, kCFNumberCGFloatType, &real) && real == -7);
    CHECK(CFGetTypeID((__bridge CFTypeRef)@YES) == CFBooleanGetTypeID() && CFBooleanGetValue(kCFBooleanTrue));
    CHECK(CFGetTypeID((__bridge CFTypeRef)@1) == CFNumberGetTypeID());
}

int main(void) {
    @autoreleasepool {
        strings();
        numbers();
        CFMutableDataRef data = CFDataCreateMutable(NULL, 0);
        CFDataAppendBytes(data, (const UInt8 *)"abcd", 4);
        CFDataDeleteBytes(data, CFRangeMake(1, 2));
        CHECK(CFDataGetLength(data) == 2 && memcmp(CFDataGetBytePtr(data), "ad", 2) == 0);
        CHECK([CFBridgingRelease(data) isKindOfClass:[NSMutableData class]]);
    }
}
