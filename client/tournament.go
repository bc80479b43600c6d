package client

import (
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A TournamentFormat determines how entrants are paired.
type TournamentFormat int

// The tournament formats.
const (
	RoundRobin TournamentFormat = iota + 1 // Every entrant plays every other entrant.
	Swiss                                  // Each round pairs entrants with similar scores who have not met.
	Gauntlet                               // The first entrant plays each of the others.
	Ladder                                 // Connected entrants are paired at any time, and keep a rating.
)

// A TournamentStatus is the status of a tournament.
type TournamentStatus int

// The statuses of a tournament.
const (
	TournamentOpen TournamentStatus = iota + 1 // Players can join.
	TournamentRunning
	TournamentFinished
	TournamentCancelled
)

// An EarlyFinish is the reason why a tournament finishes before all of its planned games have been played.
type EarlyFinish int

// The reasons for an early finish.
const (
	FinishedByOrganizer    EarlyFinish = iota + 1 // The organizer called FinishTournament.
	FinishedNoValidPairing                        // Another Swiss round would have repeated a pairing or a bye.
	FinishedTooFewEntrants                        // Fewer than two entrants were left in a Swiss tournament.
	FinishedBySPRT                                // The SPRT accepted a hypothesis.
)

// TournamentSettings are the settings of a tournament. In a request, a zero field selects the default.
type TournamentSettings struct {
	// Rules are the rules of every game. Time limits apply from each side's first move, so a player who never moves
	// runs out of time and loses.
	Rules Rules
	// Format is RoundRobin by default.
	Format TournamentFormat
	// GamesPerPairing is the number of games that two entrants play when they are paired, 1 to 1,000,000. They swap
	// sides after each game. The default is 2. With an SPRT it is only an upper bound, and the default is 100,000, or
	// 1,000 if the computer is an entrant.
	GamesPerPairing int
	// Rounds is the number of rounds in a Swiss tournament, 1 to 50. The default is log2 of the number of entrants
	// at the start, rounded up. Until then, a tournament that uses the default has zero here.
	Rounds int
	// Concurrency is the maximum number of games that an entrant plays at the same time, 1 to 200. The default is
	// 1.
	Concurrency int
	// Openings holds up to 500 openings. Every pairing plays them in order, each from both sides. Until the
	// tournament is over, only the organizer can see this list.
	Openings [][]engine.Cell
	// Computers lists the levels at which the computer is added as an entrant.
	Computers []bot.Level
	// Listed shows the tournament and its games to everyone.
	Listed bool
	// ManualRounds makes each round wait for StartTournament.
	ManualRounds bool
	// LateEntry lets anyone join while the tournament is running. An entry code always allows that.
	LateEntry bool
	// SPRT, if not nil, limits the tournament to two entrants, and finishes it when the test decides.
	SPRT *SPRT
	// PairingInterval limits how often a ladder pairs each entrant. An entrant may have ten pairings without waiting,
	// and earns one more in each interval. It is from 100 milliseconds to a day, and the default is a minute.
	PairingInterval time.Duration
}

// A Tournament is a snapshot of a tournament.
type Tournament struct {
	ID        string
	Name      string
	Organizer Player
	Settings  TournamentSettings
	Status    TournamentStatus
	// Standings lists all entrants, from best to worst. A gauntlet is ordered by points per game, and a ladder by
	// rating.
	Standings []Standing
	// Comparisons has one element for each opponent in a gauntlet, or if a round robin or a Swiss tournament has
	// exactly two entrants. Otherwise it is empty.
	Comparisons []Comparison
	// GameCount is the total number of games in the tournament, as far as it is known yet. FinishedGameCount is the
	// number of games that have ended. Both include forfeits: games that a withdrawal prevented from starting.
	FinishedGameCount, GameCount int
	// ForfeitedGameCount is the number of the finished games that were forfeited instead of played.
	ForfeitedGameCount int
	// Round is the most recent round that has started. Rounds are numbered from 1.
	Round int
	// NextRound is the round that is waiting for StartTournament, or zero.
	NextRound int
	// WaitingForPaused reports whether the tournament cannot continue until a paused entrant is resumed.
	WaitingForPaused bool
	// EarlyFinish is zero unless the tournament finished early. FinishedByOrganizer and FinishedBySPRT are already
	// set while the last games are being played.
	EarlyFinish EarlyFinish
	// EntriesOpen reports whether a new entrant may join now. HasRoster reports whether that requires an entry code.
	EntriesOpen, HasRoster bool
	// Roster is returned only to the organizer.
	Roster  []Place
	Created time.Time

	wire *pb.Tournament
}

// A Standing is one entrant's results.
type Standing struct {
	// Player is the entrant, with the name that they use in this tournament.
	Player Player
	// Rank starts at 1. Entrants with equal scores and TieBreak have the same rank.
	Rank int
	// Points is the total score: 1 for a win and 0.5 for a draw. TieBreak is the Sonneborn-Berger score in a round
	// robin, and the Buchholz score in a Swiss tournament. It is zero in other formats.
	Points, TieBreak    float64
	Wins, Draws, Losses int
	// ForfeitWins and ForfeitLosses are the numbers of Wins and Losses that were forfeits, for which no game exists.
	ForfeitWins, ForfeitLosses int
	// Elo is the entrant's strength relative to the mean of all entrants, and EloMargin is half the width of its
	// 95% confidence interval. Both are zero until the entrant has finished a game, and in a ladder.
	Elo, EloMargin float64
	// Rating and RatingDeviation are the entrant's Glicko-2 values in a ladder, and zero in other formats.
	// Provisional reports whether that rating is still uncertain.
	Rating, RatingDeviation float64
	Provisional             bool
	// Withdrawn reports whether the entrant has left or was removed, and Removed whether the organizer removed them.
	Withdrawn, Removed bool
	// Paused reports whether the entrant is paused. See [Client.PauseEntrant].
	Paused bool
	// PausedForTimeouts reports whether a ladder paused the entrant after three losses on time in a row. That pause
	// also ends when the entrant reconnects.
	PausedForTimeouts bool
	// Timeouts, IllegalMoves and ProgramFailures count the games that the entrant lost in each of these ways. They
	// are valid only if LossCausesKnown is true, because earlier server releases did not record the causes.
	Timeouts, IllegalMoves, ProgramFailures int
	LossCausesKnown                         bool
	// RulingCount is the number of the entrant's games whose result is a ruling. See [Client.SetResult].
	RulingCount int
	// HasOpponent and HasBye report whether the entrant has an opponent, or the bye, in Tournament.Round.
	HasOpponent, HasBye bool
	// Present reports whether the entrant is connected: they are running Play, or are watching the tournament or
	// one of its games.
	Present bool
	// GameID is the ID of the entrant's oldest unfinished game, if any.
	GameID string
	// GamePlayerID is the ID of the player who plays that game. It differs from Player.ID if the entry moved to
	// another player during the game.
	GamePlayerID string
	// PreviousPlayerID is the ID of the player who held the entry before it last moved, if it has moved.
	PreviousPlayerID string
}

// A Place is an entry on a roster: a name, and the secret entry code with which one player can join under that
// name.
type Place struct {
	Name, EntryCode string
	// PlayerID is the ID of the player who holds this entry. It is empty if no player does.
	PlayerID string
	// ExternalID is an optional ID from another system, such as a student number.
	ExternalID string
}

// A TournamentGame is a game and its round. Rounds are numbered from 1.
type TournamentGame struct {
	Game  Game
	Round int
	// Ruling is the result that replaces the game's own in the standings, or zero. See [Client.SetResult].
	Ruling Status
	// XRating and ORating are the players' ratings after a game in a ladder. They are valid only if Rated is true.
	XRating, ORating float64
	Rated            bool
}

// Over reports whether the tournament has finished or been canceled.
func (t Tournament) Over() bool {
	return t.Status == TournamentFinished || t.Status == TournamentCancelled
}

// Standing returns a player's standing, and reports whether the player is an entrant.
func (t Tournament) Standing(playerID string) (Standing, bool) {
	for _, s := range t.Standings {
		if s.Player.ID == playerID {
			return s, true
		}
	}
	return Standing{}, false
}

// Proto returns a copy of the protobuf message that the server sent.
func (t Tournament) Proto() *pb.Tournament { return proto.CloneOf(t.wire) }

func fromTournament(w *pb.Tournament) Tournament {
	t := Tournament{
		ID:                 w.GetId(),
		Name:               w.GetName(),
		Organizer:          fromPlayer(w.GetOrganizer()),
		Settings:           fromSettings(w.GetSettings()),
		Status:             TournamentStatus(w.GetStatus()),
		FinishedGameCount:  int(w.GetFinishedGameCount()),
		GameCount:          int(w.GetGameCount()),
		Round:              int(w.GetRound()),
		ForfeitedGameCount: int(w.GetForfeitedGameCount()),
		NextRound:          int(w.GetNextRound()),
		WaitingForPaused:   w.GetWaitingForPaused(),
		EarlyFinish:        EarlyFinish(w.GetEarlyFinish()),
		EntriesOpen:        w.GetEntriesOpen(),
		HasRoster:          w.GetHasRoster(),
		Created:            fromTime(w.GetCreateTime()),
		wire:               w,
	}
	for _, s := range w.GetStandings() {
		t.Standings = append(t.Standings, fromStanding(s))
	}
	for _, c := range w.GetComparisons() {
		t.Comparisons = append(t.Comparisons, fromComparison(c))
	}
	for _, p := range w.GetRoster() {
		t.Roster = append(t.Roster, Place{
			Name: p.GetName(), EntryCode: p.GetEntryCode(), PlayerID: p.GetPlayerId(), ExternalID: p.GetExternalId(),
		})
	}
	return t
}

func fromStanding(w *pb.Standing) Standing {
	return Standing{
		Player:            fromPlayer(w.GetPlayer()),
		Rank:              int(w.GetRank()),
		Points:            w.GetPoints(),
		TieBreak:          w.GetTieBreak(),
		Wins:              int(w.GetWins()),
		Draws:             int(w.GetDraws()),
		Losses:            int(w.GetLosses()),
		Elo:               w.GetElo(),
		EloMargin:         w.GetEloMargin(),
		Rating:            w.GetRating(),
		RatingDeviation:   w.GetRatingDeviation(),
		Provisional:       w.GetProvisional(),
		Withdrawn:         w.GetWithdrawn(),
		Removed:           w.GetRemoved(),
		Paused:            w.GetPaused(),
		PausedForTimeouts: w.GetPausedForTimeouts(),
		Timeouts:          int(w.GetTimeouts()),
		IllegalMoves:      int(w.GetIllegalMoves()),
		ProgramFailures:   int(w.GetProgramFailures()),
		LossCausesKnown:   w.Timeouts != nil,
		ForfeitWins:       int(w.GetForfeitWins()),
		ForfeitLosses:     int(w.GetForfeitLosses()),
		RulingCount:       int(w.GetRulingCount()),
		HasOpponent:       w.GetHasOpponent(),
		HasBye:            w.GetHasBye(),
		Present:           w.GetPresent(),
		GameID:            w.GetGameId(),
		GamePlayerID:      w.GetGamePlayerId(),
		PreviousPlayerID:  w.GetPreviousPlayerId(),
	}
}

func fromSettings(w *pb.TournamentSettings) TournamentSettings {
	s := TournamentSettings{
		Rules:           fromRules(w.GetRules()),
		Format:          TournamentFormat(w.GetFormat()),
		GamesPerPairing: int(w.GetGamesPerPairing()),
		Rounds:          int(w.GetRounds()),
		Concurrency:     int(w.GetConcurrency()),
		Listed:          w.GetListed(),
		ManualRounds:    w.GetManualRounds(),
		LateEntry:       w.GetLateEntry(),
		SPRT:            fromSPRT(w.GetSprt()),
		PairingInterval: w.GetPairingInterval().AsDuration(),
	}
	for _, opening := range w.GetOpenings() {
		s.Openings = append(s.Openings, fromCells(opening.GetMoves()))
	}
	for _, level := range w.GetComputers() {
		s.Computers = append(s.Computers, bot.Level(level))
	}
	return s
}

func toSettings(s TournamentSettings) *pb.TournamentSettings {
	w := &pb.TournamentSettings{
		Rules:           toRules(s.Rules),
		Format:          pb.TournamentFormat(narrow(int(s.Format))),
		GamesPerPairing: narrow(s.GamesPerPairing),
		Rounds:          narrow(s.Rounds),
		Concurrency:     narrow(s.Concurrency),
		Listed:          s.Listed,
		ManualRounds:    s.ManualRounds,
		LateEntry:       s.LateEntry,
		Sprt:            toSPRT(s.SPRT),
	}
	if s.PairingInterval != 0 {
		w.PairingInterval = durationpb.New(s.PairingInterval)
	}
	for _, opening := range s.Openings {
		w.Openings = append(w.Openings, &pb.Opening{Moves: toCells(opening)})
	}
	for _, level := range s.Computers {
		w.Computers = append(w.Computers, pb.ComputerLevel(narrow(int(level))))
	}
	return w
}
