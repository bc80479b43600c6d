// Package book holds openings for five in a row after which neither side is ahead.
package book

import (
	"embed"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
)

// Each variant has a file, which the command in ./fill makes. A line is an opening, X's move first.
//
//go:embed *.txt
var files embed.FS

// Choose returns an opening at random. The rules must be valid with a fair opening.
func Choose(rules engine.Rules) []engine.Cell { return ChooseMany(rules, 1)[0] }

// ChooseOther is Choose for any opening but one.
func ChooseOther(rules engine.Rules, played []engine.Cell) []engine.Cell {
	both := ChooseMany(rules, 2)
	if slices.Equal(both[0], played) {
		return both[1]
	}
	return both[0]
}

// ChooseMany returns so many different openings, or all that there are if those are fewer.
func ChooseMany(rules engine.Rules, count int) (openings [][]engine.Cell) {
	text, _ := files.ReadFile(rules.Variant.String() + ".txt") // A test reads each variant's file in full.
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	rand.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	for _, line := range lines[:min(count, len(lines))] {
		openings = append(openings, parse(line).Turned(rand.IntN(Symmetries)).On(rules.Size))
	}
	return openings
}

func parse(line string) (pattern Pattern) {
	for name := range strings.FieldsSeq(line) {
		cell, _ := engine.ParseCell(name)
		pattern = append(pattern, cell)
	}
	return pattern
}
