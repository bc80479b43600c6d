package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// pythonWithGRPC returns the path of a Python that has the dependencies of the Python package.
func pythonWithGRPC(t *testing.T) string {
	const check = "import sys, grpc, google.protobuf; print(sys.executable)"
	out, err := exec.CommandContext(wait.Context(t), testenv.Program(t, "python3"), "-c", check).Output()
	if err != nil {
		testenv.Missing(t, "Python's grpcio or protobuf")
	}
	return strings.TrimSpace(string(out))
}

// pythonWithPackage lets an account import the Python package and the examples from the checkout, and returns the path
// of Python.
func pythonWithPackage(a *account) string {
	a.env = append(a.env, "PYTHONPATH="+filepath.Join(root, "sdk/python/src")+
		string(os.PathListSeparator)+filepath.Join(root, "examples/python"))
	return pythonWithGRPC(a.T)
}
