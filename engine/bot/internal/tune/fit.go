package main

import (
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

const (
	epochs    = 10
	batchSize = 256
	// Guesses have far more to learn from than they need, so each epoch takes one lesson in guessEvery.
	guessEvery = 6
	// decay draws a weight that is seldom used toward zero.
	decay = 1e-5
)

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// A learner descends a gradient by Adam's method. Its weights are in units of search.Scale.
type learner struct {
	weights, gradient, mean, square [search.WeightCount]float64
}

// fit returns weights whose estimates foretell the shares of some lessons, and whose guesses their moves.
func fit(from search.Weights, generations [][]lesson, random *rand.Rand) (fitted search.Weights) {
	var l learner
	for i, weight := range from {
		l.weights[i] = float64(weight) / search.Scale
	}
	lessons := slices.Concat(generations...)
	var estimateError, guessError, estimates, guesses float64
	for epoch := range epochs {
		estimateError, guessError, estimates, guesses = 0, 0, 0, 0
		random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		for batch := range slices.Chunk(lessons, batchSize) {
			for i, lesson := range batch {
				if lesson.features != nil {
					estimateError += l.learnEstimate(lesson)
					estimates++
				}
				if lesson.choices != nil && i%guessEvery == 0 {
					guessError += l.learnGuess(lesson)
					guesses++
				}
			}
			l.step(0.03 * math.Pow(0.7, float64(epoch)))
		}
	}
	log.Printf("%d positions: an estimate is off by %.3f, and the best move is guessed with a chance of %.3f",
		len(lessons), math.Sqrt(estimateError/estimates), math.Exp(-guessError/guesses))
	for i, weight := range l.weights {
		fitted[i] = int16(math.Round(weight * search.Scale))
	}
	return fitted
}

// learnEstimate is a step of logistic regression. It returns the square of the error.
func (l *learner) learnEstimate(lesson lesson) float64 {
	var sum float64
	for _, f := range lesson.features {
		sum += l.weights[f.Weight] * float64(f.Times)
	}
	off := logistic(sum) - lesson.share
	for _, f := range lesson.features {
		l.gradient[f.Weight] += off * float64(f.Times)
	}
	return off * off
}

// learnGuess is a step of the same over all of a position's moves. It returns how surprising the chosen one was.
func (l *learner) learnGuess(lesson lesson) float64 {
	odds := make([]float64, len(lesson.choices))
	var total float64
	for i, choice := range lesson.choices {
		for _, weight := range choice {
			odds[i] += l.weights[weight]
		}
		odds[i] = math.Exp(odds[i])
		total += odds[i]
	}
	for i, choice := range lesson.choices {
		off := odds[i] / total
		if i == lesson.chosen {
			off--
		}
		for _, weight := range choice {
			l.gradient[weight] += off
		}
	}
	return math.Log(total / odds[lesson.chosen])
}

func (l *learner) step(rate float64) {
	for i := range l.weights {
		g := l.gradient[i]/batchSize + decay*l.weights[i]
		l.mean[i] += 0.1 * (g - l.mean[i])
		l.square[i] += 0.005 * (g*g - l.square[i])
		l.weights[i] -= rate * l.mean[i] / (math.Sqrt(l.square[i]) + 1e-6)
		l.gradient[i] = 0
	}
}
