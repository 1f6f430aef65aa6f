version: "2"
run:
  build-tags: [man]
  allow-parallel-runners: true
linters:
  default: standard
  enable: [gocritic, revive]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
