# CC="objarc cc" CXX="objarc cc" OBJC="objarc cc" OBJCXX="objarc cc" cmake -B build
cmake_minimum_required(VERSION 3.16)
project(tally C CXX OBJC OBJCXX)

add_compile_options(-g "$<$<COMPILE_LANGUAGE:OBJC,OBJCXX>:-fobjc-arc>")
add_library(counting STATIC Tally.mm Making.mrc.m median.cpp square.c)
add_executable(tally main.m)
target_link_libraries(tally counting)

enable_testing()
add_test(NAME leaks COMMAND objarc leaks -- $<TARGET_FILE:tally>)
