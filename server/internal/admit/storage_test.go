package admit

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/limits"
)

func TestLadderLeavesATenthOfTheStorageBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewLimits(limits.Limits{}, false).Storage
		budget.SetOrganizerAddress("known", nthAddress(1))
		for _, organizer := range []string{"known", "unknown"} {
			mebibytes := 0
			for ; budget.OrganizerHasRoom(organizer); mebibytes++ {
				budget.ChargeOrganizer(organizer, mebibyte)
			}
			must.Equal(t, "MiB for the organizer whose address is "+organizer, mebibytes, 180)
		}
		must.NoError(t, budget.Check(nthAddress(1)))
	})
}

func TestStorageBudgetRefillsAtOneGiBPerDay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget, from := NewLimits(limits.Limits{}, false).Storage, nthAddress(1)
		spend := func() (mebibytes int) {
			for ; budget.Check(from) == nil; mebibytes++ {
				budget.Charge(from, mebibyte)
			}
			return mebibytes
		}
		must.Equal(t, "MiB in the initial burst", spend(), 200)
		must.NoError(t, budget.Check(nthAddress(2)))
		time.Sleep(3*time.Hour - time.Second)
		must.Equal(t, "MiB after an eighth of a day", spend(), 1024/8)

		budget.SetOrganizerAddress("ada", from)
		budget.ChargeOrganizer("ada", 1024*mebibyte)
		time.Sleep(23 * time.Hour)
		must.Equal(t, "MiB while the address is in debt", spend(), 0)
	})
}
