package client

import (
	"context"
	"fmt"
	"iter"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// CreateTournament makes a tournament that the caller organises, and is not entered in.
// If there is a roster, only those named may enter, each with the code of their Place.
func (c *Client) CreateTournament(ctx context.Context, name string, settings TournamentSettings, roster []string) (Tournament, error) {
	req := &pb.CreateTournamentRequest{Name: name, Settings: toSettings(settings), Roster: roster, RequestId: newRequestID()}
	return tournamentIn(call(ctx, c, c.tournaments.CreateTournament, req))
}

// JoinTournament enters the caller, whose games then come to Play. The code is for a
// tournament with a roster. If another player has used it, their place moves to the caller.
func (c *Client) JoinTournament(ctx context.Context, id, entryCode string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.JoinTournament, &pb.JoinTournamentRequest{TournamentId: id, EntryCode: entryCode}))
}

// LeaveTournament takes the caller out. After the start they lose their unfinished games and those to come.
func (c *Client) LeaveTournament(ctx context.Context, id string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.LeaveTournament, &pb.LeaveTournamentRequest{TournamentId: id}))
}

// RemoveEntrant is LeaveTournament for another player. It bars them, and replaces the
// code of their place. It is for the organiser.
func (c *Client) RemoveEntrant(ctx context.Context, id, playerID string) (Tournament, error) {
	if playerID == "" { // The server would take that for the caller.
		return Tournament{}, fmt.Errorf("%w: the player ID is empty", ErrInvalidField)
	}
	return tournamentIn(call(ctx, c, c.tournaments.LeaveTournament, &pb.LeaveTournamentRequest{TournamentId: id, PlayerId: playerID}))
}

// StartTournament starts a round, counted from 1. The first closes the entries, and later ones need
// this call only with ManualRounds. One that has started stays as it is. It is for the organiser.
func (c *Client) StartTournament(ctx context.Context, id string, round int) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.StartTournament, &pb.StartTournamentRequest{TournamentId: id, Round: narrow(round)}))
}

// CancelTournament calls off the unfinished games and those to come. Results so far stand.
// It is for the organiser.
func (c *Client) CancelTournament(ctx context.Context, id string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.CancelTournament, &pb.CancelTournamentRequest{TournamentId: id}))
}

// Tournament returns a tournament as it stands.
func (c *Client) Tournament(ctx context.Context, id string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.GetTournament, &pb.GetTournamentRequest{TournamentId: id}))
}

func tournamentIn(resp interface{ GetTournament() *pb.Tournament }, err error) (Tournament, error) {
	if err != nil {
		return Tournament{}, err
	}
	return fromTournament(resp.GetTournament()), nil
}

// WatchTournament yields a tournament as it stands, and again when it changes. It reconnects
// as Watch does. It ends when the tournament does, or after yielding an error.
func (c *Client) WatchTournament(ctx context.Context, id string) iter.Seq2[Tournament, error] {
	return func(yield func(Tournament, error) bool) {
		r := retrier{client: c}
		req := &pb.WatchTournamentRequest{TournamentId: id, Heartbeat: durationpb.New(heartbeat)}
		take := func(resp *pb.WatchTournamentResponse) (more bool) {
			if resp.GetTournament() == nil {
				return true
			}
			t := fromTournament(resp.GetTournament())
			return yield(t, nil) && !t.Over()
		}
		for {
			err := receiveToEnd(ctx, &r, c.tournaments.WatchTournament, req, take)
			if err == nil {
				return
			}
			if err := r.failed(ctx, err); err != nil {
				yield(Tournament{}, err)
				return
			}
		}
	}
}

// A TournamentFilter chooses tournaments to list. The zero value passes the listed ones.
type TournamentFilter struct {
	// Mine passes those that the caller organises or is entered in instead.
	Mine bool
}

// ListTournaments yields tournaments, newest first, without their standings, roster
// and openings. An error is the last thing that it yields.
func (c *Client) ListTournaments(ctx context.Context, filter TournamentFilter) iter.Seq2[Tournament, error] {
	return paged(func(token string) ([]*pb.Tournament, string, error) {
		page, err := call(ctx, c, c.tournaments.ListTournaments, &pb.ListTournamentsRequest{Mine: filter.Mine, PageToken: token})
		return page.GetTournaments(), page.GetNextPageToken(), err
	}, fromTournament)
}

// A TournamentGameFilter chooses among a tournament's games. The zero value passes all.
type TournamentGameFilter struct {
	// PlayerID, unless empty, is the entrant whose games are wanted.
	PlayerID string
	// Unfinished passes only the games that are being played.
	Unfinished bool
}

// ListTournamentGames yields the games of a tournament that have started, in that order. An
// error is the last thing that it yields.
func (c *Client) ListTournamentGames(ctx context.Context, id string, filter TournamentGameFilter) iter.Seq2[TournamentGame, error] {
	return paged(func(token string) ([]*pb.TournamentGame, string, error) {
		req := &pb.ListTournamentGamesRequest{TournamentId: id, PlayerId: filter.PlayerID, Unfinished: filter.Unfinished, PageToken: token}
		page, err := call(ctx, c, c.tournaments.ListTournamentGames, req)
		return page.GetGames(), page.GetNextPageToken(), err
	}, func(w *pb.TournamentGame) TournamentGame {
		return TournamentGame{fromGame(w.GetGame()), int(w.GetRound())}
	})
}
