CC = objarc cc
CFLAGS = -g -fobjc-arc -MMD
OBJECTS = Tally.mm.o Making.mrc.m.o median.cpp.o square.c.o

tally: main.m.o libtally.a
	$(CC) $^ -o $@

libtally.a: $(OBJECTS)
	$(AR) rcs $@ $^

%.o: %
	$(CC) $(CFLAGS) -c $< -o $@

# Fails if the program leaks, or has a retain cycle.
check: tally
	objarc leaks -- ./tally

.PHONY: check
-include *.d
