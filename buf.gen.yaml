version: v2
clean: true
plugins:
  - local: [go, tool, protoc-gen-go]
    out: gen
    opt: paths=source_relative
  - local: [go, tool, protoc-gen-go-grpc]
    out: gen
    opt: paths=source_relative
  - local: web/node_modules/.bin/protoc-gen-es
    out: web/src/gen
    opt: target=ts
  - local: web/node_modules/.bin/protoc-gen-es
    out: examples/typescript/gen
    opt: target=ts,import_extension=js
