version: "2"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/tictactoe/tictactoe]

issues:
  max-same-issues: 0
  max-issues-per-linter: 0

linters:
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usetesting
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
  settings:
    # Imports run one way, as docs/architecture.md draws them.
    depguard:
      rules:
        engine:
          list-mode: strict
          files: ["**/engine/**"]
          allow: [$gostd, github.com/tictactoe/tictactoe/engine]
        match:
          list-mode: strict
          files: ["**/internal/match/**", "!$test"]
          allow: [$gostd, github.com/tictactoe/tictactoe/engine]
        store:
          files: ["**/server/internal/store/**"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server/internal/referee
            - pkg: github.com/tictactoe/tictactoe/server/internal/players
        below-rpc:
          files: ["**/server/internal/{store,referee,players,limit}/**"]
          deny:
            - pkg: google.golang.org
              desc: only the adapters know protobuf and gRPC
            - pkg: github.com/tictactoe/tictactoe/gen
              desc: only the adapters know protobuf and gRPC
            - pkg: github.com/tictactoe/tictactoe/server/internal/rpc
        server:
          files: ["**/server/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/client
        client:
          files: ["**/client/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server
