version: v2
clean: true
plugins:
  - local: [go, tool, protoc-gen-go]
    out: gen
    opt: paths=source_relative
  - local: [go, tool, protoc-gen-go-grpc]
    out: gen
    opt: paths=source_relative
  - local: server/internal/web/page/node_modules/.bin/protoc-gen-es
    out: server/internal/web/page/src/gen
    opt: target=ts
