package main

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestSkippedTestsAreGroupedByReason(t *testing.T) {
	const events = `
		{"Action":"output","Package":"a","Test":"TestOne","Output":"    a_test.go:1: an earlier message\n"}
		{"Action":"output","Package":"a","Test":"TestOne","Output":"    a_test.go:2: slow\n"}
		{"Action":"output","Package":"b","Test":"TestOne","Output":"    b_test.go:1: tmux is not installed\n"}
		{"Action":"output","Package":"a","Test":"TestOne","Output":"--- SKIP: TestOne (0.00s)\n"}
		{"Action":"skip","Package":"a","Test":"TestOne"}
		{"Action":"skip","Package":"b","Test":"TestOne"}
		{"Action":"output","Package":"b","Test":"TestTwo/sub","Output":"    b_test.go:2: slow\n"}
		{"Action":"skip","Package":"b","Test":"TestTwo/sub"}
		{"Action":"output","Package":"b","Test":"TestThree","Output":"    b_test.go:3: jq is not installed\n"}
		{"Action":"skip","Package":"b","Test":"TestThree"}
		{"Action":"output","Package":"b","Test":"TestFour","Output":"    b_test.go:4: a test that passes\n"}
		{"Action":"pass","Package":"b","Test":"TestFour"}
		{"Action":"skip","Package":"untested"}
	`
	want := "Skipped:\n    2  slow\n    2  not installed: jq, tmux (see docs/testing.md)\n"
	must.Equal(t, "the summary", summary(must.Do(countReasons(strings.NewReader(events)))(t)), want)
	must.Equal(t, "the summary of a full run", summary(nil), "")
}
