#!/bin/sh
# Runs bot.py with the tictactoe package of this checkout. To list the bot's flags, run ./run.sh --help
here=$(dirname "$0")
PYTHONPATH=$here/../../sdk/python/src${PYTHONPATH:+:$PYTHONPATH} exec python3 "$here/bot.py" "$@"
