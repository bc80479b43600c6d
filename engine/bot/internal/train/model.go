package main

import (
	"math"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

type parameters = network.Parameters[float32]

// tables holds a floating-point counterpart of network.Table for each variant.
type tables map[engine.Variant][]vector

func newTables() tables {
	all := tables{}
	for _, variant := range []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju} {
		all[variant] = make([]vector, len(search.InputRows(variant)))
	}
	return all
}

// A model is a network in training.
type model struct {
	parameters
	tables tables
}

// newModel returns a model with small random parameters.
func newModel(random *rand.Rand) *model {
	m := &model{tables: newTables()}
	randomize := func(values []float32, deviation float64) {
		for i := range values {
			values[i] = float32(deviation * random.NormFloat64())
		}
	}
	// The embeddings of lines stay zero, so that a rare line is treated like others with the same pattern.
	for i := network.Lines; i < network.Embeddings; i++ {
		randomize(m.Embeddings[i][:], 0.05)
	}
	for i := range network.Hidden {
		randomize(m.HiddenWeights[i][:], 0.08)
		randomize(m.QueryWeights[i][:], 0.03)
	}
	randomize(m.ValueWeights[:], 0.1)
	randomize(m.QueryBias[:], 0.3)
	return m
}

// bothViews holds a vector for each index that a network.Row can contain.
type bothViews [2 * network.Embeddings]vector

var unit = []float32{1}

// updateTables recomputes the tables from the embeddings. It rounds the embeddings as weights does, so that training
// compensates for the rounding.
func (m *model) updateTables(views *bothViews) {
	for i := range m.Embeddings {
		for j, value := range &m.Embeddings[i] {
			views[i][j] = float32(math.RoundToEven(float64(value*network.CellOne))) / network.CellOne
		}
		views[network.Embeddings+i] = network.Swapped(&views[i])
	}
	for variant, table := range m.tables {
		for i, row := range search.InputRows(variant) {
			table[i] = views[row[0]]
			addScaled(table[i:i+1], unit, &views[row[1]])
		}
	}
}

// moveToEmbeddings is the backward pass of updateTables. It adds the gradients of the tables to those of the
// embeddings, and clears them.
func (t tables) moveToEmbeddings(gradient *parameters, views *bothViews) {
	clear(views[:])
	for variant := range engine.Variant(len(t)) { // Map order would change the rounding from run to run.
		for i, row := range search.InputRows(variant) {
			for _, index := range row {
				addScaled(views[index:index+1], unit, &t[variant][i])
			}
		}
		clear(t[variant])
	}
	for i := range gradient.Embeddings {
		views[network.Embeddings+i] = network.Swapped(&views[network.Embeddings+i])
		addScaled(gradient.Embeddings[i:i+1], unit, &views[i])
		addScaled(gradient.Embeddings[i:i+1], unit, &views[network.Embeddings+i])
	}
}

// weights returns the parameters in fixed-point form.
func (m *model) weights() *network.Weights {
	var rounded network.Parameters[int16]
	targets := rounded.Groups()
	for i, group := range m.Groups() {
		for j, value := range group.Values {
			targets[i].Values[j] = int16(math.RoundToEven(float64(value * group.One)))
		}
	}
	return (*network.Weights)(&rounded)
}
