package rpc

import (
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// toSummary returns a tournament without its standings, roster and openings.
func toSummary(s tournament.Summary) *pb.Tournament {
	settings := s.Setup.Settings
	t := &pb.Tournament{
		Id:                 string(s.ID),
		Name:               s.Setup.Name,
		Organizer:          toPlayer(&s.Setup.Organizer),
		Status:             pb.TournamentStatus(s.Status),
		FinishedGameCount:  new(int32(s.FinishedGames)),
		GameCount:          new(int32(s.GameCount)),
		Round:              int32(s.Round),
		ForfeitedGameCount: new(int32(s.ForfeitedGames)),
		EarlyFinish:        pb.EarlyFinish(s.EarlyFinish),
		HasRoster:          s.HasRoster,
		EntriesOpen:        s.EntriesOpen(),
		CreateTime:         timestamppb.New(s.Setup.Created),
		Settings: &pb.TournamentSettings{
			Rules:           toRules(settings.Rules),
			Format:          pb.TournamentFormat(settings.Format),
			GamesPerPairing: int32(settings.GamesPerPairing),
			Rounds:          int32(s.Rounds),
			Concurrency:     int32(settings.Concurrency),
			Listed:          settings.Listed,
			ManualRounds:    settings.ManualRounds,
			LateEntry:       settings.LateEntry,
			Sprt:            toSPRT(settings.SPRT),
		},
	}
	if settings.PairingInterval != 0 {
		t.Settings.PairingInterval = durationpb.New(settings.PairingInterval)
	}
	for _, level := range settings.Computers {
		t.Settings.Computers = append(t.Settings.Computers, pb.ComputerLevel(level))
	}
	return t
}

// toTournament converts a view of a tournament. Only the organizer gets the roster. Everyone else gets the openings
// only after the tournament has ended.
func toTournament(view *tournaments.View, forOrganizer bool) *pb.Tournament {
	t := toSummary(view.Table.Summary)
	t.NextRound, t.WaitingForPaused = int32(view.Table.Waiting.Round), view.Table.Waiting.ForPaused
	for _, s := range view.Table.Standings {
		t.Standings = append(t.Standings, toStanding(s, view.Present[s.Player.ID]))
	}
	for _, c := range view.Table.Comparisons {
		t.Comparisons = append(t.Comparisons, toComparison(c))
	}
	// Omit fair openings, which the server chose, and the large book of a local run, so that a client can reuse the
	// settings in a new request.
	settings := view.Table.Summary.Setup.Settings
	isReusable := !settings.Rules.FairOpening && len(settings.Openings) <= tournament.MaxOpenings
	if isReusable && (forOrganizer || view.Table.Summary.Status.Over()) {
		for _, opening := range settings.Openings {
			t.Settings.Openings = append(t.Settings.Openings, &pb.Opening{Moves: toCells(opening)})
		}
	}
	if forOrganizer {
		for _, place := range view.Table.Roster {
			t.Roster = append(t.Roster, &pb.Place{
				Name: place.Name, EntryCode: string(place.Code), PlayerId: place.Player, ExternalId: place.ExternalID,
			})
		}
	}
	return t
}

func toStanding(s tournament.Standing, present bool) *pb.Standing {
	standing := &pb.Standing{
		Player: toPlayer(&s.Player), Rank: int32(s.Rank), Points: &s.Points, TieBreak: &s.TieBreak,
		Wins: new(int32(s.Wins)), Draws: new(int32(s.Draws)), Losses: new(int32(s.Losses)),
		Withdrawn: s.Withdrawn, Removed: s.Removed, Paused: s.Paused, Present: present || s.Player.Computer != 0,
		GameId: string(s.Game), GamePlayerId: s.GamePlayer, PreviousPlayerId: s.PreviousPlayer,
		HasOpponent: s.HasOpponent, HasBye: s.HasBye, RulingCount: int32(s.Rulings),
		ForfeitWins: int32(s.ForfeitWins), ForfeitLosses: int32(s.ForfeitLosses),
	}
	if causes := s.LossCauses; causes.Unknown == 0 {
		standing.Timeouts = new(int32(causes.Timeouts))
		standing.IllegalMoves = new(int32(causes.IllegalMoves))
		standing.ProgramFailures = new(int32(causes.ProgramFailures))
	}
	if s.Rating != nil {
		standing.Elo, standing.EloMargin = &s.Rating.Elo, &s.Rating.Margin
	}
	if l := s.Ladder; l != nil {
		standing.Rating, standing.RatingDeviation = &l.Rating, &l.Deviation
		standing.Provisional, standing.PausedForTimeouts = l.Provisional, l.PausedForTimeouts
	}
	return standing
}
