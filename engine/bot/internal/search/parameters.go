package search

import "math"

// parameters control pruning, extensions and reductions. Margins are in score units (see Scale). Costs and reductions
// are in depth units (see plyDepth).
type parameters struct {
	// Reverse futility pruning: a node is not searched if its static evaluation exceeds beta by
	// reverseFutilityMargin per remaining ply.
	reverseFutilityMargin int
	// Razoring: a node gets only a quiescence search if its static evaluation is below alpha by razorBase, plus
	// razorMargin per remaining ply.
	razorBase, razorMargin int
	// Extensions: blocking a four and defending against a three cost less than a full ply, so that forcing
	// lines are searched more deeply.
	blockCost, defenseCost int
	// Late move pruning: the number of moves tried is minWidth, plus widthGrowth/16 times the square of the
	// remaining depth in plies.
	minWidth, widthGrowth int
	// Late move reductions: a move's reduction is the sum of two parts. The first is priorityCost/16 for each Scale
	// by which its priority is below the highest. The second is lateMoveCost × ln(rank) × ln(depth in plies), where
	// rank is the move's position in the move order.
	priorityCost, lateMoveCost int
	// nullWindowAllowance is subtracted from each reduction in nodes that are not on the principal variation.
	nullWindowAllowance int
	// rootReduction/16 is the fraction of the reduction that applies to a root move.
	rootReduction int
}

// baseParameters are tuned for the linear model. They determine the strength of the Hard level. The network also uses
// them while it is trained, so that tuning neuralParameters does not change the result of the training.
var baseParameters = parameters{
	reverseFutilityMargin: 38,
	razorBase:             76,
	razorMargin:           76,
	blockCost:             4,
	defenseCost:           9,
	minWidth:              4,
	widthGrowth:           5,
	priorityCost:          97,
	lateMoveCost:          7,
	nullWindowAllowance:   9,
	rootReduction:         16,
}

// neuralParameters are tuned for the trained network. Its policy is more accurate, so unlikely moves are reduced more.
var neuralParameters = parameters{
	reverseFutilityMargin: 42,
	razorBase:             275,
	razorMargin:           95,
	blockCost:             4,
	defenseCost:           11,
	minWidth:              8,
	widthGrowth:           4,
	priorityCost:          225,
	lateMoveCost:          11,
	nullWindowAllowance:   12,
	rootReduction:         12,
}

// widthAt returns the number of moves to try at the given depth. More are tried if all of those lose.
func (ps *parameters) widthAt(depth int) int {
	sixteenths := ps.widthGrowth * depth * depth / (plyDepth * plyDepth)
	return ps.minWidth + (sixteenths+15)/16
}

// reductionFor returns the late move reduction for a move with the given rank in the move order, whose
// priority is below the highest by gap.
func (ps *parameters) reductionFor(gap int32, rank, depth int) int {
	const last = len(logs) - 1
	logRank, logDepth := logs[min(rank, last)], logs[min(depth/plyDepth, last)]
	return int(gap)*ps.priorityCost/(Scale*plyDepth) + ps.lateMoveCost*logRank*logDepth/(plyDepth*plyDepth)
}

// logs holds the natural logarithms of small integers, multiplied by plyDepth.
var logs = func() (logs [64]int) {
	for i := 1; i < len(logs); i++ {
		logs[i] = int(plyDepth * math.Log(float64(i)))
	}
	return logs
}()
