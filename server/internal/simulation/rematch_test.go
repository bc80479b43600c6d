package simulation

import (
	"errors"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/games"
)

func (s *server) rematch(by *match.Player, id, replaces match.ID) match.ID {
	s.Helper()
	return must.Do(s.Lobby.Rematch(s.Context(), by, id, replaces))(s).ID
}

func TestDeletedRematchCannotBeReplaced(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.do(s.newGame(time.Hour, 2), match.Resign{By: po}).ID
		played := s.rematch(px, id, "")
		s.do(s.rematch(po, id, ""), match.Resign{By: po})
		s.ok(s.Referee.Delete(s.Context(), []match.ID{played}))
		if _, err := s.Lobby.Rematch(s.Context(), px, id, played); !errors.Is(err, games.ErrNotFound) {
			t.Errorf("got %v, want ErrNotFound", err)
		}
		must.Equal(t, "the number of offers", s.after(0, id).RematchOffers, 1)
	})
}

func TestComputerPlaysReplacementOfRematchThatTimedOut(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		first := must.Do(s.create(px, match.Seats{X: px, O: match.Computer(bot.Easy)}))(t)
		id := s.do(first.ID, match.Resign{By: px}).ID
		abandoned := s.after(time.Hour+5*time.Second, s.rematch(px, id, ""))
		must.Equal(t, "the result", abandoned.Result, match.Result{Outcome: match.Canceled, Reason: match.Timeout})
		must.Equal(t, "declined", abandoned.Declined(), false)

		next := s.after(5*time.Second, s.rematch(px, id, abandoned.ID))
		if next.Over() || next.MoveCount != 1 {
			t.Errorf("got result %+v after %d moves, want a game in progress after one", next.Result, next.MoveCount)
		}
	})
}
