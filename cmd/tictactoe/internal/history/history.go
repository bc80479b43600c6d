// Package history fetches games from a server as records, which can be replayed, analyzed or exported.
package history

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// maxConcurrentFetches limits how many of a tournament's games are fetched at once.
const maxConcurrentFetches = 8

// A Game is one game and all of its moves, in three forms.
type Game struct {
	Record   record.Game
	Snapshot client.Game
	Reply    *pb.GetStatusResponse
}

// Fetch returns the game with the given id. It times out after dial.Timeout.
func Fetch(ctx context.Context, c *client.Client, id string) (Game, error) {
	ctx, cancel := context.WithTimeout(ctx, dial.Timeout)
	defer cancel()
	snapshot, moves, err := c.History(ctx, id)
	if err != nil {
		return Game{}, err
	}
	game := Game{Snapshot: snapshot, Reply: StatusReply(snapshot, moves)}
	game.Record, err = record.FromStatus(game.Reply)
	return game, err
}

// StatusReply rebuilds the server's reply to GetStatus. Moves is nil if the history was not requested.
func StatusReply(snapshot client.Game, moves []client.TimedMove) *pb.GetStatusResponse {
	game := snapshot.Proto()
	reply := &pb.GetStatusResponse{Status: game.GetStatus(), Game: game}
	for _, move := range moves {
		reply.Moves = append(reply.Moves, &pb.Ply{
			Row: new(int32(move.Cell.Row)), Col: new(int32(move.Cell.Col)), Mark: pb.Mark(move.Mark),
		})
		reply.MoveTimes = append(reply.MoveTimes, durationpb.New(move.Took))
	}
	for _, took := range snapshot.StepTimes {
		reply.StepTimes = append(reply.StepTimes, durationpb.New(took))
	}
	return reply
}

// A ListedGame identifies one game of a tournament.
type ListedGame struct {
	ID    string
	Round int
	// Ruling is Undecided unless the organizer has ruled on the game.
	Ruling match.Outcome
}

func toListed(game client.TournamentGame) ListedGame {
	return ListedGame{ID: game.Game.ID, Round: game.Round, Ruling: record.OutcomeOf(pb.GameStatus(game.Ruling))}
}

// AddRuling completes the record of a tournament's game with its round and any ruling, which only the tournament knows.
// It changes nothing in any other game. It times out after dial.Timeout.
func AddRuling(ctx context.Context, c *client.Client, game *record.Game) error {
	if game.Tournament == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, dial.Timeout)
	defer cancel()
	for found, err := range c.ListTournamentGames(ctx, game.Tournament, client.TournamentGameFilter{GameID: game.ID}) {
		if errors.Is(err, client.ErrTournamentNotFound) || errors.Is(err, client.ErrDamaged) {
			break // The game's own record is still readable.
		} else if err != nil {
			return err
		}
		listed := toListed(found)
		game.Round, game.Ruling = listed.Round, listed.Ruling
	}
	return nil
}

// ListTournament lists the games of a tournament. If limit is positive, it lists at most that many. It returns an
// error if there are no games.
func ListTournament(ctx context.Context, c *client.Client, id string, limit int) (listed []ListedGame, _ error) {
	for game, err := range c.ListTournamentGames(ctx, id, client.TournamentGameFilter{}) {
		if err != nil {
			return nil, err
		}
		listed = append(listed, toListed(game))
		if len(listed) == limit {
			break
		}
	}
	if listed == nil {
		return nil, errors.New("the tournament has no games yet")
	}
	return listed, nil
}

// FetchListed returns the records of a tournament's games, in the same order. It skips a game that has been deleted
// since it was listed, as a ladder's old games can be at any time. It returns an error if none is left.
func FetchListed(ctx context.Context, c *client.Client, listed []ListedGame) ([]record.Game, error) {
	records := make([]record.Game, len(listed))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxConcurrentFetches)
	for i, wanted := range listed {
		group.Go(func() error {
			game, err := Fetch(ctx, c, wanted.ID)
			if errors.Is(err, client.ErrGameNotFound) {
				return nil
			}
			records[i] = game.Record
			records[i].Round, records[i].Ruling = wanted.Round, wanted.Ruling
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, func(game record.Game) bool { return game.ID == "" })
	if len(records) == 0 {
		return nil, errors.New("the server has deleted the requested games")
	}
	return records, nil
}
