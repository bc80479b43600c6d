package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tictactoe": main}) }

// The scripts cover what needs no server. Package e2e has the rest.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// misuse ARGS runs tictactoe and wants the status for wrong usage.
			"misuse": func(ts *testscript.TestScript, _ bool, args []string) {
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("tictactoe", args...)); !ok || exit.ExitCode() != 2 {
					ts.Fatalf("ended with %v", exit)
				}
			},
			// input TEXT pipes in the text of a Go string.
			"input": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[0] + `"`)
				ts.Check(err)
				_, err = ts.Stdout().Write([]byte(text))
				ts.Check(err)
			},
		},
	})
}
