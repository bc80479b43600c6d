package main

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/client"
)

// replayPrefix returns the text that, followed by a game's ID, is the link or the command that replays the game.
func replayPrefix(info client.ServerInfo, dest target) string {
	switch {
	case info.PageURL != "":
		return info.PageURL
	case dest.secure:
		return "https://" + dest.address() + "/"
	case dest.isLink:
		return "http://" + dest.address() + "/"
	default:
		return "tictactoe replay " + dest.address() + "/"
	}
}

// printResult prints one line about a game that is over.
func (s *session) printResult(seat client.Seat) {
	fmt.Println(printable(describeResult(seat) + ": " + s.replayPrefix + seat.Game.ID))
}

// describeResult returns a sentence such as "Won as X against Ann by completing a line".
func describeResult(seat client.Seat) string {
	game := seat.Game
	opponent := playerName(game.Player(seat.Mark.Opponent()))
	result := "Lost"
	switch {
	case game.Cancelled():
		return "Canceled game against " + opponent
	case game.Status == client.StatusDraw:
		result = "Drew"
	case game.Winner == seat.Mark:
		result = "Won"
	}
	return fmt.Sprintf("%s as %v against %s %s", result, seat.Mark, opponent, describeEnding(seat))
}

func describeEnding(seat client.Seat) string {
	won := seat.Game.Winner == seat.Mark
	loser, losers := "I", "my"
	if won {
		loser, losers = "they", "their"
	}
	switch seat.Game.Ending {
	case client.ByLine:
		if won {
			return "by completing a line"
		}
		return "because they completed a line"
	case client.ByFullBoard:
		return "because the board is full"
	case client.ByResignation:
		return "because " + loser + " resigned"
	case client.ByTimeout:
		return "on time"
	case client.ByAgreement:
		return "by agreement"
	case client.ByIllegalMove:
		return "because " + loser + " made an illegal move"
	case client.ByWithdrawal:
		return "because " + loser + " left the tournament"
	case client.ByProgramFailure:
		return "because " + losers + " program failed"
	default:
		return "for an unknown reason"
	}
}

func playerName(player client.Player) string {
	switch {
	case player.Computer != 0:
		return fmt.Sprintf("Computer (%v)", player.Computer)
	case player.ID == "":
		return "nobody"
	case player.Name == "":
		return "a deleted player"
	default:
		return player.Name
	}
}

// printable replaces control characters, so that text from a server cannot control the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '?'
		}
		return r
	}, text)
}

// count returns a number with its noun, such as "1 loss" or "2 losses".
func count(n int, singular, plural string) string {
	if n == 1 {
		return "1 " + singular
	}
	return fmt.Sprintf("%d %s", n, plural)
}
