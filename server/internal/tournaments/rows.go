package tournaments

import (
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// followUpDelay is how long after an event a tournament becomes due, which makes the job runner of any server run a
// step for it. The tournament therefore continues even if the server that wrote the event crashes.
const followUpDelay = time.Second

// addRowChanges adds to w the changes that an event makes to the rows of a tournament and its entrants. It returns the
// players who become active entrants or stop being active entrants.
func addRowChanges(w *store.Write, t *tournament.Tournament, e tournament.Event, now time.Time) (affected []string) {
	switch {
	case e.Created != nil:
		w.Add(store.InsertTournament(t.ID, *e.Created)...)
	case e.Joined != nil:
		holder, withdrawn := t.Replaces(*e.Joined)
		if holder != "" {
			w.Add(store.DeleteEntrant(t.ID, holder))
			affected = append(affected, holder)
		}
		w.Add(store.InsertEntrant(store.Entrant{
			Tournament: t.ID, TournamentCreated: t.Setup.Created,
			Player: e.Joined.Player.ID, RosterIndex: e.Joined.RosterIndex, Active: !withdrawn,
		}))
		affected = append(affected, e.Joined.Player.ID)
	case e.Left != nil && t.Status == tournament.Open:
		w.Add(store.DeleteEntrant(t.ID, e.Left.Player))
		affected = append(affected, e.Left.Player)
	case e.Left != nil:
		w.Add(store.DeactivateEntrant(t.ID, e.Left.Player))
		affected = append(affected, e.Left.Player)
	case e.Erased != "":
		w.Add(store.EraseFromTournament(t.ID, e.Erased)...)
	case e.Closed != 0:
		w.Add(store.CloseTournament(t.ID, now)...)
		affected = entrantIDs(t)
	case e.Extended != 0:
		settings := t.Setup.Settings
		settings.GamesPerPairing = e.Extended
		w.Add(store.ExtendTournament(t.ID, settings)...)
		affected = entrantIDs(t)
	}
	w.Add(store.UpdateTournament(t.ID, t.ProgressAfter(e), now.Add(followUpDelay)))
	return affected
}

func entrantIDs(t *tournament.Tournament) (ids []string) {
	for _, entrant := range t.Entrants() {
		ids = append(ids, entrant.Player.ID)
	}
	return ids
}
