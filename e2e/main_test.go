// Package e2e contains end-to-end tests, which run the built binary as a user would.
package e2e

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// root is the top directory of the repository, and binary is the path of the program under test.
var root, binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		log.Fatal(err)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if root, err = filepath.Abs(".."); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "tictactoe-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "tictactoe")
	// The binary is built with the race detector if the tests are. Its other build settings come from the same
	// environment as the tests' settings, so that the two builds share cached packages.
	if err := build(binary, hasRaceDetector()); err != nil {
		return err
	}
	m.Run()
	return nil
}

func hasRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// goBuildEnv returns the environment for a build. As in "make build", a build without the race detector needs no cgo.
func goBuildEnv(race bool) []string {
	if hasRaceDetector() && !race {
		return append(os.Environ(), "CGO_ENABLED=0")
	}
	return os.Environ()
}

func build(program string, race bool) error {
	// Leaving out the debug information makes linking faster.
	cmd := exec.CommandContext(context.Background(), "go", "build",
		fmt.Sprint("-race=", race), "-ldflags=-w", "-o", program, "./cmd/tictactoe")
	cmd.Dir, cmd.Env = root, goBuildEnv(race)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the binary: %w\n%s", err, out)
	}
	return nil
}

// buildWithoutRaceDetector returns a binary whose speed and memory use match those of a release.
func buildWithoutRaceDetector(t *testing.T) string {
	program := filepath.Join(newTempDir(t), "tictactoe")
	must.NoError(t, build(program, false))
	return program
}
