// Command skipped summarizes the tests that a run skipped, and says how to run them.
// gotestsum runs it after the tests, and names the run's JSON log in GOTESTSUM_JSONFILE.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	events, err := os.Open(os.Getenv("GOTESTSUM_JSONFILE"))
	if err != nil {
		log.Fatal(err)
	}
	counts, err := countReasons(events)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(summary(counts))
}

// logLine matches a line that a test has logged, such as "    page_test.go:12: the reason".
var logLine = regexp.MustCompile(`^\s+\S+\.go:\d+: (.*)`)

// countReasons reads the output of "go test -json", and counts the skipped tests by their last message.
func countReasons(events io.Reader) (map[string]int, error) {
	type testName struct{ Package, Test string }
	counts, lastMessage := map[string]int{}, map[testName]string{}
	for decoder := json.NewDecoder(events); decoder.More(); {
		var event struct {
			testName
			Action, Output string
		}
		if err := decoder.Decode(&event); err != nil {
			return nil, fmt.Errorf("cannot read the test log: %w", err)
		}
		if match := logLine.FindStringSubmatch(event.Output); match != nil {
			lastMessage[event.testName] = match[1]
		}
		if event.Action == "skip" && event.Test != "" { // A package with no tests is also reported as skipped.
			counts[lastMessage[event.testName]]++
		}
	}
	return counts, nil
}

// summary returns a line for each reason. The missing programs share one line.
func summary(counts map[string]int) string {
	if len(counts) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("Skipped:\n")
	var missing []string
	needPrograms := 0
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		if program, ok := strings.CutSuffix(reason, " is not installed"); ok {
			missing = append(missing, program)
			needPrograms += counts[reason]
		} else {
			fmt.Fprintf(&text, "%5d  %s\n", counts[reason], reason)
		}
	}
	if len(missing) > 0 {
		fmt.Fprintf(&text, "%5d  not installed: %s (see docs/testing.md)\n", needPrograms, strings.Join(missing, ", "))
	}
	return text.String()
}
