package words

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// Swap2Summary introduces the rule in one line of a terminal.
const Swap2Summary = "Swap2: the players place the first stones, and then one of them chooses a side."

// Role returns "X" or "O". Until the sides of a Swap2 game are settled, it returns "opener" or "second player".
func Role(p play.Position, side engine.Mark) string {
	switch {
	case !p.Swap2.InProgress():
		return side.String()
	case side == p.Swap2.Opener:
		return "opener"
	default:
		return "second player"
	}
}

// TheRole is like Role, but adds the article that a sentence needs.
func TheRole(p play.Position, side engine.Mark) string {
	if p.Swap2.InProgress() {
		return "the " + Role(p, side)
	}
	return Role(p, side)
}

// actor returns the name of a side's player at the start of a sentence, or "You".
func actor(p play.Position, side engine.Mark) string {
	if side == p.Side {
		return "You"
	}
	return Name(p, side)
}

// A stepText describes a step of Swap2 to each kind of reader. Every sentence fits one line of 80 columns.
type stepText struct {
	// task and advice are for the player who must act.
	task, advice string
	// activity follows that player's name. forOpponent and forSpectator say what happens next.
	activity, forOpponent, forSpectator string
}

var stepTexts = map[engine.Swap2Step]stepText{
	engine.PlaceThree: {
		task:         "Place three stones: X, O and X.",
		advice:       "Your opponent then chooses a side, so make the position fair for both sides.",
		activity:     "is placing three stones.",
		forOpponent:  "You then choose a side, or place two more stones and let your opponent choose.",
		forSpectator: "The second player then chooses a side, or adds two and lets the opener choose.",
	},
	engine.ChooseOrPlaceTwo: {
		task:         "Choose your side, or place two more stones.",
		advice:       "O moves next. If you place two more (O and X), your opponent chooses.",
		activity:     "is choosing a side or placing two more.",
		forOpponent:  "If your opponent places two more stones, you choose. After the choice, O moves.",
		forSpectator: "If two more stones are placed, the opener chooses. After the choice, O moves.",
	},
	engine.Choose: {
		task:         "Choose your side.",
		advice:       "O moves next.",
		activity:     "is choosing a side.",
		forOpponent:  "You get the other side. O moves next.",
		forSpectator: "The second player gets the other side. O moves next.",
	},
}

// stepState says who must play the next step of Swap2, and what the step is.
func stepState(p play.Position) string {
	switch text := stepTexts[p.Swap2.Step]; {
	case p.Both:
		return Name(p, p.Turn) + ": " + text.task
	case p.MyTurn():
		return text.task
	default:
		return Name(p, p.Turn) + " " + text.activity
	}
}

// StepAdvice returns the explanation that follows State during a Swap2 opening. It returns "" at any other time.
func StepAdvice(p play.Position) string {
	switch text := stepTexts[p.Swap2.Step]; {
	case !p.InOpening():
		return ""
	case p.MyTurn():
		return text.advice
	case p.Seated():
		return text.forOpponent
	default:
		return text.forSpectator
	}
}

// placement describes the step of Swap2 that ended with the move of the given number, such as "ada opened with three
// stones: X at h8, O at h9 and X at i9." It omits the cells if they are unknown. It returns "" if there is no such
// step.
func placement(p play.Position, number int, chosen naming.Choice) string {
	first, did := 0, "opened with three stones"
	switch step := engine.Swap2StepAt(number); {
	case number > p.Swap2.Stones || !step.AllowsSide():
		return ""
	case step == engine.Choose:
		first, did = engine.PlaceThree.Stones(), "placed two more"
	}
	text := actor(p, play.Placer(p.Swap2, number)) + " " + did
	if len(p.Moves) >= number {
		text += ": " + stones(p.Moves[first:number], chosen.For(p.Rules))
	}
	return text + "."
}

// Choice describes the choice that settled the sides, such as "ada chose X, so you play O." It returns "" if there has
// been none.
func Choice(p play.Position) string {
	if p.Swap2.Stones == 0 || p.Swap2.InProgress() {
		return ""
	}
	side := p.Swap2.SideOfStep(engine.Swap2StepAt(p.Swap2.Stones))
	other := Name(p, side.Opponent()) + " plays"
	if side.Opponent() == p.Side {
		other = "you play"
	}
	return fmt.Sprintf("%s chose %v, so %s %v.", actor(p, side), side, other, side.Opponent())
}

// lastStep describes the last thing that happened in a Swap2 opening. It returns "" if an ordinary move came later.
func lastStep(p play.Position, chosen naming.Choice) string {
	switch {
	case p.Swap2.InProgress() && p.MoveCount > p.Swap2.Stones: // A replay is in the middle of a step.
		stone := stones([]engine.Move{p.LastMove}, chosen.For(p.Rules))
		return fmt.Sprintf("%s placed %s in the opening.", actor(p, play.Placer(p.Swap2, p.MoveCount)), stone)
	case p.MoveCount > p.Swap2.Stones:
		return ""
	case p.Swap2.InProgress():
		return placement(p, p.MoveCount, chosen)
	default:
		return Choice(p)
	}
}

// ReplayedMove describes how a position in a replay was reached. If a player chose a side in that position, choice
// describes that.
func ReplayedMove(p play.Position, chosen naming.Choice) (move, choice string) {
	if p.MoveCount == p.Swap2.Stones {
		return placement(p, p.MoveCount, chosen), Choice(p)
	}
	return LastMove(p, chosen), ""
}

// stones lists stones, for example "O at h9 and X at i9".
func stones(moves []engine.Move, cells notation.Notation) string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = fmt.Sprintf("%v at %s", move.Mark, cells.Name(move.Cell))
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Draft lists the stones that the user has not confirmed.
func Draft(p play.Position, chosen naming.Choice) string {
	if len(p.Draft) == 0 {
		return "You have taken back all your stones."
	}
	return "Not confirmed yet: " + stones(p.Draft, chosen.For(p.Rules)) + "."
}
