VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
BUF     := go tool -modfile=tools/buf.mod buf
PAGE    := web
CORES   := $(shell getconf _NPROCESSORS_ONLN)
BASE    ?= $(shell cat tools/release)

# The binary and the tests are compiled with the same settings, so that they share the build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

# vet is off because the linter runs it. Most tests wait for a server, so two tests run per core.
TEST := go tool -modfile=tools/gotestsum.mod gotestsum --format-hide-empty-pkg --hide-summary=skipped \
	--jsonfile=bin/tests.json --post-run-command='go run ./tools/skipped' \
	-- -count=1 -vet=off -timeout=60m -parallel=$(shell expr 2 '*' $(CORES))

.PHONY: help run build test test-all lint generate dist breaking bench soak ladder

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

run: build ## Start the server; ARGS='--listen :50051' passes flags
	@exec bin/tictactoe serve $(ARGS)

build: ## Build bin/tictactoe
	go build -ldflags '-X main.stamped=$(VERSION)' -o bin/ ./cmd/tictactoe

# ./server is listed first because it takes the longest.
test: ## Run the quick tests, and summarize those that were skipped
	@$(TEST) -short ./server ./...

# The quick tests run again here, to check them for races. A slow test that is excluded from
# race builds must be named in SLOW_WITHOUT_RACE, or no target runs it.
SLOW_WITHOUT_RACE := TestHardNeverLoses/4|TestSwap2IsFairAtHard|TestDefaultOpeningTakesTheBetterSide
test-all: test ## Run "make test", then all tests with the race detector (needs a C compiler)
	@$(TEST) ./engine/bot ./sdk/python -run '$(SLOW_WITHOUT_RACE)'
	@CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 $(TEST) -race ./...

lint: $(PAGE)/node_modules examples/typescript/node_modules ## Run the linters and check generated code (needs Node, micromamba, ruff and mypy)
	go tool -modfile=tools/golangci-lint.mod golangci-lint run
	go vet -unusedresult -unusedresult.funcs=$(shell go list -m)/internal/testenv/must.Do ./...
	$(BUF) lint
	$(BUF) format --diff --exit-code
	npm --prefix $(PAGE) run --silent lint
	npm --prefix examples/typescript run --silent lint
	ruff check
	ruff format --check
	mypy
	go mod tidy -diff
	tools/check-generated.sh

generate: $(PAGE)/node_modules ## Regenerate the stubs, the assembly and the page's bundle (needs Node and micromamba)
	for package in network train; do \
		go run -tags purego ./engine/bot/internal/genasm -out engine/bot/internal/$$package/kernels_amd64.s $$package || exit; \
	done
	$(BUF) generate
	tools/generate-python.sh
	npm --prefix $(PAGE) run --silent build

bin/grpcurl: tools/grpcurl.mod
	go build -modfile=$< -o $@ github.com/fullstorydev/grpcurl/cmd/grpcurl

%/node_modules: %/package-lock.json
	npm --prefix $* ci --silent --ignore-scripts
	@touch $@

dist: ## Build release archives and their checksums in dist/
	tools/dist.sh '$(VERSION)'

breaking: ## Check the protobuf API and the public packages against the last release, or BASE=COMMIT
	tools/breaking.sh '$(BASE)'

bench: build ## Measure the server against a bare relay; MEASURES selects other benchmarks (Linux)
	go run ./tools/bench $(or $(MEASURES),relay play tournament)

soak: ## Run the long fault test; FAULTS and SEED override its defaults
	go test ./e2e -run UnderFaults -v -timeout=3h -faults=$(or $(FAULTS),1000) -seed=$(or $(SEED),1)

ladder: ## Play each level of the computer against the level below it
	go test ./engine/bot -run 'EachLevelBeats|OnTheLadder' -ladder -v -timeout=1h
