package search

// A Feature is one input of the linear evaluation. It contributes Value times the weight at index Weight.
type Feature struct {
	WeightIndex uint16
	Value       float32
}

// Features returns the nonzero inputs of the static evaluation. It returns nil if the position is not quiet,
// which means that it has threats too strong for a static evaluation to be meaningful.
func (p *Position) Features() (features []Feature) {
	if p.hasThreat(p.turn, fourAndThree) || p.hasThreat(p.turn.other(), makesFive) {
		return nil
	}
	var inputs [attackWeights]float32
	inputs[threatStateWeights+p.threatState()] = 1
	for s, first := range map[side]int{p.turn: moverWeights, p.turn.other(): opponentWeights} {
		for c := range p.vacant.all() {
			if shape := p.shape(c, s); shape != 0 {
				for _, term := range shape.terms() {
					inputs[first+term] += 1.0 / cellWeightsPerPoint
				}
			}
		}
	}
	for weight, n := range inputs {
		if n != 0 {
			features = append(features, Feature{uint16(weight), n})
		}
	}
	return features
}

// MoveFeatures holds the indexes of the weights whose sum is the policy score of one move.
type MoveFeatures [2*termsOfShape + 2]uint16

// PolicyFeatures returns the features of each move that a search would consider. It also returns the index
// of the move at row and col among them, or -1 if that move is not considered.
func (p *Position) PolicyFeatures(row, col int) (choices []MoveFeatures, chosen int) {
	chosen = -1
	for i, m := range p.appendCandidates(nil, false) {
		choice := MoveFeatures{
			uint16(nearOwnWeights + p.proximity(m.cell, 2)),
			uint16(nearLastWeights + p.proximity(m.cell, 1)),
		}
		attack, defense := p.shape(m.cell, p.turn).terms(), p.shape(m.cell, p.turn.other()).terms()
		for j := range termsOfShape {
			choice[2+2*j], choice[3+2*j] = uint16(attackWeights+attack[j]), uint16(defenseWeights+defense[j])
		}
		choices = append(choices, choice)
		if m.cell == p.cellAt(row, col) {
			chosen = i
		}
	}
	return choices, chosen
}
