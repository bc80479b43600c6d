package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

// simulate plays a round robin among players whose true ratings are evenly spaced from -400 to +400 Elo.
func simulate(r *rand.Rand, entrants, games int) (elos []float64, played []Encounter) {
	for i := range entrants {
		elos = append(elos, 800*float64(i)/float64(entrants-1)-400)
		for j := range i {
			e := Encounter{First: i, Second: j, Games: float64(games)}
			for range games {
				if r.Float64() < 1/(1+math.Pow(10, (elos[j]-elos[i])/400)) {
					e.Points++
				}
			}
			played = append(played, e)
		}
	}
	return elos, played
}

func TestRateEntrantsConfidenceIntervalCoverage(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, field := range []struct{ entrants, games int }{{3, 200}, {10, 10}, {40, 2}} {
		covered, all := 0, 0
		for all < 4000 {
			elos, played := simulate(r, field.entrants, field.games)
			sum := 0.0
			for i, rating := range RateEntrants(field.entrants, played) {
				if math.Abs(rating.Elo-elos[i]) <= rating.Margin {
					covered++
				}
				all++
				sum += rating.Elo
			}
			if math.Abs(sum) > 0.5 {
				t.Fatalf("got ratings that sum to %v, want 0", sum)
			}
		}
		if share := float64(covered) / float64(all); share < 0.935 || share > 0.965 {
			t.Errorf("%+v: %.3f of the confidence intervals contained the true rating, want about 0.95", field, share)
		}
	}
}

func TestRateEntrantsWithTwoPlayers(t *testing.T) {
	// A score of 191.5 in 343 games is a difference of 40.7 Elo, so each player is half of that from the mean.
	ratings := RateEntrants(3, []Encounter{{First: 2, Second: 0, Games: 343, Points: 191.5}})
	if math.Abs(ratings[2].Elo-40.7/2) > 0.05 || ratings[0].Elo != -ratings[2].Elo || ratings[1] != nil {
		t.Errorf("got %v, %v and %v, want about -20.35 Elo, nil and +20.35 Elo", ratings[0], ratings[1], ratings[2])
	}
}

func TestPerfectScoresHaveFiniteRatings(t *testing.T) {
	var played []Encounter
	for i := range 13 {
		for j := range i {
			played = append(played, Encounter{First: i, Second: j, Games: 10_000, Points: 10_000})
		}
	}
	ratings := RateEntrants(13, played)
	for i, rating := range ratings {
		finite := rating.Margin > 0 && rating.Margin < 1e5
		ascending := i == 0 || rating.Elo > ratings[i-1].Elo
		if !finite || !ascending || math.Abs(rating.Elo+ratings[12-i].Elo) > 1 {
			t.Errorf("entrant %d: got %+v, want finite, ascending and symmetric ratings", i, rating)
		}
	}
}

func BenchmarkLargestField(b *testing.B) {
	_, played := simulate(rand.New(rand.NewPCG(1, 0)), 500, 2)
	for b.Loop() {
		RateEntrants(500, played)
	}
}
