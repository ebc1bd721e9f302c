VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BUILD = -trimpath -tags urfave_cli_no_docs -ldflags '-s -w -X kanban/cli.version=$(VERSION)'
RACE = $(shell [ "$$(go env CGO_ENABLED)" = 1 ] && command -v "$$(go env CC)" >/dev/null && echo -race)

.PHONY: build install test lint bench recall-eval

build:
	CGO_ENABLED=0 go build $(BUILD) -o kanban .

install:
	CGO_ENABLED=0 go install $(BUILD) .

test:
	go test $(RACE) ./...
	cd test && go test ./...

lint:
	go vet ./...
	golangci-lint run ./...
	cd test && go vet ./... && golangci-lint run ./...
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build ./...
	CGO_ENABLED=0 GOOS=windows go build ./...

bench: build
	cd test && go run ./bench -kanban ../kanban $(if $(BOARDS),-boards $(abspath $(BOARDS))) $(ARGS)

recall-eval: build
	@[ -n "$(BOARDS)" ] || { echo "Name the folder of boards: make recall-eval BOARDS=dir" >&2; exit 2; }
	cd test && go run ./recalleval -kanban $(CURDIR)/kanban $(ARGS) $(abspath $(BOARDS))
