package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/server"
)

// limitsFlag sets single limits from a list such as "sign-ups=2000,connections=off".
type limitsFlag server.Limits

func (l *limitsFlag) byName() map[string]*int {
	return map[string]*int{
		"player-calls": &l.PlayerCalls, "anonymous-calls": &l.AnonymousCalls, "sign-ups": &l.SignUps, "wrong-codes": &l.WrongCodes,
		"unfinished-games": &l.UnfinishedGames, "player-streams": &l.PlayerStreams, "address-streams": &l.AddressStreams,
		"signed-in-streams": &l.SignedInStreams, "anonymous-streams": &l.AnonymousStreams,
		"address-connections": &l.AddressConnections, "connections": &l.Connections, "address-storage": &l.AddressStorage,
		"organizer-tournaments": &l.OrganizerTournaments, "organizer-games": &l.OrganizerGames,
		"organizer-computer-games": &l.OrganizerComputerGames, "tournament-games-at-once": &l.TournamentGamesAtOnce,
	}
}

func (l *limitsFlag) names() string { return strings.Join(slices.Sorted(maps.Keys(l.byName())), ", ") }

func (l *limitsFlag) Set(text string) error {
	for setting := range strings.SplitSeq(strings.ToLower(text), ",") {
		name, value, _ := strings.Cut(setting, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		limit := l.byName()[name]
		n, err := strconv.Atoi(value)
		switch {
		case name == "" && value == "":
		case limit == nil:
			return fmt.Errorf("no limit is called %q; the limits are %s", name, l.names())
		case value == "off":
			*limit = -1
		case err != nil || n < 1:
			return fmt.Errorf("give %s=N, with a whole number from 1, or %[1]s=off", name)
		default:
			*limit = n
		}
	}
	return nil
}

func (l *limitsFlag) String() string { return "" }
func (l *limitsFlag) Type() string   { return "NAME=N" }
