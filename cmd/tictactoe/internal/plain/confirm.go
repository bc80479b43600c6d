package plain

import (
	"context"
	"strings"
)

// Confirm asks a question between two games, and reports whether the answer is yes. It skips any other input, such as a
// move that was typed too late. The console must come from ForSeveralGames.
func (c Console) Confirm(ctx context.Context, question string) bool {
	for {
		c.say(question + " Type y or n.")
		select {
		case item, open := <-c.input:
			if !open || item.err != nil {
				return false
			}
			switch strings.ToLower(item.text) {
			case "y", "yes":
				return true
			case "n", "no", "q", "quit", "exit":
				return false
			}
		case <-ctx.Done():
			return false
		}
	}
}
