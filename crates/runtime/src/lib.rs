//! The Objective-C runtime behind `libobjc.so`.
