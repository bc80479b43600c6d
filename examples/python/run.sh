#!/bin/sh
# Generates the gRPC stubs from the .proto files, and runs the bot. To list its flags, run ./run.sh --help
set -e
here=$(dirname "$0")
python3 -m grpc_tools.protoc -I "$here/../../proto" --python_out="$here" --pyi_out="$here" --grpc_python_out="$here" \
	tictactoe/v1/tictactoe.proto tictactoe/v1/tournament.proto
[ "$1" = --stubs-only ] || exec python3 -u "$here/bot.py" "$@"
