// Package identity decides which player a command acts as. It saves player keys, which the API calls tokens, and sends
// each one only to the server that it belongs to.
package identity

import (
	"cmp"
	"fmt"
	"os"
	"os/user"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/names"
)

// A User is the person who runs a command. A user can have several saved players for a server.
type User struct {
	// Name chooses among the user's players. If it is empty, the name of the system account is used.
	Name string
	// Token, if not empty, selects the player instead of Name. It is never saved.
	Token string

	Dialer  *dial.Dialer
	Streams stdio.Streams
}

// PlayerName returns the name under which the player's token is saved, and with which a new player signs up.
func (u *User) PlayerName() string {
	if u.Name != "" {
		return u.Name
	}
	account := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
	current, err := user.Current()
	if account == "" && err == nil {
		account = current.Username[strings.LastIndex(current.Username, `\`)+1:]
	}
	return fmt.Sprintf("%.32s", names.Normalize(cmp.Or(strings.ToValidUTF8(account, "?"), "player")))
}
