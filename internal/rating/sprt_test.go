package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func newSPRT(elo0, elo1 float64) SPRT {
	return SPRT{Elo0: elo0, Elo1: elo1, Alpha: DefaultErrorRate, Beta: DefaultErrorRate}
}

// The expected values are the ones that fastchess gives for these counts. For the third case it allows an error of 1%.
func TestLLRMatchesFastchess(t *testing.T) {
	for _, c := range []struct {
		pairs           Pairs
		test            SPRT
		want, tolerance float64
	}{
		{Pairs{365, 16618, 36229, 16974, 390}, newSPRT(0, 2), 2.25, 0.005},
		{Pairs{127, 4883, 10712, 5150, 104}, newSPRT(-1.75, 0.25), 3.01, 0.005},
		{Pairs{0, 0, 0, 0, 5550}, newSPRT(0, 5), 111.82, 0.05},
		{Pairs{78, 2504, 5251, 2695, 95}, newSPRT(0, 3), 2.90, 0.005},
	} {
		if got := c.test.LLR(c.pairs); math.Abs(got-c.want) > c.tolerance {
			t.Errorf("%v with %+v: got an LLR of %v, want %v", c.pairs, c.test, got, c.want)
		}
	}
}

func TestLLRWithEmptyClasses(t *testing.T) {
	for pairs, want := range map[Pairs]string{{}: "0.0000", {7, 0, 26, 0, 17}: "1.0128", {0, 0, 50, 0, 0}: "-0.3243"} {
		must.Equal(t, fmt.Sprint("the LLR of ", pairs), fmt.Sprintf("%.4f", newSPRT(0, 20).LLR(pairs)), want)
	}
}

func TestNormalizedEloMatchesFastchess(t *testing.T) {
	for pairs, want := range map[Pairs]string{
		{34, 54, 63, 64, 75}:          "57.94 ± 28.28",
		{332, 433, 498, 333, 334}:     "-9.17 ± 10.96",
		{7895, 8757, 5685, 568, 9999}: "-19.01 ± 2.65",
		{78, 2504, 5251, 2695, 95}:    "6.99 ± 4.67",
	} {
		d, _ := pairs.Difference()
		must.Equal(t, fmt.Sprint(pairs), fmt.Sprintf("%.2f ± %.2f", d.Normalized.Elo, d.Normalized.Margin), want)
	}
}

func TestSPRTBoundsAndLength(t *testing.T) {
	lower, upper := newSPRT(0, 5).Bounds()
	must.Equal(t, "the default bounds", fmt.Sprintf("%.3f %.3f", lower, upper), "-2.944 2.944")
	lower, upper = SPRT{Alpha: 0.05, Beta: 0.1}.Bounds()
	must.Equal(t, "the bounds for unequal rates", fmt.Sprintf("%.3f %.3f", lower, upper), "-2.251 2.890")
	must.Equal(t, "the expected games", math.Round(newSPRT(0, 10).ExpectedGames()), 10465)
}

func TestLLRIsFiniteForEveryValidTest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		var pairs Pairs
		for class := range pairs {
			pairs[class] = r.IntN(2) * int(math.Pow(10, 5*r.Float64()))
		}
		test := newSPRT(-maxHypothesis*r.Float64(), maxHypothesis)
		if llr := test.LLR(pairs); math.IsNaN(llr) || math.IsInf(llr, 0) {
			t.Fatalf("%v with %+v: got an LLR of %v", pairs, test, llr)
		}
	}
}

func TestValidateSPRT(t *testing.T) {
	must.NoError(t, newSPRT(-maxHypothesis, maxHypothesis).Validate())
	for test, want := range map[SPRT]string{
		newSPRT(5, 5):                      "elo0 must be less than elo1",
		newSPRT(0, 201):                    "between -200 and 200",
		newSPRT(math.NaN(), 5):             "between -200 and 200",
		{Elo1: 5, Alpha: 0.5, Beta: 0.05}:  "alpha and beta",
		{Elo1: 5, Alpha: 0.05, Beta: -0.1}: "alpha and beta",
	} {
		if err := test.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", test, err, want)
		}
	}
}

// simulatedPairs returns the distribution of pair scores between two engines. The opening gives one side an advantage
// of bias Elo points, and drawRate of the games are drawn. The first engine's lead has the given normalized Elo.
func simulatedPairs(normalizedElo, bias, drawRate float64) (pairs distribution) {
	game := func(lead float64) [3]float64 {
		win := expected(lead / eloPerUnit)
		return [3]float64{(1 - drawRate) * (1 - win), drawRate, (1 - drawRate) * win}
	}
	for low, high := -1000.0, 1000.0; high-low > 1e-6; {
		lead := (low + high) / 2
		pairs = distribution{}
		for first, p := range game(lead + bias) {
			for second, q := range game(lead - bias) {
				pairs[first+second] += p * q
			}
		}
		mean, deviation := pairs.moments()
		if normalizedEloPerUnit*(mean-0.5)/(math.Sqrt2*deviation) < normalizedElo {
			low = lead
		} else {
			high = lead
		}
	}
	return pairs
}

// runSPRT draws pairs from a distribution until the test decides.
func runSPRT(test SPRT, truth distribution, r *rand.Rand) Decision {
	var pairs Pairs
	for {
		class := 0
		for rest := r.Float64() - truth[0]; rest > 0 && class < len(truth)-1; rest -= truth[class] {
			class++
		}
		pairs[class]++
		if decision := test.Decide(pairs); decision != Undecided {
			return decision
		}
	}
}

func TestSPRTErrorRates(t *testing.T) {
	const runs = 500
	test := newSPRT(0, 50)
	for name, engines := range map[string]struct{ bias, drawRate float64 }{
		"fair openings": {0, 0}, "unbalanced openings": {250, 0.05}, "many draws": {50, 0.6},
	} {
		for truth, wrong := range map[float64]Decision{test.Elo0: AcceptH1, test.Elo1: AcceptH0} {
			r := rand.New(rand.NewPCG(1, 0))
			pairs := simulatedPairs(truth, engines.bias, engines.drawRate)
			mistakes := 0
			for range runs {
				if runSPRT(test, pairs, r) == wrong {
					mistakes++
				}
			}
			// The standard error of the rate is 0.01.
			if rate := float64(mistakes) / runs; rate < 0.02 || rate > 0.075 {
				t.Errorf("%s, normalized Elo %v: got an error rate of %.3f, want about 0.05", name, truth, rate)
			}
		}
	}
}
