package client

import (
	"context"
	"fmt"
	"iter"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// CreateTournament creates a tournament. The caller becomes its organizer, but not an entrant. If roster is not
// empty, each name on it gets an entry code (see [Place]), and only a player with one of those codes may join.
func (c *Client) CreateTournament(
	ctx context.Context, name string, settings TournamentSettings, roster []string,
) (Tournament, error) {
	req := &pb.CreateTournamentRequest{
		Name:      name,
		Settings:  toSettings(settings),
		Roster:    roster,
		RequestId: newRequestID(),
	}
	return tournamentIn(call(ctx, c, c.tournaments.CreateTournament, req))
}

// CreateTournamentWithPlaces is like [Client.CreateTournament], but each entry on its roster can have an external
// ID. Only Name and ExternalID are used. Two entries may have the same name if they have different IDs.
func (c *Client) CreateTournamentWithPlaces(
	ctx context.Context, name string, settings TournamentSettings, roster []Place,
) (Tournament, error) {
	req := &pb.CreateTournamentRequest{Name: name, Settings: toSettings(settings), RequestId: newRequestID()}
	for _, place := range roster {
		req.Places = append(req.Places, &pb.Place{Name: place.Name, ExternalId: place.ExternalID})
	}
	return tournamentIn(call(ctx, c, c.tournaments.CreateTournament, req))
}

// JoinTournament adds the caller to a tournament as an entrant. [Client.Play] then receives the caller's games.
//
// entryCode is required if the tournament has a roster. If another player has already used the code, the entry
// moves to the caller. After the start, a new entrant needs an entry code or the LateEntry setting. For an entrant
// who has left after the start, the call succeeds but changes nothing: check Standing.Withdrawn. Only a ladder takes
// such an entrant back.
func (c *Client) JoinTournament(ctx context.Context, id, entryCode string) (Tournament, error) {
	req := &pb.JoinTournamentRequest{TournamentId: id, EntryCode: entryCode}
	return tournamentIn(call(ctx, c, c.tournaments.JoinTournament, req))
}

// LeaveTournament withdraws the caller from a tournament. If it has started, the caller loses their unfinished
// games and forfeits any games that are already scheduled.
func (c *Client) LeaveTournament(ctx context.Context, id string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.LeaveTournament, &pb.LeaveTournamentRequest{TournamentId: id}))
}

// RemoveEntrant withdraws another player, in the same way as LeaveTournament. That player cannot join again, and
// their roster entry gets a new entry code. Only the organizer may call it.
func (c *Client) RemoveEntrant(ctx context.Context, id, playerID string) (Tournament, error) {
	if playerID == "" { // The server would treat an empty ID as the caller's.
		return Tournament{}, fmt.Errorf("%w: the player ID is empty", ErrInvalidField)
	}
	req := &pb.LeaveTournamentRequest{TournamentId: id, PlayerId: playerID}
	return tournamentIn(call(ctx, c, c.tournaments.LeaveTournament, req))
}

// PauseEntrant pauses an entrant, or resumes them if paused is false. An empty playerID means the caller. Only the
// organizer may specify another player, or pause an entrant in a round robin.
//
// A paused entrant finishes their current games and gets no new ones. In a Swiss tournament, each round that they
// miss scores 0. In a round robin, their games wait until they are resumed.
func (c *Client) PauseEntrant(ctx context.Context, id, playerID string, paused bool) (Tournament, error) {
	req := &pb.PauseEntrantRequest{TournamentId: id, PlayerId: playerID, Paused: paused}
	return tournamentIn(call(ctx, c, c.tournaments.PauseEntrant, req))
}

// StartTournament starts a round. Rounds are numbered from 1, and starting round 1 starts the tournament. Later
// rounds need this call only if ManualRounds is set. If the round has already started, nothing changes. Only the
// organizer may call it.
func (c *Client) StartTournament(ctx context.Context, id string, round int) (Tournament, error) {
	req := &pb.StartTournamentRequest{TournamentId: id, Round: narrow(round)}
	return tournamentIn(call(ctx, c, c.tournaments.StartTournament, req))
}

// SetResult records a ruling on a game that is over, even after the tournament has ended. StatusXWon, StatusOWon and
// StatusDraw replace the game's result in the standings, StatusCancelled gives neither side a point, and zero removes
// the ruling. The game's own record does not change. Only the organizer may call it. A ladder rejects it.
func (c *Client) SetResult(ctx context.Context, id, gameID string, result Status) (Tournament, error) {
	req := &pb.SetResultRequest{TournamentId: id, GameId: gameID, Result: pb.GameStatus(narrow(int(result)))}
	return tournamentIn(call(ctx, c, c.tournaments.SetResult, req))
}

