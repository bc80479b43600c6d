VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
BUILD   := go build -trimpath -ldflags '-X main.stamped=$(VERSION)'
BUF     := go tool -modfile=tools/buf.mod buf
# The race detector needs a C compiler, and is on wherever there is one.
RACE    ?= $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

.PHONY: help run build test lint generate ladder

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

run: build ## Start the server; ARGS='--listen :50051' passes flags
	@exec bin/tictactoe serve $(ARGS)

build: ## Build bin/tictactoe
	CGO_ENABLED=0 $(BUILD) -o bin/ ./cmd/tictactoe

test: ## Run the tests, and say which were skipped
	go tool -modfile=tools/gotestsum.mod gotestsum --format-hide-empty-pkg -- $(RACE) -count=1 -timeout=30m ./...

lint: ## Run the linters, and check that nothing generated is stale
	go tool -modfile=tools/golangci-lint.mod golangci-lint run
	$(BUF) lint
	$(BUF) format --diff --exit-code
	go mod tidy -diff
	tools/check-generated.sh

generate: ## Regenerate the code made from the contract
	$(BUF) generate

ladder: ## Play each level of the computer against the one below
	go test ./engine/bot -run EachLevelBeats -ladder -v -timeout=1h
