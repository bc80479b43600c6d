package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/notation"
)

var tournamentStates = map[client.TournamentStatus]string{
	client.TournamentOpen: "open", client.TournamentRunning: "running", client.TournamentFinished: "finished", client.TournamentCancelled: "cancelled",
}

func tournamentListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the tournaments that are shown to everyone, or your own", Args: takes(0)}
	r := addPlayerFlags(cmd)
	l := addListFlags(cmd, "tournaments")
	mine := cmd.Flags().Bool("mine", false, "list those that you organise or are entered in")
	cmd.RunE = withTimeout(func(ctx context.Context, _ []string) (err error) {
		var found []client.Tournament
		none := "No tournament is listed. For your own, give --mine."
		if *mine {
			none = fmt.Sprintf("%q has no tournaments.", r.Player())
			err = r.AsKnownPlayer(ctx, func(c *client.Client) (err error) {
				found, err = collect(l, c.ListTournaments(ctx, client.TournamentFilter{Mine: true}))
				return err
			})
		} else {
			err = r.AsAnyone(func(c *client.Client) (err error) {
				found, err = collect(l, c.ListTournaments(ctx, client.TournamentFilter{}))
				return err
			})
		}
		if err != nil && !errors.Is(err, remote.ErrNoPlayer) {
			return err
		}
		reply, rows := &pb.ListTournamentsResponse{}, [][]string{{"ID", "STATE", "GAMES", "FORMAT", "RULES", "TITLE"}}
		for _, t := range found {
			reply.Tournaments = append(reply.Tournaments, t.Proto())
			rows = append(rows, []string{
				words.Clean(t.ID), tournamentStates[t.Status], fmt.Sprintf("%d/%d", t.FinishedGameCount, t.GameCount),
				words.Format(t.Settings), words.Rules(t.Settings.Rules), words.Clean(t.Name),
			})
		}
		if l.json {
			return printJSON(reply)
		}
		printTable("llrlll", rows, none)
		return nil
	})
	return cmd
}

func tournamentGamesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "games TOURNAMENT", Short: "List a tournament's games, and how each ended", Args: takes(1)}
	r := addPlayerFlags(cmd)
	l := addListFlags(cmd, "games")
	var who string
	var filter client.TournamentGameFilter
	cmd.Flags().Var((*freeText)(&who), "player", "list only those of the entrant with this `NAME` or id")
	cmd.Flags().BoolVar(&filter.Unfinished, "unfinished", false, "list only those being played")
	cmd.RunE = r.withID(func(ctx context.Context, id string, _ []string) error {
		var found []client.TournamentGame
		err := r.AsAnyone(func(c *client.Client) error {
			t, err := c.Tournament(ctx, id)
			if err == nil && who != "" {
				filter.PlayerID, err = findEntrant(t, who)
			}
			if err == nil {
				found, err = collect(l, c.ListTournamentGames(ctx, id, filter))
			}
			return err
		})
		if err != nil {
			return err
		}
		reply, rows := &pb.ListTournamentGamesResponse{}, [][]string{{"ID", "ROUND", "MOVES", "X", "O", "STATE"}}
		for _, g := range found {
			reply.Games = append(reply.Games, &pb.TournamentGame{Game: g.Game.Proto(), Round: int32(g.Round)})
			rows = append(rows, []string{
				words.Clean(g.Game.ID), strconv.Itoa(g.Round), strconv.Itoa(g.Game.MoveCount), words.Player(g.Game.X), words.Player(g.Game.O),
				words.State(play.Seen(g.Game, engine.None), notation.Default),
			})
		}
		if l.json {
			return printJSON(reply)
		}
		printTable("lrrlll", rows, "There are no such games.")
		return nil
	})
	return cmd
}

// printTable prints a heading and the rows below it, or else says that there are none.
func printTable(alignments string, rows [][]string, none string) {
	if len(rows) == 1 {
		fmt.Fprintln(os.Stderr, none)
	} else {
		printLines(os.Stdout, words.Table(alignments, rows))
	}
}
