package words

import (
	"errors"

	"github.com/tictactoe/tictactoe/client"
)

// Outage returns a sentence that explains an error from client.Config.OnConnection.
func Outage(err error) string {
	if errors.Is(err, client.ErrDatabaseUnavailable) {
		return "The server's database is down."
	}
	return "Connection lost."
}
