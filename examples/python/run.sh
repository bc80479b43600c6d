#!/bin/sh
# Generates the stubs from the contract, and runs the bot: ./run.sh [HOST:PORT [GAME_ID]]
set -e
cd "$(dirname "$0")"
python3 -m grpc_tools.protoc -I ../../proto --python_out=. --pyi_out=. --grpc_python_out=. tictactoe/v1/tictactoe.proto
[ "$1" = --stubs-only ] || exec python3 -u bot.py "$@"
