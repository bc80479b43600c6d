#!/bin/sh
# Fails if the protobuf contract has broken since a commit, or if a public Go package has
# an incompatible change that CHANGELOG.md does not name.
set -eu
base=${1:?usage: make breaking BASE=COMMIT}

old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
git archive --output="$old/tree.tar" "$base"
tar -x -C "$old" -f "$old/tree.tar"
touch "$old/CHANGELOG.md" # Early releases have none.

# No changelog entry excuses a change to the wire format.
go tool -modfile=tools/buf.mod buf breaking proto --against "$old/proto"

module=$(go list -m)
apidiff=$(go tool -modfile=tools/apidiff.mod -n apidiff)
# apidiff names each internal package that it ignores, so its messages are shown only if it fails.
run_apidiff() { "$apidiff" "$@" 2>"$old/messages" || { cat "$old/messages" >&2 && return 1; }; }
(cd "$old" && run_apidiff -m -w api "$module")
run_apidiff -m -incompatible "$old/api" "$module" >"$old/report"
go run ./tools/breaking "$old/CHANGELOG.md" CHANGELOG.md <"$old/report"
echo "Since $base, the wire format is compatible and CHANGELOG.md names every incompatible Go change."
