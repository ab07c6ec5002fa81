// Points, sizes and rectangles.
#pragma once

#include <Foundation/NSValue.h>

NS_ASSUME_NONNULL_BEGIN

typedef double CGFloat;
#define CGFLOAT_IS_DOUBLE 1
#define CGFLOAT_MIN __DBL_MIN__
#define CGFLOAT_MAX __DBL_MAX__

typedef struct __attribute__((objc_boxable)) CGPoint { CGFloat x, y; } CGPoint, NSPoint;
typedef struct __attribute__((objc_boxable)) CGSize { CGFloat width, height; } CGSize, NSSize;
typedef struct __attribute__((objc_boxable)) CGRect { CGPoint origin; CGSize size; } CGRect, NSRect;

static const NSPoint NSZeroPoint = {0, 0};
static const NSSize NSZeroSize = {0, 0};
static const NSRect NSZeroRect = {{0, 0}, {0, 0}};
static const CGPoint CGPointZero = {0, 0};
static const CGSize CGSizeZero = {0, 0};
static const CGRect CGRectZero = {{0, 0}, {0, 0}};

NS_INLINE NSPoint NSMakePoint(CGFloat x, CGFloat y) { return (NSPoint){x, y}; }
NS_INLINE NSSize NSMakeSize(CGFloat width, CGFloat height) { return (NSSize){width, height}; }
NS_INLINE NSRect NSMakeRect(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    return (NSRect){{x, y}, {width, height}};
}
#define CGPointMake NSMakePoint
#define CGSizeMake NSMakeSize
#define CGRectMake NSMakeRect

NS_INLINE CGFloat NSWidth(NSRect rect) { return rect.size.width; }
NS_INLINE CGFloat NSHeight(NSRect rect) { return rect.size.height; }
NS_INLINE CGFloat NSMinX(NSRect rect) { return rect.origin.x; }
NS_INLINE CGFloat NSMinY(NSRect rect) { return rect.origin.y; }
NS_INLINE CGFloat NSMidX(NSRect rect) { return rect.origin.x + rect.size.width / 2; }
NS_INLINE CGFloat NSMidY(NSRect rect) { return rect.origin.y + rect.size.height / 2; }
NS_INLINE CGFloat NSMaxX(NSRect rect) { return rect.origin.x + rect.size.width; }
NS_INLINE CGFloat NSMaxY(NSRect rect) { return rect.origin.y + rect.size.height; }

NS_INLINE BOOL NSEqualPoints(NSPoint a, NSPoint b) { return a.x == b.x && a.y == b.y; }
NS_INLINE BOOL NSEqualSizes(NSSize a, NSSize b) { return a.width == b.width && a.height == b.height; }
NS_INLINE BOOL NSEqualRects(NSRect a, NSRect b) {
    return NSEqualPoints(a.origin, b.origin) && NSEqualSizes(a.size, b.size);
}
NS_INLINE BOOL NSPointInRect(NSPoint point, NSRect rect) {
    return point.x >= NSMinX(rect) && point.x < NSMaxX(rect) && point.y >= NSMinY(rect) && point.y < NSMaxY(rect);
}

#define CGPointEqualToPoint NSEqualPoints
#define CGSizeEqualToSize NSEqualSizes

FOUNDATION_EXPORT NSString *NSStringFromPoint(NSPoint point);
FOUNDATION_EXPORT NSPoint NSPointFromString(NSString *string);
FOUNDATION_EXPORT NSString *NSStringFromSize(NSSize size);
FOUNDATION_EXPORT NSSize NSSizeFromString(NSString *string);
FOUNDATION_EXPORT NSString *NSStringFromRect(NSRect rect);
FOUNDATION_EXPORT NSRect NSRectFromString(NSString *string);

@interface NSValue (NSGeometry)
+ (NSValue *)valueWithPoint:(NSPoint)point;
@property (readonly) NSPoint pointValue;
+ (NSValue *)valueWithSize:(NSSize)size;
@property (readonly) NSSize sizeValue;
+ (NSValue *)valueWithRect:(NSRect)rect;
@property (readonly) NSRect rectValue;
@end

NS_ASSUME_NONNULL_END
