# docs/development.md describes these targets.

CARGO = scripts/cargo
TARGET = $(abspath $(or $(CARGO_TARGET_DIR),target))
OBJARC = $(TARGET)/release/objarc
PAGE = crates/cli/src/leaks/html

.PHONY: all demo test test-compilers test-gnustep test-dispatch test-models test-aarch64 test-sanitizers soak fuzz test-install bench lint deb clean

all:
	@scripts/setup build
	$(CARGO) build --release --locked

demo: all
	$(OBJARC) run examples/ownership.m

test:
	@scripts/setup test
	$(CARGO) test --workspace --locked

# The test programs again, on the optimised libraries, with each newer clang that the system offers.
test-compilers: all
	@scripts/setup compilers
	OBJARC=$(OBJARC) LINK=build $(CARGO) test --workspace --locked --test programs
	set -e; for clang in $$(scripts/setup --compilers); do \
	    OBJARC=$(OBJARC) CLANG=$$clang $(CARGO) test --workspace --locked --test programs --test explain; done

test-gnustep: all
	@scripts/setup gnustep
	OBJARC=$(OBJARC) scripts/test-gnustep $(TARGET)/gnustep

test-dispatch: all
	OBJARC=$(OBJARC) scripts/test-dispatch $(TARGET)/dispatch

test-models:
	@scripts/setup build
	scripts/cargo-loom test

test-aarch64:
	@scripts/setup aarch64
	scripts/test-variant aarch64

# Clang 14's ThreadSanitizer lacks functions that Rust calls, and under its AddressSanitizer a forked child can fail.
test-sanitizers:
	@scripts/setup sanitizers
	CLANG=clang-19 scripts/test-variant address
	CLANG=clang-19 scripts/test-variant thread

# The threads default to four for each core.
OPERATIONS = 1000000000
soak: all
	$(OBJARC) run -O2 -fno-objc-arc -Itests/support tests/stress/random-ownership.m tests/support/root.m -- $(OPERATIONS) $(THREADS)

fuzz:
	@scripts/setup build
	scripts/fuzz

test-install: deb
	scripts/test-install

bench: all
	@scripts/setup bench
	OBJARC=$(OBJARC) bench/compare $(if $(PEER),--peer "$(PEER)")

lint:
	@scripts/setup lint
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- -D warnings
	scripts/cargo-loom clippy -- -D warnings
	grep -rlE '^#!.*\b(ba)?sh$$' .ci scripts packaging | xargs shellcheck
	cat $(PAGE)/assets/*.js | NODE_PATH=/usr/share/nodejs eslint --stdin --format unix --no-eslintrc -c $(PAGE)/eslintrc.json
	pyflakes3 bench/compare bench/chart
	mypy --strict --scripts-are-modules --ignore-missing-imports --cache-dir=/dev/null bench/compare bench/chart

deb: all
	@scripts/setup deb
	packaging/make-deb $(OBJARC) target

clean:
	$(CARGO) clean
