package limits_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/limits"
)

func TestDocsListEveryLimitAndDefault(t *testing.T) {
	rows := strings.Split(string(must.Do(os.ReadFile("../../docs/limits.md"))(t)), "\n")
	defaults := limits.Limits{}.Resolve(false)
	for _, name := range limits.Names() {
		value := *defaults.Field(name)
		documented := slices.ContainsFunc(rows, func(row string) bool {
			words := strings.Fields(strings.ReplaceAll(row, ",", ""))
			return slices.Contains(words, "`"+name+"`") && slices.Contains(words, strconv.Itoa(value))
		})
		if value < 1 || !documented {
			t.Errorf("docs/limits.md has no row that lists %s with its default, %d", name, value)
		}
	}
}

func TestExplicitLimitAppliesWithNoLimits(t *testing.T) {
	set := limits.Limits{SignUps: 7, Connections: -1}
	for noLimits, playerCalls := range map[bool]int{false: 5000, true: limits.Unlimited} {
		got := set.Resolve(noLimits)
		want := []int{7, limits.Unlimited, playerCalls}
		must.Equal(t, "the limits", []int{got.SignUps, got.Connections, got.PlayerCalls}, want)
	}
}
