package tournament

import (
	"fmt"
	"io"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// validateLadderFlags rejects the flags that a ladder cannot have, or that only a ladder can have.
func (o *newOptions) validateLadderFlags() error {
	given := o.settings.cmd.Flags().Changed
	if o.settings.format != "ladder" {
		if given("pairing-interval") {
			return usage.Errorf("--pairing-interval requires --format ladder")
		}
		return nil
	}
	inRange := o.pairingInterval >= tournament.MinPairingInterval && o.pairingInterval <= tournament.MaxPairingInterval
	switch {
	case given("rounds"):
		return usage.Errorf("--rounds does not apply to --format ladder, which has no rounds")
	case o.manualRounds:
		return usage.Errorf("--manual-rounds does not apply to --format ladder, which has no rounds")
	case o.settings.sprt.test != nil:
		return usage.Errorf("--sprt does not apply to --format ladder, which runs until you finish it")
	case given("late-entry") && !o.lateEntry:
		return usage.Errorf("--late-entry is always on with --format ladder; to choose who may join, use --roster")
	case given("pairing-interval") && !inRange:
		return usage.Errorf("--pairing-interval must be %s to %s, not %s",
			words.Duration(tournament.MinPairingInterval), words.Duration(tournament.MaxPairingInterval),
			words.Duration(o.pairingInterval))
	default:
		return nil
	}
}

// announceLadder tells the organizer what to do next. where and code are as for printHowToJoin.
func (o *newOptions) announceLadder(w io.Writer, t client.Tournament, where, code string) {
	command := func(subcommand string) string { return playerCommand(o.remote, t.ID, subcommand) }
	fmt.Fprintln(w, "Start the ladder now. Entrants can join at any time, and are paired while they are connected:")
	fmt.Fprintf(w, "  %s\n%s\n\n", command("start"), words.PairingLimit(t.Settings))
	switch {
	case isPageLink(where) && code != "":
		fmt.Fprintln(w, "Give each entrant the link and their entry code. The page shows how to install the Python "+
			"package and enter a bot.")
	case isPageLink(where):
		fmt.Fprintln(w, "Give entrants the link. Its page shows how to install the Python package and enter a bot.")
	case code != "":
		fmt.Fprintln(w, "Give each entrant the address above and their entry code.")
	default:
		fmt.Fprintln(w, "Give entrants the address above.")
	}
	printHowToJoin(w, where, code)
	fmt.Fprintf(w, "\nTo see the ranking:       %s\n", command("show"))
	fmt.Fprintf(w, "To end the ladder:        %s\n", command("finish"))
}
