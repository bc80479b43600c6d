package rpc

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

var errSignupCode = errors.New("this server is private: signing up needs its signup code")

// A tokenRule says what a method makes of a token.
type tokenRule int

const (
	tokenIgnored  tokenRule = iota
	tokenOptional           // but valid if sent
	tokenRequired
)

var tokenRules = map[string]tokenRule{
	pb.TicTacToe_CreateGame_FullMethodName: tokenRequired,
	pb.TicTacToe_JoinGame_FullMethodName:   tokenRequired,
	pb.TicTacToe_Move_FullMethodName:       tokenRequired,
	pb.TicTacToe_Resign_FullMethodName:     tokenRequired,
	pb.TicTacToe_FindMatch_FullMethodName:  tokenRequired,
	pb.TicTacToe_Rematch_FullMethodName:    tokenRequired,
	pb.TicTacToe_GetStatus_FullMethodName:  tokenOptional,
	pb.TicTacToe_Watch_FullMethodName:      tokenOptional,
	pb.TicTacToe_ListGames_FullMethodName:  tokenOptional,
}

func isFailedGuess(err error) bool {
	return errors.Is(err, players.ErrInvalidToken) || errors.Is(err, referee.ErrGameNotFound) || errors.Is(err, errSignupCode)
}

// admit learns who calls, and counts the call against them.
//
// An address that has guessed too much is refused alike for right guesses and
// wrong ones, or it could go on guessing. Others may share that address, so
// players whom the server knows already go on with their own games.
func (g *Gate) admit(ctx context.Context, v *visit, rule tokenRule) (err error) {
	if err := g.Limits.Unread.Check(v.from, 0); err != nil {
		return err
	}
	v.suspect = g.Limits.Guesses.Check(v.from)
	if rule == tokenIgnored || rule == tokenOptional && len(v.authorization) == 0 {
		return g.Limits.AnonymousCalls.Take(v.from)
	}
	token := bearer(v.authorization)
	if v.player = g.Players.Recognise(token); v.player == nil {
		if v.suspect != nil {
			return v.suspect
		} else if v.player, err = g.Players.Authenticate(ctx, token); err != nil {
			return err
		}
	}
	return g.Limits.PlayerCalls.Take(v.player.ID)
}

func bearer(authorization []string) string {
	if len(authorization) == 1 {
		if scheme, token, _ := strings.Cut(authorization[0], " "); strings.EqualFold(scheme, "bearer") {
			return strings.TrimSpace(token)
		}
	}
	return ""
}

// locate reads the id of a game that the caller may ask about.
func (s *Service) locate(ctx context.Context, text string) (match.ID, error) {
	id, err := readID(text)
	if v := visitOf(ctx); v.suspect != nil && (err != nil || s.ownGame(ctx, id) == nil) {
		return "", v.suspect
	}
	return id, err
}

// ownGame returns a game if the caller holds a seat in it, or else nil.
func (s *Service) ownGame(ctx context.Context, id match.ID) *match.Snapshot {
	if me := caller(ctx); me != nil {
		if m, err := s.Referee.Get(ctx, id); err == nil && m.SideOf(me) != engine.None {
			return m.Snapshot
		}
	}
	return nil
}

func (s *Service) checkSignUp(ctx context.Context, code string) error {
	v := visitOf(ctx)
	if s.SignupCode != "" {
		given, wanted := sha256.Sum256([]byte(code)), sha256.Sum256([]byte(s.SignupCode))
		if v.suspect != nil {
			return v.suspect
		} else if subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
			return errSignupCode
		}
	}
	return s.Limits.SignUps.Take(v.from)
}
