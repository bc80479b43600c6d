#!/bin/sh
# Regenerates the stubs of the Python package. Without micromamba, set STUBS_PYTHON to a Python that has the version of
# grpcio-tools below.
#
# The generator is old on purpose. Later versions write code that rejects every protobuf or grpcio release that is
# older than the generator, which would conflict with the other packages that users have installed.
set -eu
cd "$(dirname "$0")/.."

python=${STUBS_PYTHON:-$(tools/conda-env.sh tictactoe-python-stubs python=3.10 grpcio-tools=1.62.2)/bin/python}
out=sdk/python/src
rm -f "$out"/tictactoe/v1/*_pb2*
"$python" -m grpc_tools.protoc -I proto --python_out="$out" --pyi_out="$out" --grpc_python_out="$out" \
	proto/tictactoe/v1/*.proto
