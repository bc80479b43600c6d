package server_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const (
	swap2Rules = `rules {size: 5 win_length: 4 opening_rule: OPENING_RULE_SWAP2}`
	wrongPhase = "FailedPrecondition WRONG_PHASE"

	// The steps of an opening, in protobuf text format.
	placeThree = `step: SWAP2_STEP_PLACE_THREE cells: [{row: 0 col: 0}, {row: 1 col: 0}, {row: 0 col: 1}]`
	placeTwo   = `step: SWAP2_STEP_CHOOSE_OR_PLACE_TWO cells: [{row: 1 col: 1}, {row: 4 col: 4}]`
	secondIsX  = `step: SWAP2_STEP_CHOOSE_OR_PLACE_TWO side: MARK_X`
	secondIsO  = `step: SWAP2_STEP_CHOOSE_OR_PLACE_TWO side: MARK_O`
	openerIsO  = `step: SWAP2_STEP_CHOOSE side: MARK_O`
)

func (f *fixture) gameRequest(text string) *pb.CreateGameRequest {
	return fromText(f, &pb.CreateGameRequest{}, text)
}

func (f *fixture) openingRequest(id, text string) *pb.PlayOpeningRequest {
	req := fromText(f, &pb.PlayOpeningRequest{}, text)
	req.GameId = id
	return req
}

func (f *fixture) playStep(by context.Context, id, text string) *pb.PlayOpeningResponse {
	f.Helper()
	return must.Do(f.PlayOpening(by, f.openingRequest(id, text)))(f)
}

func describeSwap2(g *pb.Game) string {
	state := g.GetSwap2()
	return fmt.Sprintf("version %d, %d stones, %s, opener %v, turn %v, X is %s", g.GetVersion(), state.GetStoneCount(),
		strings.TrimPrefix(state.GetStep().String(), "SWAP2_STEP_"), state.GetOpener(), g.GetTurn(), g.GetX().GetName())
}

func TestSwap2SurvivesRestartAtEveryStep(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		versions := f.newGame(f.gameRequest(swap2Rules), "")
		id := versions[0].GetId()
		steps := []struct {
			by         context.Context
			text, want string
			mark       pb.Mark
		}{
			{f.x, placeThree, "version 3, 3 stones, CHOOSE_OR_PLACE_TWO, opener MARK_X, turn MARK_O, X is first", 1},
			{f.o, placeTwo, "version 4, 5 stones, CHOOSE, opener MARK_X, turn MARK_X, X is first", 2},
			{f.x, openerIsO, "version 5, 5 stones, UNSPECIFIED, opener MARK_O, turn MARK_O, X is second", 2},
		}
		var replies []*pb.PlayOpeningResponse
		for _, step := range steps {
			f.want(errOf(f.Move(step.by, move(id, "c3", 0))), wrongPhase)
			reply := f.playStep(step.by, id, step.text)
			must.Equal(f, "the game", describeSwap2(reply.GetGame()), step.want)
			must.Equal(f, "the caller's side", reply.GetMark(), step.mark)
			replies, versions = append(replies, reply), append(versions, reply.GetGame())
			f.restart()
		}
		for i, cell := range strings.Fields("b3 a3 b4") {
			moved := must.Do(f.Move([]context.Context{f.x, f.o}[i%2], move(id, cell, 6+i)))(f)
			versions = append(versions, moved.GetGame())
		}
		status := must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: id, IncludeMoves: true}))(f)
		must.Equal(f, "the status", status.GetStatus(), pb.GameStatus_GAME_STATUS_O_WON)
		must.Equal(f, "the numbers of move times and step times",
			[]int{len(status.GetMoveTimes()), len(status.GetStepTimes())}, []int{8, 3})
		watched := must.Do(drain(f.Watch(f.x, &pb.WatchRequest{GameId: id, AfterVersion: new(int32(0))})))(f)
		must.Equal(f, "the watched versions", watched, versions)
		for i, step := range steps {
			must.Equal(f, "the reply to a retry", f.playStep(step.by, id, step.text), replies[i])
		}

		rematch := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: id}))(f)
		must.Equal(f, "the first opener's side in the rematch", rematch.GetMark(), pb.Mark_MARK_O)
		must.Equal(f, "the rules of the rematch", rematch.GetGame().GetRules(), status.GetGame().GetRules())
	})
}

func TestInvalidSwap2RequestsNameTheField(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for text, field := range map[string]string{
			`rules {opening_rule: OPENING_RULE_SWAP2}`: "rules.opening_rule",
			`rules {size: 15 opening_rule: 257}`:       "rules.opening_rule",
			swap2Rules + ` opening {row: 0 col: 0}`:    "opening",
			swap2Rules + ` both_sides: true`:           "both_sides",

			`rules {size: 15 win_length: 5 fair_opening: true opening_rule: OPENING_RULE_SWAP2}`: "rules.opening_rule",
		} {
			f.want(errOf(f.CreateGame(f.x, f.gameRequest(text))), invalidField+field)
		}
		id := f.newGame(f.gameRequest(swap2Rules), "")[0].GetId()
		for text, field := range map[string]string{
			`side: MARK_X`:                              "step",
			`step: 257 side: MARK_X`:                    "step",
			`step: SWAP2_STEP_PLACE_THREE`:              "cells",
			`step: SWAP2_STEP_PLACE_THREE side: MARK_X`: "side",
			`step: SWAP2_STEP_CHOOSE`:                   "side",
			`step: SWAP2_STEP_CHOOSE side: 3`:           "side",
			placeThree + ` cells {row: 3 col: 3}`:       "cells",
			placeTwo + ` side: MARK_X`:                  "side",

			`step: SWAP2_STEP_CHOOSE_OR_PLACE_TWO cells: [{row: 1}, {row: 2 col: 2}]`: "cells",
		} {
			f.want(errOf(f.PlayOpening(f.x, f.openingRequest(id, text))), invalidField+field)
		}
		c := f.newTournament("")
		f.want(errOf(c.create(`settings {`+swap2Rules+` openings {moves {row: 0 col: 0}}}`)),
			invalidField+"settings.openings")
	})
}

