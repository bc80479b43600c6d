#!/bin/sh
# Usage: conda-env.sh NAME PACKAGE...
# Prints the directory of a cached environment that has these packages from conda-forge. The environment is created
# if it is missing, and created again if it was made from a different list of packages.
set -eu

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/${1:?the name of the environment is missing}
shift
if [ "$(cat "$prefix/package-list" 2>/dev/null)" != "$*" ]; then
	if ! command -v micromamba >/dev/null; then
		echo "Install micromamba, which is needed to install: $*" >&2
		exit 1
	fi
	rm -rf "$prefix"
	micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2
	echo "$*" >"$prefix/package-list"
fi
echo "$prefix"
