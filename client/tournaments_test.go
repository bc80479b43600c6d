package client_test

import (
	"errors"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestOrganizerCallsSurviveLostReplies(t *testing.T) {
	addr, ctx := serve(t), wait.Context(t)
	organizer := signUp(t, addr, loseReplies())
	settings := client.TournamentSettings{Format: client.Swiss, Rounds: 2, ManualRounds: true}
	roster := []client.Place{{Name: "Ada", ExternalID: "1"}, {Name: "Ada", ExternalID: "2"}, {Name: "Cy"}}
	created := must.Do(organizer.CreateTournamentWithPlaces(ctx, "class", settings, roster))(t)
	id := created.ID
	must.Equal(t, "the second ID", created.Roster[1].ExternalID, "2")
	if err := failure(organizer.FinishTournament(ctx, id)); !errors.Is(err, client.ErrTournamentNotStarted) {
		t.Errorf("finishing before the start: got %v, want ErrTournamentNotStarted", err)
	}
	if err := failure(organizer.PauseEntrant(ctx, id, "", true)); !errors.Is(err, client.ErrNotAnEntrant) {
		t.Errorf("pausing the organizer: got %v, want ErrNotAnEntrant", err)
	}
	var students []*client.Client
	for _, place := range created.Roster {
		students = append(students, signUp(t, addr))
		must.Do(students[len(students)-1].JoinTournament(ctx, id, place.EntryCode))(t)
	}
	places := must.Do(organizer.Tournament(ctx, id))(t).Roster
	must.Do(organizer.PauseEntrant(ctx, id, places[2].PlayerID, true))(t)

	game := must.Do(organizer.StartTournament(ctx, id, 1))(t).Standings[0].GameID
	finishing := must.Do(organizer.FinishTournament(ctx, id))(t)
	must.Equal(t, "the early finish", finishing.EarlyFinish, client.FinishedByOrganizer)
	must.Do(students[0].LeaveTournament(ctx, id))(t)
	must.Do(organizer.SetResult(ctx, id, game, client.StatusDraw))(t)

	var pairings []client.Pairing
	for pairing, err := range organizer.ListTournamentPairings(ctx, id, client.PairingFilter{}) {
		must.NoError(t, err)
		pairings = append(pairings, pairing)
	}
	must.Equal(t, "the pairings", pairings, []client.Pairing{
		{
			Round: 1, Kind: client.PairingGames, ScoredGameCount: 1, RulingCount: 1, FirstGameID: game,
			Entrants: []client.PairingEntrant{
				{PlayerID: places[0].PlayerID, Points: 0.5}, {PlayerID: places[1].PlayerID, Points: 0.5},
			},
		},
		{Round: 1, Kind: client.PairingMissed, Entrants: []client.PairingEntrant{{PlayerID: places[2].PlayerID}}},
	})
}
