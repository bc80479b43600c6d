package rpc

import (
	"runtime"
	"sync"
	"weak"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/director"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// toSummary returns a tournament without its standings, roster and openings.
func toSummary(s tournament.Summary) *pb.Tournament {
	settings := s.Setup.Settings
	t := &pb.Tournament{
		Id: string(s.ID), Name: s.Setup.Name, Organizer: toPlayer(&s.Setup.Organizer), Status: pb.TournamentStatus(s.Status),
		FinishedGameCount: new(int32(s.FinishedGames)), GameCount: new(int32(s.GameCount)), Round: int32(s.Round),
		CreateTime: timestamppb.New(s.Setup.Time),
		Settings: &pb.TournamentSettings{
			Rules: toRules(settings.Rules), Format: pb.TournamentFormat(settings.Format), GamesPerPairing: int32(settings.GamesPerPairing),
			Rounds: int32(settings.Rounds), Concurrency: int32(settings.Concurrency), Listed: settings.Listed, ManualRounds: settings.ManualRounds,
		},
	}
	for _, level := range settings.Computers {
		t.Settings.Computers = append(t.Settings.Computers, pb.ComputerLevel(level))
	}
	return t
}

// toTournament returns a tournament as its organiser sees it, or as everyone else does.
func toTournament(view *director.View, forOrganizer bool) *pb.Tournament {
	t := toSummary(view.Summary)
	for _, s := range view.Standings {
		t.Standings = append(t.Standings, toStanding(s, view.Present[s.Player.ID]))
	}
	if forOrganizer || view.Summary.Status.Over() {
		for _, opening := range view.Summary.Setup.Settings.Openings {
			t.Settings.Openings = append(t.Settings.Openings, &pb.Opening{Moves: toCells(opening)})
		}
	}
	if forOrganizer {
		for _, place := range view.Roster {
			t.Roster = append(t.Roster, &pb.Place{Name: place.Name, EntryCode: string(place.Code), PlayerId: place.Player})
		}
	}
	return t
}

func toStanding(s tournament.Standing, present bool) *pb.Standing {
	standing := &pb.Standing{
		Player: toPlayer(&s.Player), Rank: int32(s.Rank), Points: &s.Points, TieBreak: &s.TieBreak,
		Wins: new(int32(s.Wins)), Draws: new(int32(s.Draws)), Losses: new(int32(s.Losses)),
		Withdrawn: s.Withdrawn, Present: present || s.Player.Computer != 0, GameId: string(s.Game),
	}
	if s.Rating != nil {
		standing.Elo, standing.EloMargin = &s.Rating.Elo, &s.Rating.Margin
	}
	return standing
}

// A viewCache holds the message for each view, for as long as the view is in memory.
type viewCache struct{ messages sync.Map }

type viewKey struct {
	view         weak.Pointer[director.View]
	forOrganizer bool
}

type viewMessage struct {
	tournament *pb.Tournament
	event      *sharedMessage
}

// get returns a view as a reader, who may be nil, is to see it. Nobody may change it.
func (c *viewCache) get(view *director.View, reader *match.Player) *viewMessage {
	key := viewKey{weak.Make(view), reader != nil && reader.ID == view.Summary.Setup.Organizer.ID}
	if kept, ok := c.messages.Load(key); ok {
		return kept.(*viewMessage)
	}
	t := toTournament(view, key.forOrganizer)
	message := &viewMessage{t, share(&pb.WatchTournamentResponse{Event: &pb.WatchTournamentResponse_Tournament{Tournament: t}})}
	kept, raced := c.messages.LoadOrStore(key, message)
	if !raced {
		runtime.AddCleanup(view, c.messages.Delete, any(key))
	}
	return kept.(*viewMessage)
}
