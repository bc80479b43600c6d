package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A pair is two players and their spectators, who play one game after another.
type pair struct {
	load    *Load
	script  []engine.Cell // script lists the moves that are played in every game.
	clients []*client     // X comes first, then O, then the spectators.

	gameID     string // gameID is empty between games.
	moveCount  int
	spectators errgroup.Group
	latencies  []time.Duration
}

func (p *pair) signUp(ctx context.Context) error {
	for _, c := range p.clients[:2] {
		if err := c.signUp(ctx, p.load.config.SignupCode); err != nil {
			return err
		}
	}
	return nil
}

func (p *pair) startGame(ctx context.Context) error {
	x, o := p.clients[0], p.clients[1]
	create := &pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(p.load.config.Size))}}
	created, err := retryRateLimited(x.authorize(ctx), &p.load.rateLimitedCalls, x.rpc.CreateGame, create)
	if err != nil {
		return err
	}
	p.gameID = created.GetGame().GetId()
	p.moveCount = 0
	join := &pb.JoinGameRequest{GameId: p.gameID}
	joined, err := retryRateLimited(o.authorize(ctx), &p.load.rateLimitedCalls, o.rpc.JoinGame, join)
	if err != nil {
		return err
	}
	req := &pb.WatchRequest{GameId: p.gameID, AfterVersion: new(joined.GetGame().GetVersion())}
	for _, c := range p.clients {
		if c.stream, err = c.rpc.Watch(c.authorize(ctx), req); err != nil {
			return err
		}
	}
	for _, c := range p.clients[2:] {
		p.spectators.Go(func() (err error) {
			for n := 1; n <= len(p.script) && err == nil; n++ {
				err = p.receive(c, n)
			}
			return err
		})
	}
	return nil
}

// playMove makes the next move and waits until both players have received it.
func (p *pair) playMove(ctx context.Context) error {
	if p.gameID == "" {
		if err := p.startGame(ctx); err != nil {
			return err
		}
	}
	mover, opponent := p.clients[p.moveCount%2], p.clients[(p.moveCount+1)%2] // X and O alternate.
	cell := p.script[p.moveCount]
	p.moveCount++
	sent := time.Now()
	req := &pb.MoveRequest{
		GameId: p.gameID, Row: new(int32(cell.Row)), Col: new(int32(cell.Col)), MoveNumber: int32(p.moveCount),
	}
	resp, err := retryRateLimited(mover.authorize(ctx), &p.load.rateLimitedCalls, mover.rpc.Move, req)
	if err != nil {
		return err
	}
	if err := errors.Join(p.check(resp.GetGame(), p.moveCount), p.receive(opponent, p.moveCount)); err != nil {
		return err
	}
	p.latencies = append(p.latencies, time.Since(sent))
	p.load.moves.Add(1)
	if err := p.receive(mover, p.moveCount); err != nil {
		return err
	}
	if p.moveCount < len(p.script) {
		return nil
	}
	if err := p.spectators.Wait(); err != nil {
		return err
	}
	p.gameID = ""
	return nil
}

// receive reads the snapshot for move n from c's stream and verifies it. After the last move, the stream must end.
func (p *pair) receive(c *client, n int) error {
	resp, err := c.stream.Recv()
	if err != nil {
		return fmt.Errorf("waiting for move %d: %w", n, err)
	}
	if n == len(p.script) {
		if _, err := c.stream.Recv(); !errors.Is(err, io.EOF) {
			return errors.Join(errors.New("a Watch stream did not end normally when its game ended"), err)
		}
	}
	return p.check(resp.GetGame(), n)
}

// check returns an error unless g is the expected snapshot after move n. Its version must be n+2, because
// the game's first two versions come from creating it and joining it.
func (p *pair) check(g *pb.Game, n int) error {
	if g.GetId() != p.gameID || int(g.GetVersion()) != n+2 {
		return fmt.Errorf("the server sent an unexpected game state after move %d: %v", n, g)
	}
	return checkState(g, p.script, n)
}

func (p *pair) resign(ctx context.Context) error {
	if p.gameID == "" {
		return nil
	}
	_, err := p.clients[0].rpc.Resign(p.clients[0].authorize(ctx), &pb.ResignRequest{GameId: p.gameID})
	return err
}
