// flags: -fobjc-arc -Wno-format
// Seeded random operations on strings agree with a plain array of units, and random formats with printf.
#import "text.h"

enum { ROOM = 4096 };
typedef struct { unichar units[ROOM]; NSUInteger length; } Model;

static NSUInteger below(NSUInteger limit) {
    static uint64_t state = 20;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % limit;
}

static NSRange rangeIn(const Model *model) {
    NSUInteger start = below(model->length + 1);
    return NSMakeRange(start, below(model->length - start + 1));
}

/// The first `variety` of these are in use, so that some runs stay ASCII.
static const unichar alphabet[] = u"aAb,éÉ引\u6100";

static void randomize(Model *model, NSUInteger longest, NSUInteger variety) {
    model->length = below(longest + 1);
    for (NSUInteger i = 0; i < model->length; i++) model->units[i] = alphabet[below(variety)];
}

static NSString *part(const Model *model, NSRange range) {
    return [NSString stringWithCharacters:model->units + range.location length:range.length];
}

static NSString *string(const Model *model) { return part(model, NSMakeRange(0, model->length)); }

static void replace(Model *model, NSRange range, const Model *new) {
    memmove(model->units + range.location + new->length, model->units + NSMaxRange(range), 2 * (model->length - NSMaxRange(range)));
    memcpy(model->units + range.location, new->units, 2 * new->length);
    model->length += new->length - range.length;
}

static unichar folded(unichar unit, NSStringCompareOptions options) {
    return options & NSCaseInsensitiveSearch && (unit == 'A' || unit == u'É') ? unit + 32 : unit;
}

static NSRange find(const Model *text, const Model *wanted, NSStringCompareOptions options, NSRange range) {
    for (NSUInteger step = 0; wanted->length && step + wanted->length <= range.length; step++) {
        NSUInteger at = options & NSBackwardsSearch ? NSMaxRange(range) - wanted->length - step : range.location + step, same = 0;
        while (same < wanted->length && folded(text->units[at + same], options) == folded(wanted->units[same], options)) same++;
        if (same == wanted->length) return NSMakeRange(at, same);
        if (options & NSAnchoredSearch) break;
    }
    return NSMakeRange(NSNotFound, 0);
}

static void operate(NSMutableString *text, Model *model, NSUInteger variety) {
    static Model wanted, new;
    randomize(&wanted, 4, variety);
    randomize(&new, 12, variety);
    NSRange range = rangeIn(model), found;
    NSStringCompareOptions options = below(16);
    NSString *subject = below(2) ? text : [text copy];
    switch (model->length > 200 ? 0 : below(7)) {
    case 0:
        [text replaceCharactersInRange:range withString:string(&new)];
        replace(model, range, &new);
        break;
    case 1:
    case 2:
        below(2) ? [text appendString:string(&new)] : [text appendFormat:@"%@", string(&new)];
        replace(model, NSMakeRange(model->length, 0), &new);
        break;
    case 3:
        CHECK(NSEqualRanges([subject rangeOfString:string(&wanted) options:options range:range], find(model, &wanted, options, range)));
        CHECK([[subject substringWithRange:range] isEqual:part(model, range)]);
        break;
    case 4: {
        NSUInteger count = [text replaceOccurrencesOfString:string(&wanted) withString:string(&new) options:options range:range];
        for (; (found = find(model, &wanted, options, range)).length; count--) {
            replace(model, found, &new);
            range = options & NSAnchoredSearch    ? NSMakeRange(0, 0)
                    : options & NSBackwardsSearch ? NSMakeRange(range.location, found.location - range.location)
                                                  : NSMakeRange(found.location + new.length, NSMaxRange(range) - NSMaxRange(found));
        }
        CHECK(count == 0);
        break;
    }
    case 5: {
        NSUInteger done = 0;
        for (NSString *piece in [subject componentsSeparatedByString:string(&wanted)]) {
            CHECK(done <= model->length);
            found = find(model, &wanted, 0, NSMakeRange(done, model->length - done));
            CHECK([piece isEqual:part(model, NSMakeRange(done, MIN(found.location, model->length) - done))]);
            done = NSMaxRange(found);
        }
        CHECK(done == NSNotFound);
        break;
    }
    default: {
        long order = 0;
        options = NSLiteralSearch | below(2);
        for (NSUInteger i = 0; !order && i < MIN(range.length, wanted.length); i++)
            order = folded(model->units[range.location + i], options) - folded(wanted.units[i], options);
        order = order ?: (long)(range.length - wanted.length);
        CHECK([subject compare:string(&wanted) options:options range:range] == (order > 0) - (order < 0));
    }
    }
    CHECK(text.length == model->length && text.hash == string(model).hash && [string(model) isEqual:text]);
    for (NSUInteger i = 0; i < model->length; i++) CHECK([text characterAtIndex:i] == model->units[i]);
}

static void format(void) {
    char format[32] = "%", printed[512];
    for (const char *flag = "-+ #0"; *flag; flag++)
        if (below(4) == 0) strncat(format, flag, 1);
    strcat(format, below(2) ? "*.*" : "*.0");
    BOOL hasPrecision = format[strlen(format) - 1] == '*', isReal = below(2);
    if (!isReal) strcat(format, (const char *[]){"hh", "h", "", "l", "ll", "z"}[below(6)]);
    strncat(format, (isReal ? "fffegG" : "diuoxX") + below(6), 1);
    int width = (int)below(30) - 8, precision = (int)below(16) - 4;
    long bits = (long)(below(1 << 30) << 34 | below(1 << 30)) >> below(64);
    double real = below(20) ? ldexp(bits, -(int)below(24)) : -INFINITY;
#define BOTH(...) (snprintf(printed, sizeof printed, format, __VA_ARGS__), [NSString stringWithFormat:@(format), __VA_ARGS__])
    NSString *ours = hasPrecision ? (isReal ? BOTH(width, precision, real) : BOTH(width, precision, bits))
                                  : (isReal ? BOTH(width, real) : BOTH(width, bits));
    CHECK_TEXT(@(printed), ours);
}

int main(void) {
    static Model model;
    for (int run = 0; run < 80; run++) @autoreleasepool {
        NSMutableString *text = [NSMutableString string];
        model.length = 0;
        for (int step = 0; step < 250; step++) operate(text, &model, 1 + run % 8), format();
    }
}
