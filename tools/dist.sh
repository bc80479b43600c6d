#!/bin/sh
# Builds the release archives of a version in dist/. It uses "git archive", so that no
# zip program is needed.
set -eu
version=${1:?usage: tools/dist.sh VERSION}

rm -rf dist
mkdir dist
for os in linux darwin windows; do
	for arch in amd64 arm64; do
		case $os in
		windows) program=tictactoe.exe format=zip ;;
		*) program=tictactoe format=tar.gz ;;
		esac
		name=tictactoe-$version-$os-$arch
		CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
			go build -trimpath -ldflags "-s -w -X main.stamped=$version" -o "dist/$program" ./cmd/tictactoe
		git archive --prefix="$name/" --add-file="dist/$program" --output="dist/$name.$format" \
			HEAD README.md CHANGELOG.md CONTRIBUTING.md docs proto
		rm "dist/$program"
		echo "dist/$name.$format"
	done
done
cd dist
if command -v sha256sum >/dev/null; then sha256sum tictactoe-*; else shasum -a 256 tictactoe-*; fi >SHA256SUMS
