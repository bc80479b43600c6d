//go:build linux

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// linkDependencies makes the package's dependencies and its build backend visible in the directory that is its
// argument. grpcio needs typing_extensions.
const linkDependencies = `
import importlib.util, pathlib, sys
for module, patterns in {
    "grpc": ["grpc", "grpcio-*-info", "typing_extensions*"],
    "google.protobuf": ["google", "protobuf-*-info"],
    "setuptools": ["setuptools", "setuptools-*-info", "_distutils_hack", "distutils-precedence.pth"],
}.items():
    site = pathlib.Path(importlib.util.find_spec(module).origin).parents[1 + module.count(".")]
    for pattern in patterns:
        for path in site.glob(pattern):
            pathlib.Path(sys.argv[1], path.name).symlink_to(path)
`

// virtualEnvironment is the directory of a student's environment, as in the docs.
const virtualEnvironment = ".venv"

// A student has a new virtual environment outside the checkout, and cannot reach a package index.
type student struct{ *account }

func newStudent(t *testing.T) student {
	testenv.Long(t)
	python := pythonWithGRPC(t)
	if exec.CommandContext(wait.Context(t), python, "-c", "import setuptools, ensurepip").Run() != nil {
		testenv.Missing(t, "Python's setuptools or ensurepip")
	}
	a := newAccount(t)
	a.startProgram(a.home, python, "-m", "venv", virtualEnvironment).waitForBuild()
	site := must.Do(filepath.Glob(filepath.Join(a.home, virtualEnvironment, "lib/python*/site-packages")))(t)[0]
	// Before Python 3.12, a new environment has an old copy of setuptools.
	pip := filepath.Join(a.home, virtualEnvironment, "bin/pip")
	a.startProgram(a.home, pip, "uninstall", "--yes", "setuptools").waitForBuild()
	a.startProgram(a.home, python, "-c", linkDependencies, site).wait(0)
	return student{a}
}

func (s student) python(args ...string) *process {
	return s.startProgram(s.home, filepath.Join(s.home, virtualEnvironment, "bin/python"), args...)
}

func (s student) install(dir string, args ...string) {
	args = slices.Concat([]string{"install", "--no-build-isolation", "--no-index"}, args)
	s.startProgram(dir, filepath.Join(s.home, virtualEnvironment, "bin/pip"), args...).waitForBuild()
}

// checkout copies the Python directories of the repository, because pip writes to the directory that it installs from.
func (s student) checkout() string {
	dir := newTempDir(s.T)
	for _, part := range []string{"sdk/python", "examples/python"} {
		must.NoError(s, os.CopyFS(filepath.Join(dir, part), os.DirFS(filepath.Join(root, part))))
	}
	must.NoError(s, os.RemoveAll(filepath.Join(dir, "sdk/python/build")))
	return dir
}

// checkPackage runs the first bot of the docs, and checks that the type information was installed.
func (s student) checkPackage(server *server, flags ...string) {
	s.write("mybot.py", submatch(s.T, "(?s)```python\n(.*?) *```", strings.ReplaceAll(
		readDoc(s.T, "docs/python.md"), "\n   ", "\n")))
	args := append([]string{"mybot.py", "http://" + server.http, "--computer", "easy", "--size", "1"}, flags...)
	wantIn(s.T, s.python(args...).wait(0), "Score against the computer (easy): 1 of 1 (1 win, 0 draws, 0 losses)")
	for _, file := range []string{"py.typed", "v1/tictactoe_pb2.pyi", "v1/tournament_pb2_grpc.py"} {
		pattern := filepath.Join(s.home, virtualEnvironment, "lib/python*/site-packages/tictactoe", file)
		found := must.Do(filepath.Glob(pattern))(s)
		must.Equal(s, "the number of installed files named "+file, len(found), 1)
	}
}

func TestPythonPackageInstallsFromFolder(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	s.install(filepath.Join(s.checkout(), "examples/python"), "-r", "requirements.txt")
	// The starter bot of an earlier release generated its stubs next to itself. They must not hide the package.
	must.NoError(t, os.MkdirAll(filepath.Join(s.home, "tictactoe/v1"), 0o700))
	s.write("tictactoe/v1/tictactoe_pb2.py", "raise SystemExit('the stale stubs were imported')")
	s.checkPackage(newServer(t))
}

func TestPythonPackageInstallsFromGit(t *testing.T) {
	t.Parallel()
	s, git := newStudent(t), testenv.Program(t, "git")
	repository := s.checkout()
	for _, command := range []string{"init", "add .", "-c user.name=Ada -c user.email=ada@example.com commit -m Add"} {
		s.startProgram(repository, git, strings.Fields(command)...).wait(0)
	}
	s.install(s.home, "git+file://"+repository+"#subdirectory=sdk/python")
	s.checkPackage(newServer(t))
}

func TestPythonPackageInstallsFromPrivateServerAndFollowsItsUpgrade(t *testing.T) {
	t.Parallel()
	s, server := newStudent(t), newServer(t, "--signup-code", "open-sesame")
	url := "http://" + server.http + "/sdk/python.zip"
	s.install(s.home, url)
	wantIn(t, s.python("-c", "import tictactoe; tictactoe.run(print)", server.addr).wait(1), "with --signup-code")
	s.checkPackage(server, "--signup-code", "open-sesame")

	// The next release differs in one file, and nobody has changed the package's version number.
	const changed = "sdk/python/src/tictactoe/__init__.py"
	s.write("changed", readDoc(t, changed)+"UPGRADED = 'the new release'\n")
	replacements := map[string]string{filepath.Join(root, changed): s.home + "/changed"}
	s.write("overlay.json", string(must.Do(json.Marshal(map[string]any{"Replace": replacements}))(t)))
	server.program = filepath.Join(s.home, "upgraded")
	newBuilder(t).startProgram(root, "go", "build", "-overlay", filepath.Join(s.home, "overlay.json"),
		"-o", server.program, "./cmd/tictactoe").waitForBuild()
	server.crashAndRestart()
	s.install(s.home, url)
	wantIn(t, s.python("-c", "import tictactoe; print(tictactoe.UPGRADED)").wait(0), "the new release")
}
