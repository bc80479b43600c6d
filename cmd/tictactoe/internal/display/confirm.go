package display

import "context"

// ConfirmBetweenGames asks a question after PrepareForSeveralGames, and reports whether the answer is yes.
func (d *Display) ConfirmBetweenGames(ctx context.Context, question string) bool {
	if d.sharedConsole != nil { // The console reads all of the input.
		return d.sharedConsole.Confirm(ctx, question)
	}
	return d.Confirm(ctx, question)
}
