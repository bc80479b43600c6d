package rpc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

// movesAtOnce is how many moves of one Play stream may be under way, or wait for
// their refusals to be sent. Past that the stream is not read.
const movesAtOnce = 128

// A mover is the receiving half of a Play stream. It makes the moves side by side,
// so that they share commits.
type mover struct {
	service *Service
	me      *match.Player
	// ctx ends with the stream, or with the reason why the stream must end.
	ctx  context.Context
	fail context.CancelCauseFunc
	// slots holds a token for each move that is under way or in refusals.
	slots    chan struct{}
	refusals chan *pb.Refusal
	// idle takes a move to a worker who has finished another. Nil dismisses the worker.
	idle chan *pb.PlayRequest
}

func (s *Service) startMover(ctx context.Context, stream playStream) *mover {
	m := &mover{service: s, me: caller(ctx), slots: make(chan struct{}, movesAtOnce), refusals: make(chan *pb.Refusal, movesAtOnce)}
	m.idle = make(chan *pb.PlayRequest)
	m.ctx, m.fail = context.WithCancelCause(ctx)
	go func() {
		if err := m.receive(stream); !errors.Is(err, io.EOF) { // One who closes their side goes on receiving.
			m.fail(err)
		}
	}()
	return m
}

// receive may outlive the handler for a moment, since only the handler's return ends a wait in Recv.
func (m *mover) receive(stream playStream) error {
	pace := m.service.config.Gate.Limits.PlayerCalls.Pacer(m.me.ID)
	for {
		req, err := stream.Recv()
		if err != nil {
			return err
		}
		if err := pace(m.ctx); err != nil {
			return err
		}
		select {
		case m.slots <- struct{}{}:
			m.assign(req)
		case <-m.ctx.Done():
			return m.ctx.Err()
		}
	}
}

// assign gives a move to an idle worker, or else to a new one, which has a stack to grow.
func (m *mover) assign(req *pb.PlayRequest) {
	select {
	case m.idle <- req:
	default:
		go m.work(req)
	}
}

// work carries out a move, and then any others until it is dismissed.
func (m *mover) work(req *pb.PlayRequest) {
	for ; req != nil; req = <-m.idle {
		m.carryOut(trimmed(req.GetMove()))
	}
}

// dismissIdle ends the workers that have nothing to do.
func (m *mover) dismissIdle() {
	for {
		select {
		case m.idle <- nil:
		default:
			return
		}
	}
}

// trimmed returns a move without whatever could make it large, as it may wait long in a refusal.
func trimmed(move *pb.MoveRequest) *pb.MoveRequest {
	const longestID = 64
	if move != nil {
		move.ProtoReflect().SetUnknown(nil)
		if len(move.GetGameId()) > longestID {
			move.GameId = fmt.Sprintf("%.*s", longestID, move.GetGameId())
		}
	}
	return move
}

// done frees the slot of a move that has been made, or whose refusal has been sent.
func (m *mover) done() { <-m.slots }

func (m *mover) carryOut(req *pb.MoveRequest) {
	defer func() {
		if p := recover(); p != nil {
			m.fail(fmt.Errorf("panic while making a move: %v\n%s", p, debug.Stack()))
			m.done()
		}
	}()
	err := m.move(req)
	if err == nil {
		m.done()
		return
	}
	refusal := Explain(err)
	reason := reasonOf(refusal)
	if reason == pb.ErrorReason_ERROR_REASON_UNSPECIFIED || reason == pb.ErrorReason_ERROR_REASON_TRY_AGAIN {
		m.fail(err)
		m.done()
		return
	}
	m.service.config.Log.Debug("move rejected on a Play stream", "player", m.me.ID, "reason", reason)
	m.refusals <- &pb.Refusal{Move: req, Reason: reason, Message: refusal.Message()}
}

func (m *mover) move(req *pb.MoveRequest) error {
	if req == nil {
		return BadField("move", "is required")
	}
	move, err := readMove(m.me, req)
	if err != nil {
		return err
	} else if move.Number == 0 {
		return BadField("move_number", "is required on a Play stream")
	}
	id, err := readID(req.GetGameId())
	if err == nil {
		_, err = m.service.config.Referee.Do(m.ctx, id, move)
	}
	return err
}

// stop waits for the moves that are under way. It takes every slot, so no other can begin.
func (m *mover) stop() {
	m.fail(nil)
	for taken := 0; taken < movesAtOnce; {
		select {
		case m.slots <- struct{}{}:
			taken++
		case <-m.refusals: // An unsent refusal already holds a slot.
			taken++
		}
	}
	close(m.idle)
}
