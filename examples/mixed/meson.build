# CC="objarc cc" CXX="objarc cc" OBJC="objarc cc" OBJCXX="objarc cc" meson setup build
project('tally', 'c', 'cpp', 'objc', 'objcpp')

add_project_arguments('-fobjc-arc', language: ['objc', 'objcpp'])
counting = static_library('counting', 'Tally.mm', 'Making.mrc.m', 'median.cpp', 'square.c')
tally = executable('tally', 'main.m', link_with: counting)

test('leaks', find_program('objarc'), args: ['leaks', '--', tally])
