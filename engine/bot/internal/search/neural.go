package search

import (
	"sync"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
)

// A NeuralModel evaluates positions with a network. It supports only a win length of NeuralWinLength.
type NeuralModel struct {
	searchParameters *parameters
	weights          *network.Weights
	// tables holds the network's table for each variant. They are computed on first use.
	tables [variants]func() network.Table
}

// Neural returns the model whose weights the train command generated.
var Neural = sync.OnceValue(func() *NeuralModel {
	m := NewNeuralModel(network.Trained())
	m.searchParameters = &neuralParameters
	return m
})

// NewNeuralModel returns a model with the given weights, for training.
func NewNeuralModel(w *network.Weights) *NeuralModel {
	m := &NeuralModel{weights: w, searchParameters: &baseParameters}
	for variant := range m.tables {
		m.tables[variant] = sync.OnceValue(func() network.Table {
			return network.NewTable(w, InputRows(engine.Variant(variant)))
		})
	}
	return m
}

func (m *NeuralModel) parameters() *parameters { return m.searchParameters }
