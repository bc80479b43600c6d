// Package openings supplies the openings of a tournament: from a file, from the built-in book, or from a generator.
package openings

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/book"
)

// A Kind tells where openings come from. The names are part of the terms of a saved run, so they must not change.
type Kind string

// The kinds of source.
const (
	None   Kind = ""
	File   Kind = "file"
	Fair   Kind = "fair"
	Random Kind = "random"
)

// A Source supplies openings. Its fields must not change after its first use. It is not safe for concurrent use.
type Source struct {
	Kind  Kind
	Rules engine.Rules
	// List holds the openings of a file.
	List [][]engine.Cell
	// Seed determines the random openings. HasSeed is true if the user chose it.
	Seed    uint64
	HasSeed bool

	generator *book.Generator
}

// Extend returns up to count openings that follow have. It returns fewer only if there are no more.
func (s *Source) Extend(ctx context.Context, have [][]engine.Cell, count int) ([][]engine.Cell, error) {
	switch s.Kind {
	case File:
		rest, _ := s.after(have)
		return rest[:min(count, len(rest))], nil
	case Fair:
		return book.ChooseUnused(s.Rules, have, count), nil
	case Random:
		return s.random().Extend(ctx, have, count)
	default:
		return nil, nil
	}
}

// BatchSize returns how many openings a run should ask for at once. Generating an opening is slow, so a run generates
// only those that it plays.
func (s *Source) BatchSize() int {
	if s.Kind == Random {
		return 1
	}
	return 1000
}

func (s *Source) random() *book.Generator {
	if s.generator == nil {
		s.generator = book.NewGenerator(s.Rules, s.Seed)
	}
	return s.generator
}

// Continues reports whether the source can follow the openings that a saved run has. It is false if the file has
// changed.
func (s *Source) Continues(have [][]engine.Cell) bool {
	_, found := s.after(have)
	return s.Kind != File || found
}

// after returns the file's openings that follow have, and whether the file contains all of have in that order. They
// need not be adjacent, because a run with storage format 2 has only the main line of each SGF tree.
func (s *Source) after(have [][]engine.Cell) (rest [][]engine.Cell, found bool) {
	rest = s.List
	for _, opening := range have {
		i := slices.IndexFunc(rest, func(other []engine.Cell) bool { return slices.Equal(other, opening) })
		if i < 0 {
			return nil, false
		}
		rest = rest[i+1:]
	}
	return rest, true
}
