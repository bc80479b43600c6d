package record

import (
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// outcomes and reasons are the names of results in JSON Lines and CSV, and in this package's additions to SGF and .psq.
var (
	outcomes = map[match.Outcome]string{
		match.XWon: "X", match.OWon: "O", match.Drawn: "DRAW", match.Canceled: "CANCELLED",
	}
	reasons = map[match.Reason]string{
		match.Line: "LINE", match.BoardFull: "BOARD_FULL", match.Resignation: "RESIGNATION",
		match.Timeout: "TIMEOUT", match.Agreement: "AGREEMENT", match.IllegalMove: "ILLEGAL_MOVE",
		match.Withdrawal: "WITHDRAWAL", match.CanceledWithTournament: "CALLED_OFF",
		match.ProgramFailed: "PROGRAM_FAILED",
	}
)

// variants maps each variant to its name in a file.
var variants = map[engine.Variant]string{engine.Freestyle: "freestyle", engine.Exact: "exact", engine.Renju: "renju"}

// levels maps each of the computer's levels to its name in JSON Lines. Any other player has the level 0.
var levels = map[bot.Level]string{0: "", bot.Easy: "easy", bot.Medium: "medium", bot.Hard: "hard", bot.Expert: "expert"}

// keyOf does a reverse lookup: it returns the key whose value is word.
func keyOf[K comparable](words map[K]string, word string) (key K, found bool) {
	for k, w := range words {
		if w == word {
			return k, true
		}
	}
	return key, false
}