func TestSwap2OnPlayStreams(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(f.gameRequest(swap2Rules), "")[0].GetId()
		opener, second := f.bot(f.x), f.bot(f.o)
		send := func(b *bot, text string) {
			f.ok(b.stream.Send(&pb.PlayRequest{Action: &pb.PlayRequest_Opening{Opening: f.openingRequest(id, text)}}))
		}
		opener.expect("turn 1 in "+id, "heartbeat")
		second.expect("heartbeat")
		send(opener, openerIsO)
		opener.expect("ERROR_REASON_WRONG_PHASE of 0")
		must.Equal(f, "the rejected step", opener.last.GetRefusal().GetOpening(), f.openingRequest(id, openerIsO))

		send(opener, placeThree)
		second.expect("turn 4 in " + id)
		send(second, secondIsO)
		second.expect("turn 4 in " + id)
		must.Equal(f, "the version of the repeated move number", second.last.GetTurn().GetGame().GetVersion(), 4)
		second.send(move(id, "c3", 4))
		opener.expect("turn 5 in " + id)
	})
}

func TestMatchmakingPairsOnlyPlayersWhoWantTheSameOpeningRule(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		players := []context.Context{f.x, f.signUp("third"), f.o, f.signUp("fourth")}
		games := make([]*pb.Game, len(players))
		f.concurrently(len(players), func(i int) error {
			rules := f.gameRequest(swap2Rules).GetRules()
			rules.OpeningRule = pb.OpeningRule(i % 2)
			games[i] = must.Do(f.FindMatch(players[i], &pb.FindMatchRequest{Rules: rules}))(f).GetGame()
			return nil
		})
		for i, game := range games {
			must.Equal(f, "the opponent's game", games[(i+2)%4].GetId(), game.GetId())
			must.Equal(f, "the first step", game.GetSwap2().GetStep(), pb.Swap2Step(i%2))
		}
	})
}

// swapAndWin plays the game between x and o that follows previous. The second player takes X, and then the program of o
// fails. It returns the game's ID and the name of its opener.
func (c *testTournament) swapAndWin(previous string) (id, opener string) {
	for id = previous; id == previous; {
		id = c.awaitGame(c.x)
	}
	opener = c.getGame(c.x, id).GetX().GetName()
	players := map[string][2]context.Context{"first": {c.x, c.o}, "second": {c.o, c.x}}[opener]
	c.playStep(players[0], id, placeThree)
	c.playStep(players[1], id, secondIsX)
	must.Do(c.Resign(c.o, &pb.ResignRequest{GameId: id, ProgramFailed: true}))(c)
	return id, opener
}

func TestTournamentResultsAndRulingsFollowPlayersThroughSwap(t *testing.T) {
	for _, format := range []string{"ROUND_ROBIN", "SWISS", "GAUNTLET"} {
		t.Run(format, func(t *testing.T) {
			onEachStore(t, func(f *fixture) {
				c := f.newTournament(`settings {format: TOURNAMENT_FORMAT_` + format + ` ` + swap2Rules + `}`)
				c.startWithTwoPlayers()
				first, firstOpener := c.swapAndWin("")
				_, secondOpener := c.swapAndWin(first)
				must.Equal(f, "whether the opener alternates", firstOpener != secondOpener, true)
				c.restart()
				ended := c.await(isOver)
				c.wantStandings(ended, `FINISHED 2/2, 1 "first" 2, 2 "second" 0`)
				must.Equal(f, "the loser's program failures", ended.GetStandings()[1].GetProgramFailures(), 2)
				must.Equal(f, "the pair counts", ended.GetComparisons()[0].GetPairCounts(), []int32{0, 0, 0, 0, 1})

				secondWins := pb.GameStatus_GAME_STATUS_O_WON
				if c.getGame(f.x, first).GetX().GetName() == "second" {
					secondWins = pb.GameStatus_GAME_STATUS_X_WON
				}
				ruled := must.Do(c.setResult(c.organizer, first, secondWins))(f)
				c.wantStandings(ruled, `FINISHED 2/2, 1 "first" 1, 1 "second" 1`)
			})
		})
	}
}

func TestLadderRatingsFollowPlayersThroughSwap(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newLadder(swap2Rules)
		for _, player := range []context.Context{f.x, f.o} {
			f.ok(c.join(player, ""))
			f.bot(player).expect("heartbeat")
		}
		first, firstOpener := c.swapAndWin("")
		second, secondOpener := c.swapAndWin(first)
		must.Equal(f, "whether the opener alternates", firstOpener != secondOpener, true)
		standings := c.await(func(t *pb.Tournament) bool { return t.GetFinishedGameCount() == 2 }).GetStandings()
		ratings := map[string]float64{}
		for _, s := range standings {
			ratings[s.GetPlayer().GetName()] = s.GetRating()
		}
		must.Equal(f, "the leader and their wins",
			fmt.Sprint(standings[0].GetPlayer().GetName(), " ", standings[0].GetWins()), "first 2")

		req := &pb.ListTournamentGamesRequest{TournamentId: c.id, GameId: second}
		listed := must.Do(c.client.ListTournamentGames(f.x, req))(f).GetGames()[0]
		must.Equal(f, "the ratings after the second game", map[string]float64{
			listed.GetGame().GetX().GetName(): listed.GetXRating(),
			listed.GetGame().GetO().GetName(): listed.GetORating(),
		}, ratings)
	})
}
