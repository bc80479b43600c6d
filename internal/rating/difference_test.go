package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// The first five expected values are the results that fastchess gives for these counts. The fourth case is a
// sample of single games, whose losses, draws and wins are entered as pairs with 0, 1 and 2 points.
func TestDifferenceMatchesFastchess(t *testing.T) {
	for pairs, want := range map[Pairs]string{
		{34, 54, 63, 64, 75}:          "55.58 ± 27.65, 100.00%",
		{332, 433, 498, 333, 334}:     "-8.64 ± 10.33, 5.05%",
		{7895, 8757, 5685, 568, 9999}: "-21.04 ± 2.95, 0.00%",
		{96, 0, 111, 0, 136}:          "40.70 ± 30.43, 99.60%",
		{78, 2504, 5251, 2695, 95}:    "3.68 ± 2.46, 99.83%",
		{7, 0, 26, 0, 17}:             "70.44 ± 67.48, 98.35%",
	} {
		d, ok := pairs.Difference()
		must.Equal(t, fmt.Sprint("whether there is an estimate for ", pairs), ok, true)
		must.Equal(t, fmt.Sprint(pairs), fmt.Sprintf("%.2f ± %.2f, %.2f%%", d.Elo, d.Margin, 100*d.LOS), want)

		reversed, _ := Pairs{pairs[4], pairs[3], pairs[2], pairs[1], pairs[0]}.Difference()
		if math.Abs(reversed.Elo+d.Elo)+math.Abs(reversed.Margin-d.Margin)+math.Abs(reversed.LOS+d.LOS-1) > 1e-9 {
			t.Errorf("%v: got %+v, and %+v when reversed, want symmetric results", pairs, d, reversed)
		}
	}
}

func TestNoEstimateFromInsufficientData(t *testing.T) {
	for _, pairs := range []Pairs{
		{}, {0, 0, 50, 0, 0}, {0, 0, 0, 0, 50}, {0, 7, 0, 0, 0}, {0, 0, 1, 0, 9}, {1, 0, 0, 0, 1},
	} {
		if d, ok := pairs.Difference(); ok {
			t.Errorf("%v: got %+v, want no estimate", pairs, d)
		}
	}
}

func TestDifferenceCoverageWithUnbalancedOpenings(t *testing.T) {
	const lead, bias, matches = 40, 300, 4000
	winRate := func(lead float64) float64 { return expected(lead / eloPerUnit) }
	trueDifference := eloOf((winRate(lead+bias) + winRate(lead-bias)) / 2)
	r := rand.New(rand.NewPCG(1, 0))
	covered := 0
	for range matches {
		var pairs Pairs
		for range 200 {
			halfPoints := 0
			for _, advantage := range []float64{bias, -bias} {
				if r.Float64() < winRate(lead+advantage) {
					halfPoints += 2
				}
			}
			pairs[halfPoints]++
		}
		if d, _ := pairs.Difference(); math.Abs(d.Elo-trueDifference) <= d.Margin {
			covered++
		}
	}
	if share := float64(covered) / matches; share < 0.935 || share > 0.965 {
		t.Errorf("the confidence interval contained the true difference in %.3f of the matches, want about 0.95", share)
	}
}
