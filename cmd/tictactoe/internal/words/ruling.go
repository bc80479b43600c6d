package words

import (
	"fmt"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Ruling describes the organizer's ruling on a game between the players named x and o. It returns "" if there is none.
func Ruling(ruling match.Outcome, x, o string) string {
	switch ruling {
	case match.XWon:
		return fmt.Sprintf("The organizer ruled that %s (X) won.", x)
	case match.OWon:
		return fmt.Sprintf("The organizer ruled that %s (O) won.", o)
	case match.Drawn:
		return "The organizer ruled that this game is a draw."
	case match.Canceled:
		return "The organizer voided this game, so neither player gets a point."
	default:
		return ""
	}
}
