package runner

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// terms are the settings that must stay the same for a run to be resumed. The hash of their JSON is stored. A new field
// must be omitted from the JSON when it is zero, so that the hashes of saved runs still match.
type terms struct {
	Names []string `json:"names"`
	// Programs has the command of each contestant, or its level.
	Programs []string    `json:"programs"`
	Rules    match.Rules `json:"rules"`
	Swiss    bool        `json:"swiss,omitempty"`
	// Games and Openings are set only by inFormat2. They can grow, so they are compared with the saved tournament.
	Games    int             `json:"games"`
	Rounds   int             `json:"rounds,omitempty"`
	Openings [][]engine.Cell `json:"openings,omitempty"`
	MoveTime time.Duration   `json:"move_time_ns,omitempty"`
	// Options has the values of --option for each contestant that has any, by name and then by lower-case key.
	Options     map[string]map[string]string `json:"options,omitempty"`
	Gauntlet    bool                         `json:"gauntlet,omitempty"`
	SPRT        *rating.SPRT                 `json:"sprt,omitempty"`
	OpeningKind openings.Kind                `json:"opening_kind,omitempty"`
}

func (r *run) terms() terms {
	var programs []string
	for _, contestant := range r.Contestants {
		if contestant.Client != nil {
			programs = append(programs, clientPrefix+cmdline.Join(contestant.Client.Command...))
			continue
		}
		programs = append(programs, cmp.Or(strings.Join(contestant.Command, " "), contestant.Level.String()))
	}
	s := r.Settings
	return terms{
		Names: r.names(), Programs: programs, Rules: s.Rules, OpeningKind: r.Openings.Kind,
		Swiss: s.Format == tournament.Swiss, Gauntlet: s.Format == tournament.Gauntlet, Rounds: s.Rounds, SPRT: s.SPRT,
		MoveTime: r.BotOptions.MoveTime, Options: r.optionTerms(),
	}
}

// inFormat2 returns the terms as a run with storage format 2 hashed them, given the settings of its tournament. Those
// terms had the number of games and the openings from a file, but not the kind of openings.
func (t terms) inFormat2(saved tournament.Settings) terms {
	t.Games = saved.GamesPerPairing
	if t.OpeningKind == openings.File && len(saved.Openings) > 0 {
		t.Openings, t.OpeningKind = saved.Openings, openings.None
	} else if t.OpeningKind == openings.Fair {
		t.OpeningKind = openings.None
	}
	return t
}

// optionTerms returns the options in effect, so that their order and spelling on the command line do not matter.
func (r *run) optionTerms() map[string]map[string]string {
	byName := map[string]map[string]string{}
	for _, contestant := range r.Contestants {
		settings, byKey := contestant.Settings, map[string]string{}
		for _, info := range settings.Info {
			byKey[strings.ToLower(info.Key)] = info.Value
		}
		if settings.Dir != "" {
			byKey[flags.DirKey] = settings.Dir
		}
		if settings.MoveTime != 0 {
			byKey[flags.MoveTimeKey] = settings.MoveTime.String()
		}
		if len(byKey) > 0 {
			byName[contestant.Name] = byKey
		}
	}
	return byName
}

func (t terms) hash() string {
	encoded, _ := json.Marshal(t) // Names and numbers always encode.
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}
