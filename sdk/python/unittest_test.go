package python

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestPythonUnitTests(t *testing.T) {
	python := testenv.Program(t, "python3")
	if exec.CommandContext(wait.Context(t), python, "-c", "import grpc, google.protobuf").Run() != nil {
		testenv.Missing(t, "Python's grpcio or protobuf")
	}
	path := strings.Join([]string{"src", "../../examples/python"}, string(os.PathListSeparator))
	cmd := exec.CommandContext(t.Context(), python, "-B", "-m", "unittest", "discover", "--start-directory", "tests")
	cmd.Env = append(os.Environ(), "PYTHONPATH="+path)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