// FinishTournament finishes a running tournament early. No more games start, and the tournament is finished when
// the games in progress have ended. Only the organizer may call it.
func (c *Client) FinishTournament(ctx context.Context, id string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.FinishTournament, &pb.FinishTournamentRequest{TournamentId: id}))
}

// CancelTournament cancels a tournament, including its unfinished and future games. The results of finished games
// are kept. Only the organizer may call it.
func (c *Client) CancelTournament(ctx context.Context, id string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.CancelTournament, &pb.CancelTournamentRequest{TournamentId: id}))
}

// Tournament returns the current snapshot of a tournament.
func (c *Client) Tournament(ctx context.Context, id string) (Tournament, error) {
	return tournamentIn(call(ctx, c, c.tournaments.GetTournament, &pb.GetTournamentRequest{TournamentId: id}))
}

func tournamentIn(resp interface{ GetTournament() *pb.Tournament }, err error) (Tournament, error) {
	if err != nil {
		return Tournament{}, err
	}
	return fromTournament(resp.GetTournament()), nil
}

// WatchTournament yields the current snapshot of a tournament, and then a new snapshot whenever it changes. It
// reconnects in the same way as [Client.Watch]. The sequence ends when the tournament is over, or after an error.
func (c *Client) WatchTournament(ctx context.Context, id string) iter.Seq2[Tournament, error] {
	return func(yield func(Tournament, error) bool) {
		r := retrier{client: c}
		defer r.close()
		req := &pb.WatchTournamentRequest{TournamentId: id, Heartbeat: durationpb.New(heartbeatInterval)}
		handle := func(resp *pb.WatchTournamentResponse) (more bool) {
			r.succeeded()
			if resp.GetTournament() == nil {
				return true
			}
			t := fromTournament(resp.GetTournament())
			return yield(t, nil) && !t.Over()
		}
		for {
			err := receiveToEnd(ctx, &r, c.tournaments.WatchTournament, req, handle)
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

// A TournamentFilter selects the tournaments that ListTournaments yields. The zero value selects the listed
// tournaments.
type TournamentFilter struct {
	// Mine selects the tournaments in which the caller is the organizer or an entrant, instead of the listed ones.
	Mine bool
}

// ListTournaments yields tournaments, newest first, without their standings, roster and openings. The sequence ends
// after an error.
func (c *Client) ListTournaments(ctx context.Context, filter TournamentFilter) iter.Seq2[Tournament, error] {
	return paged(func(token string) ([]*pb.Tournament, string, error) {
		req := &pb.ListTournamentsRequest{Mine: filter.Mine, PageToken: token}
		page, err := call(ctx, c, c.tournaments.ListTournaments, req)
		return page.GetTournaments(), page.GetNextPageToken(), err
	}, fromTournament)
}

// A TournamentGameFilter selects the games that ListTournamentGames yields. The zero value selects all games.
type TournamentGameFilter struct {
	// PlayerID, if set, selects only that entrant's games.
	PlayerID string
	// OpponentID, if set, selects only the games between PlayerID and that entrant.
	OpponentID string
	// GameID, if set, selects only that game.
	GameID string
	// Unfinished selects only the games that are being played.
	Unfinished bool
	// NewestFirst reverses the order.
	NewestFirst bool
}

// ListTournamentGames yields the games of a tournament that have started, in the order in which they started. The
// sequence ends after an error.
func (c *Client) ListTournamentGames(
	ctx context.Context, id string, filter TournamentGameFilter,
) iter.Seq2[TournamentGame, error] {
	return paged(func(token string) ([]*pb.TournamentGame, string, error) {
		req := &pb.ListTournamentGamesRequest{
			TournamentId: id,
			PlayerId:     filter.PlayerID,
			OpponentId:   filter.OpponentID,
			GameId:       filter.GameID,
			Unfinished:   filter.Unfinished,
			NewestFirst:  filter.NewestFirst,
			PageToken:    token,
		}
		page, err := call(ctx, c, c.tournaments.ListTournamentGames, req)
		return page.GetGames(), page.GetNextPageToken(), err
	}, func(w *pb.TournamentGame) TournamentGame {
		return TournamentGame{
			Game: fromGame(w.GetGame()), Round: int(w.GetRound()), Ruling: Status(w.GetRuling()),
			XRating: w.GetXRating(), ORating: w.GetORating(), Rated: w.XRating != nil,
		}
	})
}
