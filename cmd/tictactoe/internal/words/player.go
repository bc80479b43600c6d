package words

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/names"
)

// Name returns the display name of the player of a side.
func Name(p play.Position, side engine.Mark) string {
	// In an offline game nobody can impersonate the computer, so its name needs no prefix.
	if player := p.Player(side); p.ID == "" && player.Computer != 0 {
		return Sanitize(player.Name)
	}
	return Player(p.Player(side))
}

// Player returns a player's display name. A leading bracket is reserved for the computer, an empty seat and a deleted
// player. To prevent impersonation, a name that does not begin with a visible letter or digit is put in quotes.
func Player(p client.Player) string {
	name := ansi.Truncate(Sanitize(p.Name), 32, "..")
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case p.ID == "":
		return "[nobody yet]"
	case p.Computer != 0:
		return "[built-in] " + name
	case name == "":
		return "[deleted player]"
	case names.Visible(first) && unicode.In(first, unicode.Letter, unicode.Digit):
		return name
	default:
		return `"` + name + `"`
	}
}

// NameAndID returns a player's display name and ID.
func NameAndID(p client.Player) string { return fmt.Sprintf("%s (id %s)", Player(p), Sanitize(p.ID)) }

// NameAndSide returns the display name of a side's player, followed by their Role: "ada (X)".
func NameAndSide(p play.Position, side engine.Mark) string {
	return fmt.Sprintf("%s (%s)", Name(p, side), Role(p, side))
}

// DeletionWarning is printed before the user is asked to confirm the deletion of a player.
const DeletionWarning = "The player's unfinished games will be resigned, " +
	"and their name will be erased from all games. This cannot be undone."
