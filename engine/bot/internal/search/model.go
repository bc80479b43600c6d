package search

import "github.com/tictactoe/tictactoe/engine"

// Scale converts scores to log-odds. A score of Scale means odds of e to 1 for the side to move. Likewise,
// a move whose priority exceeds another's by Scale is e times as likely to be the best.
const Scale = 200

// A Model is the knowledge that guides a search. It evaluates positions and orders moves.
type Model interface {
	newEvaluator(p *Position) evaluator
	// parameters returns the search parameters that suit the model.
	parameters() *parameters
}

// Strongest returns the strongest model for the rules.
func Strongest(rules engine.Rules) Model {
	if rules.WinLength == NeuralWinLength && rules.Size >= MinNeuralSize {
		return Neural()
	}
	return Linear()
}

// An evaluator applies a model to one Position, and follows the moves that are made on it.
type evaluator interface {
	// played is called after each move, with the previous prospects of its neighbors.
	played(placed cell, before []prospects)
	// undone is called after a move has been undone.
	undone()
	// evaluate returns the score of the position for the side to move.
	evaluate() int
	// prioritize sets the priority of each move.
	prioritize(moves []move)
}

// UsesNetwork reports whether the position's model is a neural network.
func (p *Position) UsesNetwork() bool {
	_, ok := p.model.(*NeuralModel)
	return ok
}

// evaluate returns the static evaluation of the position for the side to move.
func (p *Position) evaluate() int { return min(max(p.evaluator.evaluate(), -maxEval), maxEval) }
