# A short front for CMake. See docs/contributing.md.
BUILD ?= build
JOBS ?= $(shell nproc)
SEED ?= 1
PREFIX ?= /usr/local
NODE_TEST = CARTWRIGHT=$(abspath $(BUILD))/cartwright node --test --test-concurrency=$(JOBS)

.PHONY: all configure configure-sanitize demo studio test test-long test-studio test-python sanitize fuzz bench bench-studio gallery sequences events wheel install deb lint lint-changed format clean

all: configure
	@cmake --build $(BUILD) -j $(JOBS)

configure:
	@scripts/install-packages build test
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS)

demo: all
	$(BUILD)/cartwright generate --seed $(SEED) -o demo
	@echo "To play, open demo/game.html in a browser, or demo/game.gb in any Game Boy emulator."

studio: configure
	@scripts/install-packages studio
	@scripts/install-web-packages
	@cmake --build $(BUILD) -j $(JOBS) --target studio

test: LABEL_FLAGS = -LE long
test-long: LABEL_FLAGS = -L long
test test-long: configure
	@cmake --build $(BUILD) -j $(JOBS) --target all tests
	@test -d "$${CARTWRIGHT_SHARED:-../shared}" || echo "No ../shared or CARTWRIGHT_SHARED: tests on that data are skipped."
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure $(LABEL_FLAGS) $(CTEST_FLAGS)

test-studio: all studio
	@scripts/install-web-packages --browser
	@scripts/install-packages firefox
	$(NODE_TEST) tests/studio/*.test.mjs
	TEST_BROWSER=firefox $(NODE_TEST) --test-name-pattern=@firefox $$(grep -l @firefox tests/*/*.test.mjs)

configure-sanitize:
	@scripts/install-packages build test fuzz
	@test -f build-sanitize/build.ninja || CC=clang cmake -S . -B build-sanitize -G Ninja -DCARTWRIGHT_SANITIZE=ON

sanitize: configure-sanitize
	@cmake --build build-sanitize -j $(JOBS) --target tests
	ctest --test-dir build-sanitize -j $(JOBS) --output-on-failure -LE 'browser|system' $(CTEST_FLAGS)

fuzz: configure-sanitize
	@cmake --build build-sanitize -j $(JOBS) --target fuzzers
	@scripts/fuzz $(ONLY)

test-python: all
	@PYTHONPATH=python CARTWRIGHT_LIBRARY=$(BUILD)/libcartwright.so PYTHONDONTWRITEBYTECODE=1 scripts/with-python pytest -q -p no:cacheprovider tests/python

wheel: all
	@scripts/with-python scripts/build-wheel $(BUILD)

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"
	@test -n "$(DESTDIR)" || test "$$(id -u)" != 0 || ldconfig

deb: all
	cd $(BUILD) && cpack

bench: configure
	@cmake --build $(BUILD) -j $(JOBS) --target all $(or $(addprefix bench_,$(ONLY)),tests)
	@for name in $(or $(ONLY),$(patsubst bench/bench_%,%,$(basename $(wildcard bench/bench_*.*)))); do \
	    printf '\n== %s\n' $$name; $(BUILD)/bench/bench_$$name $(ARGS) || exit; done

bench-studio: studio
	@scripts/install-web-packages --browser
	CARTWRIGHT=$(abspath $(BUILD))/cartwright node bench/studio.mjs $(ARGS)

gallery: configure
	@cmake --build $(BUILD) -j $(JOBS) --target gallery
	$(BUILD)/tools/gallery docs/images $(BUILD)/sheets

sequences: configure
	@cmake --build $(BUILD) -j $(JOBS) --target sequences
	$(BUILD)/tools/sequences src/emu/cpu_handlers.inc $(ARGS)

events: configure
	@cmake --build $(BUILD) -j $(JOBS) --target events
	$(BUILD)/tools/events >docs/events.md

lint: configure
	@scripts/install-packages lint
	@scripts/lint

lint-changed: configure
	@scripts/lint --changed

format:
	@git ls-files -z -co --exclude-standard '*.c' '*.h' | xargs -0 -r clang-format -i

clean:
	rm -rf build build-*
