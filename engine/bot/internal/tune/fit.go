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
	// There is far more training data than the policy needs, so each epoch trains the policy on only one of
	// every policyEvery samples.
	policyEvery = 6
	// weightDecay is the L2 regularization factor. It pulls rarely used weights toward zero.
	weightDecay = 1e-5
)

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// An optimizer performs gradient descent with the Adam algorithm. Its weights are those of package search
// divided by search.Scale. mean and square are the moving averages of the gradient and of its square.
type optimizer struct {
	weights, gradient, mean, square [search.WeightCount]float64
}

// fit trains the weights on the samples of the given generations, starting from the initial weights. The
// evaluation learns to predict each sample's expected score, and the policy learns to predict its chosen move.
func fit(initial search.Weights, generations [][]sample, random *rand.Rand) (fitted search.Weights) {
	var o optimizer
	for i, weight := range initial {
		o.weights[i] = float64(weight) / search.Scale
	}
	samples := slices.Concat(generations...)
	var evalLoss, policyLoss, evalSamples, policySamples float64
	for epoch := range epochs {
		evalLoss, policyLoss, evalSamples, policySamples = 0, 0, 0, 0
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		for batch := range slices.Chunk(samples, batchSize) {
			for i, sample := range batch {
				if sample.features != nil {
					evalLoss += o.addEvalGradient(sample)
					evalSamples++
				}
				if sample.choices != nil && i%policyEvery == 0 {
					policyLoss += o.addPolicyGradient(sample)
					policySamples++
				}
			}
			o.step(0.03 * math.Pow(0.7, float64(epoch)))
		}
	}
	log.Printf("trained on %d positions: evaluation RMS error %.3f, best move probability %.3f (geometric mean)",
		len(samples), math.Sqrt(evalLoss/evalSamples), math.Exp(-policyLoss/policySamples))
	for i, weight := range o.weights {
		fitted[i] = int16(math.Round(weight * search.Scale))
	}
	return fitted
}

// addEvalGradient adds the logistic regression gradient for one sample. It returns the squared error.
func (o *optimizer) addEvalGradient(sample sample) float64 {
	var sum float64
	for _, f := range sample.features {
		sum += o.weights[f.WeightIndex] * float64(f.Value)
	}
	residual := logistic(sum) - sample.target
	for _, f := range sample.features {
		o.gradient[f.WeightIndex] += residual * float64(f.Value)
	}
	return residual * residual
}

// addPolicyGradient adds the softmax regression gradient over the moves of one sample. It returns the
// cross-entropy loss, which is the negative log probability of the chosen move.
func (o *optimizer) addPolicyGradient(sample sample) float64 {
	odds := make([]float64, len(sample.choices))
	var total float64
	for i, choice := range sample.choices {
		for _, weight := range choice {
			odds[i] += o.weights[weight]
		}
		odds[i] = math.Exp(odds[i])
		total += odds[i]
	}
	for i, choice := range sample.choices {
		residual := odds[i] / total
		if i == sample.chosen {
			residual--
		}
		for _, weight := range choice {
			o.gradient[weight] += residual
		}
	}
	return math.Log(total / odds[sample.chosen])
}

func (o *optimizer) step(rate float64) {
	for i := range o.weights {
		g := o.gradient[i]/batchSize + weightDecay*o.weights[i]
		o.mean[i] += 0.1 * (g - o.mean[i])
		o.square[i] += 0.005 * (g*g - o.square[i])
		o.weights[i] -= rate * o.mean[i] / (math.Sqrt(o.square[i]) + 1e-6)
		o.gradient[i] = 0
	}
}
