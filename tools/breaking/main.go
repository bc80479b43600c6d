// Command breaking reads the report of "apidiff -incompatible" from standard input, and
// fails if the changelog does not name each change in it.
//
// Usage:
//
//	breaking OLD_CHANGELOG NEW_CHANGELOG
//
// Only lines that are new since OLD_CHANGELOG count. A name is written in backticks as
// in Go documentation, such as `client.Client.Move`. A removed package is named by its import path.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: breaking OLD_CHANGELOG NEW_CHANGELOG")
	}
	report, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	problems := unnamedChanges(string(report), addedLines(readFile(os.Args[1]), readFile(os.Args[2])))
	if len(problems) > 0 {
		log.Fatalf("These changes break the public Go API. Undo them, or give the upgrade step in CHANGELOG.md:\n%s",
			strings.Join(problems, "\n"))
	}
}

func readFile(name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		log.Fatal(err)
	}
	return string(data)
}

// addedLines returns the lines of after that are not in before.
func addedLines(before, after string) string {
	old := strings.Split(before, "\n")
	added := slices.DeleteFunc(strings.Split(after, "\n"), func(line string) bool { return slices.Contains(old, line) })
	return strings.Join(added, "\n")
}

// newRPC matches the method that a new RPC adds to the generated interfaces. That breaks
// nothing, because gRPC requires a server to embed a default implementation.
var newRPC = regexp.MustCompile(`^- \./gen/[^.]+\.[A-Za-z]+(Client|Server)\.[A-Za-z]+: added$`)

// unnamedChanges returns a message for each line of the report that the changelog does not cover.
func unnamedChanges(report, changelog string) (problems []string) {
	for line := range strings.Lines(report) {
		line = strings.TrimSpace(line)
		if line == "" || newRPC.MatchString(line) {
			continue
		}
		if name := "`" + changedName(line) + "`"; !strings.Contains(changelog, name) {
			problems = append(problems, fmt.Sprintf("%s\n  (the changelog does not name %s)", line, name))
		}
	}
	return problems
}

// changedName turns "- ./client.(*Client).Move: removed" into "client.Client.Move".
func changedName(line string) string {
	subject, _, _ := strings.Cut(strings.TrimPrefix(line, "- "), ": ")
	if importPath, ok := strings.CutPrefix(subject, "package "); ok {
		return importPath
	}
	subject, _, _ = strings.Cut(subject, ", method set of ")
	return path.Base(strings.NewReplacer("(*", "", ")", "").Replace(subject))
}
