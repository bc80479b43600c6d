#!/bin/sh
# Fails if the contract or a public Go package has broken since a commit.
set -eu
base=${1:?usage: make breaking BASE=COMMIT}

old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
git archive --output="$old/tree.tar" "$base"
tar -x -C "$old" -f "$old/tree.tar"

go tool -modfile=tools/buf.mod buf breaking proto --against "$old/proto"

module=$(go list -m)
apidiff=$(go tool -modfile=tools/apidiff.mod -n apidiff)
(cd "$old" && "$apidiff" -m -w api "$module" 2>/dev/null)
report=$("$apidiff" -m -incompatible "$old/api" "$module" 2>/dev/null)
# A new RPC adds a method to the generated interfaces. gRPC has servers embed a default for it.
broken=$(echo "$report" | grep -Ev '^- \./gen/[^.]+\.[A-Za-z]+(Client|Server)\.[A-Za-z]+: added$' || true)
echo "${broken:-Nothing has broken since $base.}"
[ -z "$broken" ]
