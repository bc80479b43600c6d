package main

import (
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
	"github.com/tictactoe/tictactoe/engine/bot/internal/selfplay"
)

const (
	batchSize = 2048
	// learners is the number of goroutines that share a batch. It affects rounding, so it is the same on every machine.
	learners = 2
	// gamesInMemory is the number of games whose samples are shuffled together.
	gamesInMemory = 4000
	// One of every heldOutEvery games is not trained on, and is used to measure the losses.
	heldOutEvery = 50
)

const (
	// learningRate is the initial step size. It falls linearly to zero.
	learningRate = 0.005
	// weightDecay pulls the parameters toward zero, in proportion to the learning rate.
	weightDecay = 0.1
)

// A trainer fits a model with the AdamW algorithm.
type trainer struct {
	model    *model
	learners [learners]*learner
	views    [learners]bothViews
	// values is the model's parameters. mean and square are the moving averages of their gradient and of its square.
	values, mean, square []network.Group[float32]
	gradients            [learners][]network.Group[float32]
	steps                int
}

func newTrainer(m *model) *trainer {
	t := &trainer{model: m, values: m.Groups(), mean: new(parameters).Groups(), square: new(parameters).Groups()}
	for i := range t.learners {
		t.learners[i] = &learner{model: m, tableGradients: newTables()}
		t.gradients[i] = t.learners[i].gradient.Groups()
	}
	m.updateTables(&t.views[0])
	return t
}

// fit trains a model on games, in the given number of passes over them.
func fit(m *model, games []selfplay.Game, epochs int, random *rand.Rand) {
	var training, heldOut []selfplay.Game
	for i, game := range games {
		if i%heldOutEvery == 0 {
			heldOut = append(heldOut, game)
		} else {
			training = append(training, game)
		}
	}
	t, remaining := newTrainer(m), epochs*len(training)
	var trained losses
	for range epochs {
		trained = losses{}
		shuffle(training, random)
		for chunk := range slices.Chunk(training, gamesInMemory) {
			samples := samplesOfAll(chunk)
			shuffle(samples, random)
			for first := 0; first < len(samples); first += batchSize {
				left := float64(remaining) - float64(len(chunk)*first)/float64(len(samples))
				trained.add(t.learn(samples[first:min(first+batchSize, len(samples))]))
				t.step(learningRate * left / float64(epochs*len(training)))
			}
			remaining -= len(chunk)
		}
	}
	report("training", trained)
	report("held-out", t.learn(samplesOfAll(heldOut)))
}

func report(name string, l losses) {
	log.Printf("%d %s positions: RMS error of the value %.4f, probability of the best move %.4f (geometric mean)",
		l.values, name, math.Sqrt(l.value/float64(l.values)), math.Exp(-l.policy/float64(l.policies)))
}

func shuffle[T any](values []T, random *rand.Rand) {
	random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
}

func samplesOfAll(games []selfplay.Game) []sample {
	samples := make([][]sample, len(games))
	selfplay.InParallel(len(games), 0, func(n int, _ *rand.Rand) { samples[n] = samplesOf(games[n]) })
	return slices.Concat(samples...)
}

// learn computes the gradient for a batch, and returns its losses.
func (t *trainer) learn(batch []sample) (total losses) {
	var wg sync.WaitGroup
	for i, l := range t.learners {
		wg.Go(func() {
			l.losses = losses{}
			for n := i; n < len(batch); n += learners {
				l.learn(&batch[n])
			}
			l.tableGradients.moveToEmbeddings(&l.gradient, &t.views[i])
		})
	}
	wg.Wait()
	for _, l := range t.learners {
		total.add(l.losses)
	}
	return total
}

// step updates the model with the learners' gradients, and clears them.
func (t *trainer) step(rate float64) {
	const (
		meanRate, squareRate = 0.1, 0.002
		warmUpSteps          = 50
		epsilon              = 1e-6 * batchSize
	)
	t.steps++
	rate *= min(1, float64(t.steps)/warmUpSteps)
	decay := float32(1 - rate*weightDecay)
	size := float32(rate * math.Sqrt(1-math.Pow(1-squareRate, float64(t.steps))))
	for i, group := range t.values {
		mean, square := t.mean[i].Values, t.square[i].Values
		for j, value := range group.Values {
			var gradient float32
			for n := range t.gradients {
				gradient += t.gradients[n][i].Values[j]
				t.gradients[n][i].Values[j] = 0
			}
			mean[j] += meanRate * (gradient - mean[j])
			square[j] += squareRate * (gradient*gradient - square[j])
			value = decay*value - size*mean[j]/(float32(math.Sqrt(float64(square[j])))+epsilon)
			group.Values[j] = min(max(value, -group.Limit), group.Limit)
		}
	}
	t.model.updateTables(&t.views[0])
}
