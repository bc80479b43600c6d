package client

import (
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A TournamentFormat says who meets whom.
type TournamentFormat int

// These are the formats.
const (
	RoundRobin TournamentFormat = iota + 1 // Everyone meets everyone.
	Swiss                                  // Each round pairs those with like scores who have not met.
)

// A TournamentStatus tells where a tournament stands.
type TournamentStatus int

// These are the statuses.
const (
	TournamentOpen TournamentStatus = iota + 1 // It is taking entries.
	TournamentRunning
	TournamentFinished
	TournamentCancelled
)

// TournamentSettings say how a tournament is played. In a request, a zero field means its default.
type TournamentSettings struct {
	// Rules hold from each side's first move, so one who never moves loses on time.
	Rules Rules
	// Format is RoundRobin by default.
	Format TournamentFormat
	// GamesPerPairing is how many games two entrants play when they meet, 1 to 10,000.
	// They swap sides after each. The default is 2.
	GamesPerPairing int
	// Rounds is for a Swiss, 1 to 50. The default is log2 of the entrants, rounded up.
	Rounds int
	// Concurrency is how many games an entrant plays at once, 1 to 200. The default is 1.
	Concurrency int
	// Openings are played in order by every pairing, each from both sides. There may be
	// 500. Until the tournament is over, only its organiser is shown them.
	Openings [][]engine.Cell
	// Computers are levels of the server's computer to enter as well.
	Computers []bot.Level
	// Listed shows the tournament and its games to everyone.
	Listed bool
	// ManualRounds makes each round wait for StartTournament.
	ManualRounds bool
}

// A Tournament is a snapshot of a tournament.
type Tournament struct {
	ID        string
	Name      string
	Organizer Player
	Settings  TournamentSettings
	Status    TournamentStatus
	// Standings has everyone who is entered, best first.
	Standings []Standing
	// Comparisons has one element in a tournament of two entrants, and none in any other.
	Comparisons []Comparison
	// GameCount is how many games the tournament will have, as far as is known, and
	// FinishedGameCount how many have ended. Both include forfeits.
	FinishedGameCount, GameCount int
	// Round is the latest that has started, from 1.
	Round int
	// Roster is shown only to the organiser.
	Roster  []Place
	Created time.Time

	wire *pb.Tournament
}

// A Standing is one entrant's results.
type Standing struct {
	// Player has their name in this tournament.
	Player Player
	// Rank counts from 1. Those who are equal in Points and TieBreak share it.
	Rank int
	// Points are 1 for a win and a half for a draw. TieBreak is Sonneborn-Berger in a
	// round robin, and Buchholz in a Swiss.
	Points, TieBreak    float64
	Wins, Draws, Losses int
	// Elo is their strength against the field's mean, and EloMargin half the width of its
	// 95% interval. Both are zero until they have played a game.
	Elo, EloMargin float64
	Withdrawn      bool
	// Present says that they are in Play, or watch the tournament or one of its games.
	Present bool
	// GameID names their oldest unfinished game, if they have one.
	GameID string
}

// A Comparison is the head-to-head result of two entrants, from the side of the first on the roster,
// or without a roster the first to enter.
type Comparison struct {
	PlayerID, OpponentID string
	// Wins, Draws and Losses count the games that were played, and no forfeits.
	Wins, Draws, Losses int
	// PairCounts counts the finished pairs of games in which the player scored 0, ½, 1, 1½ and 2 points.
	PairCounts [5]int
	// Estimated says that those pairs are enough for the remaining fields, which are otherwise zero.
	Estimated bool
	// Elo is the player's lead, and EloMargin half the width of its 95% interval.
	Elo, EloMargin float64
	// LOS is the likelihood of superiority: the probability that the player is the stronger.
	LOS float64
}

// A Place is a name on a roster, and the secret with which one player may enter under it.
type Place struct {
	Name, EntryCode string
	// PlayerID is empty until someone has taken the place.
	PlayerID string
}

// A TournamentGame is a game, and its round from 1.
type TournamentGame struct {
	Game  Game
	Round int
}

// Over reports whether the tournament has finished or been cancelled.
func (t Tournament) Over() bool {
	return t.Status == TournamentFinished || t.Status == TournamentCancelled
}

// Standing returns a player's standing, and whether they are entered.
func (t Tournament) Standing(playerID string) (Standing, bool) {
	for _, s := range t.Standings {
		if s.Player.ID == playerID {
			return s, true
		}
	}
	return Standing{}, false
}

// Proto returns a copy of the message that the server sent.
func (t Tournament) Proto() *pb.Tournament { return proto.CloneOf(t.wire) }

func fromTournament(w *pb.Tournament) Tournament {
	t := Tournament{
		ID: w.GetId(), Name: w.GetName(), Organizer: fromPlayer(w.GetOrganizer()), Settings: fromSettings(w.GetSettings()),
		Status: TournamentStatus(w.GetStatus()), FinishedGameCount: int(w.GetFinishedGameCount()), GameCount: int(w.GetGameCount()),
		Round: int(w.GetRound()), Created: fromTime(w.GetCreateTime()), wire: w,
	}
	for _, s := range w.GetStandings() {
		t.Standings = append(t.Standings, Standing{
			Player: fromPlayer(s.GetPlayer()), Rank: int(s.GetRank()), Points: s.GetPoints(), TieBreak: s.GetTieBreak(),
			Wins: int(s.GetWins()), Draws: int(s.GetDraws()), Losses: int(s.GetLosses()), Elo: s.GetElo(), EloMargin: s.GetEloMargin(),
			Withdrawn: s.GetWithdrawn(), Present: s.GetPresent(), GameID: s.GetGameId(),
		})
	}
	for _, c := range w.GetComparisons() {
		t.Comparisons = append(t.Comparisons, fromComparison(c))
	}
	for _, p := range w.GetRoster() {
		t.Roster = append(t.Roster, Place{Name: p.GetName(), EntryCode: p.GetEntryCode(), PlayerID: p.GetPlayerId()})
	}
	return t
}

func fromComparison(w *pb.Comparison) Comparison {
	c := Comparison{
		PlayerID: w.GetPlayerId(), OpponentID: w.GetOpponentId(),
		Wins: int(w.GetWins()), Draws: int(w.GetDraws()), Losses: int(w.GetLosses()),
		Estimated: w.Elo != nil, Elo: w.GetElo(), EloMargin: w.GetEloMargin(), LOS: w.GetLos(),
	}
	for i := range min(len(c.PairCounts), len(w.GetPairCounts())) {
		c.PairCounts[i] = int(w.GetPairCounts()[i])
	}
	return c
}

func fromSettings(w *pb.TournamentSettings) TournamentSettings {
	s := TournamentSettings{
		Rules: fromRules(w.GetRules()), Format: TournamentFormat(w.GetFormat()), GamesPerPairing: int(w.GetGamesPerPairing()),
		Rounds: int(w.GetRounds()), Concurrency: int(w.GetConcurrency()), Listed: w.GetListed(), ManualRounds: w.GetManualRounds(),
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
		Rules: toRules(s.Rules), Format: pb.TournamentFormat(narrow(int(s.Format))), GamesPerPairing: narrow(s.GamesPerPairing),
		Rounds: narrow(s.Rounds), Concurrency: narrow(s.Concurrency), Listed: s.Listed, ManualRounds: s.ManualRounds,
	}
	for _, opening := range s.Openings {
		w.Openings = append(w.Openings, &pb.Opening{Moves: toCells(opening)})
	}
	for _, level := range s.Computers {
		w.Computers = append(w.Computers, pb.ComputerLevel(narrow(int(level))))
	}
	return w
}
