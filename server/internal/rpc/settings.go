package rpc

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

func readTournament(me *match.Player, req *pb.CreateTournamentRequest) (setup tournament.Setup, err error) {
	setup.Organizer = *me
	if setup.Name, err = names.ParseTitle(req.GetName()); err != nil {
		return setup, err
	}
	if setup.Settings, err = readSettings(req.GetSettings()); err != nil {
		return setup, inField("settings", err)
	}
	if setup.Roster, err = readRoster(req, setup.Settings); err != nil {
		return setup, err
	}
	return setup, checkRequestID(req.GetRequestId())
}

// readSettings validates a tournament's settings and fills in their defaults. It leaves the number of Swiss rounds
// unset, because that default depends on the number of entrants.
func readSettings(given *pb.TournamentSettings) (s tournament.Settings, err error) {
	defaultGames := 2
	if given.GetSprt() != nil {
		defaultGames = tournament.DefaultSPRTGames(len(given.GetComputers()) > 0)
	}
	s = tournament.Settings{
		Format:          cmp.Or(tournament.Format(given.GetFormat()), tournament.RoundRobin),
		GamesPerPairing: cmp.Or(int(given.GetGamesPerPairing()), defaultGames),
		Rounds:          int(given.GetRounds()),
		Concurrency:     cmp.Or(int(given.GetConcurrency()), 1),
		Listed:          given.GetListed(),
		ManualRounds:    given.GetManualRounds(),
		LateEntry:       given.GetLateEntry(),
	}
	if s.SPRT, err = readSPRT(given.GetSprt()); err != nil {
		return s, err
	}
	if err := readLadderSettings(given, &s); err != nil {
		return s, err
	}
	s.Rules, err = readRules(given.GetRules(), match.PairedMoveTimeout)
	switch {
	case err != nil:
		return s, err
	case !s.Format.Supported():
		return s, BadField("format", "has the unknown value %d", s.Format)
	case s.GamesPerPairing < 1 || s.GamesPerPairing > tournament.MaxGamesPerPairing:
		return s, BadField("games_per_pairing", "must be between 1 and %d, not %d",
			tournament.MaxGamesPerPairing, s.GamesPerPairing)
	case s.Rounds < 0 || s.Rounds > tournament.MaxRounds:
		return s, BadField("rounds", "must be between 1 and %d, not %d", tournament.MaxRounds, s.Rounds)
	case s.Rounds != 0 && !s.HasRoundCount():
		return s, BadField("rounds",
			"applies only to Swiss tournaments: in other formats, the number of entrants determines it")
	case s.Concurrency < 1 || s.Concurrency > tournament.MaxConcurrency:
		return s, BadField("concurrency", "must be between 1 and %d, not %d", tournament.MaxConcurrency, s.Concurrency)
	case len(given.GetOpenings()) > tournament.MaxOpenings:
		return s, BadField("openings", "must contain at most %d openings, not %d",
			tournament.MaxOpenings, len(given.GetOpenings()))
	case s.Rules.FairOpening && len(given.GetOpenings()) > 0:
		return s, BadField("openings", notWithFairOpening)
	case s.Rules.OpeningRule != engine.NoOpeningRule && len(given.GetOpenings()) > 0:
		return s, BadField("openings", notWithOpeningRule)
	case s.Rules.FairOpening:
		s.Openings = book.ChooseMany(s.Rules.Board(), s.OpeningsNeeded())
	}
	for i, opening := range given.GetOpenings() {
		cells, err := readOpening("openings", opening.GetMoves(), s.Rules)
		if e, ok := errors.AsType[*fieldError](err); ok {
			return s, BadField("openings", "is invalid: opening %d %s", i+1, e.problem)
		} else if len(cells) > tournament.MaxOpeningMoves {
			return s, BadField("openings", "must have at most %d moves each, but opening %d has %d",
				tournament.MaxOpeningMoves, i+1, len(cells))
		}
		s.Openings = append(s.Openings, cells)
	}
	for _, computer := range given.GetComputers() {
		level, err := readLevel("computers", computer)
		if err != nil {
			return s, err
		} else if slices.Contains(s.Computers, level) {
			return s, BadField("computers", "contains the level %v twice", level)
		}
		s.Computers = append(s.Computers, level)
	}
	return s, nil
}

// readLadderSettings validates the settings that depend on whether a tournament is a ladder, and fills in their
// defaults.
func readLadderSettings(given *pb.TournamentSettings, s *tournament.Settings) error {
	interval := given.GetPairingInterval()
	if !s.IsLadder() {
		if interval.AsDuration() != 0 {
			return BadField("pairing_interval", "applies only to a ladder")
		}
		return nil
	}
	s.LateEntry = true
	s.PairingInterval = cmp.Or(interval.AsDuration(), tournament.DefaultPairingInterval)
	switch {
	case s.PairingInterval < tournament.MinPairingInterval || s.PairingInterval > tournament.MaxPairingInterval:
		return BadField("pairing_interval", "must be between 100ms and 24h, not %v", s.PairingInterval)
	case s.Rounds != 0:
		return BadField("rounds", "does not apply to a ladder, which has no rounds")
	case s.ManualRounds:
		return BadField("manual_rounds", "does not apply to a ladder, which has no rounds")
	case s.SPRT != nil:
		return BadField("sprt", "does not apply to a ladder")
	default:
		return nil
	}
}
