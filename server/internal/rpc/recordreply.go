package rpc

import (
	"cmp"
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// shortened limits text from a record to 64 code points. A format can state a name once and use it in every game, so
// the size of the record does not limit the size of the reply.
func shortened(text string) string { return fmt.Sprintf("%.64s", text) }

// toRecordResponse returns a summary of each game, and the game with the given index in full.
func toRecordResponse(games []record.Game, index int) (*pb.ReadRecordResponse, error) {
	selected := games[index]
	replayed, err := selected.Replay(time.Time{})
	if err != nil {
		return nil, err
	}
	resp := &pb.ReadRecordResponse{
		Game:   toRecordedGame(selected, replayed.Snapshot),
		Note:   withoutFlags.Replace(selected.Note),
		Ruling: rulings[selected.Ruling],
	}
	resp.Moves, resp.MoveTimes, resp.StepTimes = toPlies(replayed.Snapshot)
	for _, g := range games {
		resp.Games = append(resp.Games, &pb.RecordSummary{
			XName: shortened(g.X.Name), OName: shortened(g.O.Name), Rules: toRecordedRules(g.Rules),
			Status: statuses[cmp.Or(g.Ruling, g.Result.Outcome)], MoveCount: int32(len(g.Moves)),
		})
	}
	return resp, nil
}

// toRecordedGame converts a record. last is the snapshot after its last move, so it lacks any later ending.
func toRecordedGame(g record.Game, last *match.Snapshot) *pb.Game {
	played := toGame(last)
	game := &pb.Game{
		Rules: toRecordedRules(g.Rules), Rows: played.GetRows(), Swap2: played.GetSwap2(),
		MoveCount: played.MoveCount, OpeningMoveCount: played.GetOpeningMoveCount(),
		LastMove: played.GetLastMove(), WinningLine: played.GetWinningLine(),
		XTimeLeft: played.GetXTimeLeft(), OTimeLeft: played.GetOTimeLeft(),
		X: toRecordedPlayer(g.X), O: toRecordedPlayer(g.O), TournamentId: shortened(g.Tournament),
		Status: statuses[g.Result.Outcome], EndReason: pb.EndReason(g.Result.Reason),
	}
	if g.Illegal != nil {
		game.IllegalMove = toPly(engine.Move{Mark: last.Turn(), Cell: *g.Illegal})
	}
	switch sideOutOfTime(g, last) {
	case engine.X:
		game.XTimeLeft = durationpb.New(0)
	case engine.O:
		game.OTimeLeft = durationpb.New(0)
	case engine.None:
	}
	return game
}

// sideOutOfTime returns the side that lost because its clock reached zero, if any. A record does not give the time of
// the move that was never made.
func sideOutOfTime(g record.Game, last *match.Snapshot) engine.Mark {
	winner := g.Result.Outcome.Winner()
	if winner == engine.None || g.Result.Reason != match.Timeout || !g.Rules.Clock.Enabled() {
		return engine.None
	}
	loser := winner.Opponent()
	if timeout := g.Rules.MoveTimeout; timeout != 0 && timeout < last.TimeLeft(loser) {
		return engine.None
	}
	return loser
}

func toRecordedRules(r match.Rules) *pb.Rules {
	rules := toRules(r)
	if r.MoveTimeout == 0 {
		rules.MoveTimeout = nil
	}
	return rules
}

func toRecordedPlayer(p match.Player) *pb.Player {
	return toPlayer(&match.Player{Name: shortened(p.Name), Computer: p.Computer})
}
