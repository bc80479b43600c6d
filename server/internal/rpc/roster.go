package rpc

import (
	"fmt"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// readRoster validates the roster of a request, which is in one of two fields, and gives each entry a code.
func readRoster(req *pb.CreateTournamentRequest, s tournament.Settings) ([]tournament.RosterEntry, error) {
	if len(req.GetPlaces()) > 0 {
		if len(req.GetRoster()) > 0 {
			return nil, BadField("places", "cannot be combined with roster")
		}
		return readPlaces("places", req.GetPlaces(), s)
	}
	var places []*pb.Place
	for _, name := range req.GetRoster() {
		places = append(places, &pb.Place{Name: name})
	}
	return readPlaces("roster", places, s)
}

func readPlaces(field string, places []*pb.Place, s tournament.Settings) (roster []tournament.RosterEntry, err error) {
	entrants := len(places) + len(s.Computers)
	switch games := s.GameCount(entrants); {
	case s.SPRT != nil && (entrants > s.MaxEntrants() || len(places) > 0 && entrants < 2):
		return nil, BadField("settings.sprt", "requires exactly 2 entrants, but the tournament would have %d", entrants)
	case entrants > s.MaxEntrants():
		return nil, BadField(field, "is too long: the tournament would have %d entrants, and the limit is %d",
			entrants, s.MaxEntrants())
	case games > tournament.MaxGames:
		return nil, BadField(field,
			"is too long for these settings: the tournament would have %d games, and the limit is %d",
			games, tournament.MaxGames)
	}
	for i, place := range places {
		entry := tournament.RosterEntry{Code: match.NewID()}
		if entry.Name, err = names.Parse(place.GetName()); err != nil {
			return nil, BadField(field, "is invalid at name %d: %v", i+1, err)
		}
		if entry.ExternalID, err = names.ParseExternalID(place.GetExternalId()); err != nil {
			return nil, BadField(field, "is invalid at name %d (%s): %v", i+1, entry.Name, err)
		}
		roster = append(roster, entry)
	}
	return roster, checkDuplicates(field, roster, s)
}

// checkDuplicates returns an error if the organizer could not tell two entrants apart.
func checkDuplicates(field string, roster []tournament.RosterEntry, s tournament.Settings) error {
	type holder struct {
		description string
		hasID       bool
	}
	byName, byID := map[string]holder{}, map[string]holder{}
	for _, level := range s.Computers {
		byName[names.ComparisonKey(match.Computer(level).Name)] = holder{description: "the computer's name"}
	}
	for i, entry := range roster {
		this := holder{description: fmt.Sprintf("name %d", i+1), hasID: entry.ExternalID != ""}
		key := names.ComparisonKey(entry.Name)
		if other, taken := byName[key]; taken && (!this.hasID || !other.hasID) {
			return BadField(field, "contains a duplicate: name %d (%s) is the same as %s",
				i+1, entry.Name, other.description)
		}
		if other, taken := byID[entry.ExternalID]; taken && this.hasID {
			return BadField(field, "contains a duplicate: name %d (%s) has the same external ID as %s",
				i+1, entry.Name, other.description)
		}
		byName[key], byID[entry.ExternalID] = this, this
	}
	return nil
}
