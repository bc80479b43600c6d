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
    - forbidigo
    - gocritic
    - lll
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
    rules:
      - linters: [forbidigo]
        path-except: ^cmd/tictactoe/internal/
  settings:
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      locale: US
      # These are stored values and names in the public API.
      ignore-rules: [cancelled, cancelling]
    forbidigo:
      forbid:
        - pattern: ^(os\.Std(in|out|err)|fmt\.Print(f|ln)?|slog\.Default)$
          msg: use the command's stdio.Streams
    # These rules enforce the import order that docs/architecture.md describes.
    depguard:
      rules:
        engine:
          list-mode: strict
          files: ["**/engine/**", "!**/engine/bot/internal/{network,train,genasm}/**"]
          allow: &rules
            - $gostd
            - github.com/tictactoe/tictactoe/engine
            - github.com/tictactoe/tictactoe/internal/renju
            - github.com/tictactoe/tictactoe/internal/validate
        vector-code:
          list-mode: strict
          files: ["**/engine/bot/internal/{network,train,genasm}/**"]
          allow:
            - $gostd
            - github.com/tictactoe/tictactoe/engine
            - github.com/mmcloughlin/avo
            - golang.org/x/sys/cpu
        match:
          list-mode: strict
          files: ["**/internal/match/**", "!$test"]
          allow: *rules
        rating:
          list-mode: strict
          files: ["**/internal/rating/**", "!$test"]
          allow: [$gostd, gonum.org/v1/gonum]
        pure:
          list-mode: lax
          files: ["**/internal/{book,record,notation,think}/**"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/client
            - pkg: github.com/tictactoe/tictactoe/server
        store:
          list-mode: lax
          files: ["**/server/internal/{store,ports}/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/internal/atomicfile
            - github.com/tictactoe/tictactoe/engine
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/internal/names
            - github.com/tictactoe/tictactoe/internal/tournament
            - github.com/tictactoe/tictactoe/server/internal/store
          deny: &oursAndTransports
            - pkg: github.com/tictactoe/tictactoe
            - pkg: google.golang.org
              desc: only rpc, transport, web and metrics may import protobuf and gRPC
            - pkg: connectrpc.com
              desc: only transport may import Connect
        jobs:
          list-mode: lax
          files: ["**/server/internal/jobs/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/server/internal/store
          deny: *oursAndTransports
        cluster:
          list-mode: lax
          files: ["**/server/internal/cluster/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/server/internal/store
            - github.com/tictactoe/tictactoe/server/internal/jobs
          deny: *oursAndTransports
        logcache:
          list-mode: lax
          files: ["**/server/internal/logcache/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/server/internal/store
            - github.com/tictactoe/tictactoe/server/internal/jobs
            - github.com/tictactoe/tictactoe/server/internal/cluster
          deny: *oursAndTransports
        games:
          list-mode: lax
          files: ["**/server/internal/games/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/engine
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/server/internal/store
            - github.com/tictactoe/tictactoe/server/internal/jobs
            - github.com/tictactoe/tictactoe/server/internal/cluster
            - github.com/tictactoe/tictactoe/server/internal/logcache
          deny: *oursAndTransports
        beside-games:
          list-mode: lax
          files: ["**/server/internal/{players,lobby,computer,presence,feed}/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/engine
            - github.com/tictactoe/tictactoe/internal/book
            - github.com/tictactoe/tictactoe/internal/names
            - github.com/tictactoe/tictactoe/internal/think
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/server/internal/store
            - github.com/tictactoe/tictactoe/server/internal/jobs
            - github.com/tictactoe/tictactoe/server/internal/cluster
            - github.com/tictactoe/tictactoe/server/internal/games
            - github.com/tictactoe/tictactoe/server/internal/players
          deny: *oursAndTransports
        below-players:
          files: ["**/server/internal/{computer,presence,feed}/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server/internal/players
        tournament:
          list-mode: strict
          files: ["**/internal/tournament/**", "!$test"]
          allow:
            - $gostd
            - github.com/tictactoe/tictactoe/engine
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/internal/names
            - github.com/tictactoe/tictactoe/internal/rating
        tournaments:
          list-mode: lax
          files: ["**/server/internal/tournaments/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/internal/tournament
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/server/internal/store
            - github.com/tictactoe/tictactoe/server/internal/jobs
            - github.com/tictactoe/tictactoe/server/internal/cluster
            - github.com/tictactoe/tictactoe/server/internal/logcache
            - github.com/tictactoe/tictactoe/server/internal/games
            - github.com/tictactoe/tictactoe/server/internal/presence
          deny: *oursAndTransports
        admit:
          list-mode: lax
          files: ["**/server/internal/admit/**", "!$test"]
          allow:
            - github.com/tictactoe/tictactoe/engine
            - github.com/tictactoe/tictactoe/internal/match
            - github.com/tictactoe/tictactoe/server/internal/store
            - github.com/tictactoe/tictactoe/server/internal/cluster
            - github.com/tictactoe/tictactoe/server/internal/players
            - github.com/tictactoe/tictactoe/server/limits
          deny: *oursAndTransports
        metrics:
          list-mode: lax
          files: ["**/server/internal/metrics/**"]
          allow: [github.com/tictactoe/tictactoe/server/internal/store]
          deny: [{ pkg: github.com/tictactoe/tictactoe }]
        handlers:
          files: ["**/server/internal/{core,host,rpc,web}/**"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server/internal/transport
            - pkg: connectrpc.com
        below-web:
          files: ["**/server/internal/{core,host,rpc}/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server/internal/web
        below-admit:
          files: ["**/server/internal/{core,host}/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server/internal/rpc
            - pkg: github.com/tictactoe/tictactoe/server/internal/admit
        server:
          files: ["**/server/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/client
        client:
          files: ["**/client/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server
        cli-and-server:
          files: ["**/cmd/tictactoe/**", "!**/cmd/tictactoe/internal/{cli/serve,runner}/**"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/server
              desc: only cli/serve and runner start a server
        below-commands:
          files: ["**/cmd/tictactoe/internal/**", "!**/internal/cli/*.go", "!**/internal/cli/clitest/**", "!$test"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli$
            - pkg: github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/
              desc: code that two command groups share belongs in a package outside cli
        identity:
          files: ["**/cmd/tictactoe/internal/identity/**"]
          deny:
            - pkg: github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote
            - pkg: github.com/spf13/cobra
        dial:
          list-mode: lax
          files: ["**/cmd/tictactoe/internal/dial/**"]
          allow: [github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage]
          deny:
            - pkg: github.com/tictactoe/tictactoe/cmd/tictactoe/internal
              desc: dial must not depend on players, flags or streams
