#!/bin/sh
# Fails if "make generate" changes, adds or removes any file.
set -eu

sums() { git ls-files --cached --others --exclude-standard -z | xargs -0 cksum 2>/dev/null | sort || true; }

before=$(mktemp)
trap 'rm -f "$before"' EXIT
sums >"$before"
make --no-print-directory generate
sums | diff "$before" - || {
	echo "Generated files were out of date and have been regenerated. Commit them." >&2
	exit 1
}
