VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
PROGRAMS = ./cmd/toolgate ./cmd/toolgate-hook
BUILD_FLAGS = -trimpath -ldflags "-s -w -X main.version=$(VERSION)"

# Tools live under .ci/, and are installed when a target first needs them.
NODE_BIN = .ci/node_modules/.bin
LOCAL_BUN = .ci/bin/bun
GOLANGCI_VERSION = v2.15.0
GOLANGCI = .ci/bin/golangci-lint-$(GOLANGCI_VERSION)
export BUN ?= $(CURDIR)/$(LOCAL_BUN)

HOSTS = .ci/hosts/node_modules/.package-lock.json

.PHONY: build install test test-hosts test-programs race lint bench dist clean

build:
	CGO_ENABLED=0 go build $(BUILD_FLAGS) -o . $(PROGRAMS)

install:
	CGO_ENABLED=0 go install $(BUILD_FLAGS) $(PROGRAMS)
	@toolgate=$$(go list -f '{{.Target}}' ./cmd/toolgate) && \
	"$$toolgate" init && "$$toolgate" compile && "$$toolgate" install && \
	{ command -v toolgate >/dev/null || echo "omp is gated. To run toolgate yourself, add $${toolgate%/*} to PATH."; }

# Tests are built as the programs are, so that nothing is compiled twice; lint runs go vet.
# Go's test cache cannot see the binaries and the agents that some of them run.
GO_TEST = CGO_ENABLED=0 go test -count=1 -trimpath -vet=off -ldflags=-s

test: $(LOCAL_BUN)
	TOOLGATE_REQUIRE_OMP=1 $(GO_TEST) ./...

# The other agents: a large download, and Linux only. It needs ripgrep.
test-hosts: $(HOSTS) $(LOCAL_BUN)
	$(GO_TEST) -tags hosts ./cmd/internal/realhosts

# Holds the table of programs to the lists of those that are installed.
test-programs:
	$(GO_TEST) -tags programs -run Real ./runtime/program

# The end-to-end tests are left out: the binary that they run is not built with the detector.
race:
	go test -race $$(go list ./... | grep -v '/e2e$$')

lint: $(GOLANGCI) $(LOCAL_BUN)
	$(GOLANGCI) run --build-tags hosts,programs
	$(NODE_BIN)/biome ci --error-on-warnings --config-path=.ci $$(git ls-files --cached --others --exclude-standard '*.ts')
	$(NODE_BIN)/tsc --noEmit --project .ci

bench: $(LOCAL_BUN)
	go run ./bench

dist:
	.ci/dist '$(VERSION)' $(PLATFORMS)

clean:
	rm -rf toolgate toolgate-hook dist .ci/bin .ci/conda .ci/node_modules .ci/hosts/node_modules

# No install script runs, so bun is still in its platform's package; had its own run, it would be in bun/.
$(LOCAL_BUN): .ci/package-lock.json
	cd .ci && npm ci --loglevel=error
	mkdir -p .ci/bin
	for bun in .ci/node_modules/@oven/bun-*/bin/bun .ci/node_modules/bun/bin/bun.exe; do \
		if "$$bun" --version >/dev/null 2>&1; then ln -f "$$bun" $@ && touch $@; exit; fi; \
	done; echo "npm installed no bun that runs here" >&2; exit 1

$(HOSTS): .ci/hosts/package-lock.json
	cd .ci/hosts && npm ci --loglevel=error

$(GOLANGCI):
	GOBIN='$(CURDIR)/.ci/bin' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv .ci/bin/golangci-lint $@
