VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BUILD = -trimpath -ldflags '-s -w -X kanban/cli.version=$(VERSION)'
RACE = $(shell [ "$$(go env CGO_ENABLED)" = 1 ] && command -v "$$(go env CC)" >/dev/null && echo -race)
HAVE_BROWSER = command -v chromium >/dev/null && command -v node >/dev/null && command -v npm >/dev/null
FUZZTIME ?= 20s
# Property tests are the same on every run; RAPID_SEED=0 draws a new seed.
export RAPID_SEED ?= 1

.PHONY: build install test test-go test-browser test-systems format lint stress fuzz bench recall-eval clients vectors docs screenshots manuals dist

build:
	CGO_ENABLED=0 go build $(BUILD) -o kanban .

install:
	CGO_ENABLED=0 go install $(BUILD) .

test: test-go test-browser

test-go:
	go test $(RACE) ./...
	cd test && go test -count=1 ./...

test-browser: build
	@if $(HAVE_BROWSER); then \
		$(MAKE) -s test/node_modules && cd test && KANBAN="$(CURDIR)/kanban" npm test; \
	else \
		echo "Skipping the browser tests: they need chromium, node and npm on PATH."; [ -z "$(BROWSER_TESTS)" ]; \
	fi

test-systems:
	test/systems/run

test/node_modules: test/package-lock.json
	cd test && npm ci --no-audit --no-fund && touch node_modules

format: test/node_modules
	golangci-lint fmt ./...
	cd test && golangci-lint fmt ./... && npm run -s format

lint: test/node_modules
	go vet ./...
	golangci-lint run ./...
	cd test && go vet ./... && golangci-lint run ./... && npm run -s lint
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build ./...
	CGO_ENABLED=0 GOOS=windows go build ./...

stress:
	cd test && go test -count=1 -timeout 30m -v ./stress -full
	go test -count=1 -timeout 30m ./board/gitsync -run "Three|Killed" -seeds 40 -kills 120
	go test -count=1 -timeout 30m ./board -run WhateverStateTheCacheIsIn -cache-seeds 40

fuzz:
	@for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package || exit 1; \
	done; done

bench: build
	cd test && go run ./bench -kanban ../kanban $(if $(BOARDS),-boards $(abspath $(BOARDS))) $(ARGS)
	@if $(HAVE_BROWSER); then \
		$(MAKE) -s test/node_modules && cd test && KANBAN="$(CURDIR)/kanban" npm run -s bench; \
	else \
		echo "Skipping the dashboard's figures: they need chromium, node and npm on PATH."; \
	fi

recall-eval: build
	@[ -n "$(BOARDS)" ] || { echo "Name the folder of boards: make recall-eval BOARDS=dir" >&2; exit 2; }
	cd test && go run ./recalleval -kanban "$(CURDIR)/kanban" $(ARGS) $(abspath $(BOARDS))

clients: build
	cd test/clients && npm install --ignore-scripts --no-package-lock --no-audit --no-fund
	cd test && go run ./clients $(ARGS)

# MODEL is the folder of the wordllama 0.3.9 package. Without it, micromamba installs that from conda-forge.
vectors:
	@[ -n "$(MODEL)" ] || [ -d .tools/wordllama ] || \
		micromamba create -y -q -p "$(CURDIR)/.tools/wordllama" -c conda-forge --no-deps wordllama=0.3.9
	model="$(abspath $(MODEL))"; \
	[ -n "$$model" ] || model=$$(find "$(CURDIR)/.tools/wordllama" -type d -path '*/site-packages/wordllama'); \
	cd test && go run ./vectors -model "$$model" -o ../recall/meaning/table.bin

docs:
	cd test && go test -count=1 -run TestReferences . -update

screenshots: build test/node_modules
	cd test && KANBAN="$(CURDIR)/kanban" npm run -s screenshots

manuals: build
	mkdir -p .tools/manuals
	./kanban help --man > .tools/manuals/kanban.1
	for shell in bash zsh fish; do ./kanban completion $$shell > .tools/manuals/completion.$$shell; done

dist:
	@command -v goreleaser >/dev/null || { echo "make dist needs GoReleaser 2 on PATH." >&2; exit 2; }
	VERSION=$(VERSION) goreleaser release --snapshot --clean
