VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
BUF     := go tool -modfile=tools/buf.mod buf
PAGE    := server/internal/web/page
# The linter does what vet would.
TEST    := go tool -modfile=tools/gotestsum.mod gotestsum --format-hide-empty-pkg -- -count=1 -vet=off -timeout=30m
BASE    ?= $(shell cat tools/release)

.PHONY: help run build test test-all lint generate dist breaking bench soak ladder

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

run: build ## Start the server; ARGS='--listen :50051' passes flags
	@exec bin/tictactoe serve $(ARGS)

build: ## Build bin/tictactoe
	CGO_ENABLED=0 go build -trimpath -ldflags '-X main.stamped=$(VERSION)' -o bin/ ./cmd/tictactoe

test: ## Run the tests, and say which were skipped
	$(TEST) -short -parallel=8 ./...

test-all: test ## Then run them and the long suites with the race detector (needs a C compiler)
	$(TEST) -race ./...

lint: $(PAGE)/node_modules examples/typescript/node_modules ## Run the linters and check generated code (needs Node, ruff and mypy)
	go tool -modfile=tools/golangci-lint.mod golangci-lint run
	go vet -unusedresult -unusedresult.funcs=$(shell go list -m)/internal/testenv/must.Do ./...
	$(BUF) lint
	$(BUF) format --diff --exit-code
	npm --prefix $(PAGE) run --silent lint
	npm --prefix examples/typescript run --silent lint
	cd examples/python && ./run.sh --stubs-only && ruff check && ruff format --check && mypy
	go mod tidy -diff
	tools/check-generated.sh

generate: $(PAGE)/node_modules ## Regenerate the stubs and the page's bundle (needs Node)
	$(BUF) generate
	npm --prefix $(PAGE) run --silent build

%/node_modules: %/package-lock.json
	npm --prefix $* ci --silent --ignore-scripts
	@touch $@

dist: ## Build release archives and their checksums in dist/
	tools/dist.sh '$(VERSION)'

breaking: ## Check the contract and the public packages against the last release, or BASE=COMMIT
	tools/breaking.sh '$(BASE)'

bench: build ## Measure the server against a bare relay; MEASURES picks others (Linux)
	go run ./tools/bench $(or $(MEASURES),relay play tournament)

soak: ## Run the fault test at length; FAULTS and SEED change it
	go test ./e2e -run UnderFaults -v -timeout=3h -faults=$(or $(FAULTS),1000) -seed=$(or $(SEED),1)

ladder: ## Play each level of the computer against the one below
	go test ./engine/bot -run 'EachLevelBeats|OnTheLadder' -ladder -v -timeout=1h
