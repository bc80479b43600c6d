package screen

import (
	"cmp"
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

const stepBeingSent = "Your step is still being sent."

// toggleStone places or takes back a stone of the draft.
func (m *playScreen) toggleStone(cell engine.Cell) {
	if m.sendingStep {
		m.note = stepBeingSent
	} else if err := m.draft.Toggle(m.shown, cell); err != nil {
		m.note = words.ErrorSentence(m.cells().Restate(err, cell))
	}
}

// takeBackStone takes back the last stone of the draft, which must not be empty.
func (m *playScreen) takeBackStone() { m.toggleStone(m.draft[len(m.draft)-1].Cell) }

// playStep chooses a side, or confirms the draft if side is None.
func (m *playScreen) playStep(side engine.Mark) tea.Cmd {
	if m.sendingStep {
		m.note = stepBeingSent
		return nil
	}
	action, err := m.draft.Action(m.shown, side)
	if err != nil {
		m.note = words.ErrorSentence(err)
		return nil
	}
	m.sendingStep = true
	game := m.game
	return m.inBackground(func(ctx context.Context, from play.Position) (play.Position, error) {
		return game.PlayOpening(ctx, from, action)
	})
}

// swap2Caption returns the line that says what has happened in a Swap2 opening. The choice of side stays there until
// each player has moved, because the computer can follow its choice with a move before anyone has read it.
func (m *playScreen) swap2Caption() string {
	switch p := m.shown; {
	case p.InOpening():
		return cmp.Or(words.LastMove(p, m.notation), words.Swap2Summary)
	case p.MoveCount == p.Swap2.Stones+1 && !p.Over():
		return words.Choice(p)
	default:
		return ""
	}
}

// stepNote explains the current step of Swap2, or says how to continue with the draft.
func (m *playScreen) stepNote() string {
	switch next := m.draft.Next(m.shown); {
	case len(m.draft) == 0:
		return words.StepAdvice(m.shown)
	case next == engine.None:
		return "Type " + play.ConfirmWord + " and press Enter to confirm, or select a stone to take it back."
	default:
		return fmt.Sprintf("Now place %v, or select a stone to take it back.", next)
	}
}

// stepKeys returns the hints for playing the current step of Swap2.
func (m *playScreen) stepKeys() []keyHint {
	choose := keyHint{"type x or o, then Enter, to choose", "x/o+Enter choose"}
	takeBack := keyHint{"backspace take back", "bksp back"}
	switch {
	case !m.shown.MyTurn():
		return nil
	case m.shown.Swap2.Step == engine.Choose:
		return []keyHint{choose}
	case m.draft.Next(m.shown) == engine.None:
		return []keyHint{{long: play.ConfirmWord + "+Enter confirm"}, takeBack}
	case len(m.draft) > 0:
		return []keyHint{selectCell, takeBack}
	case m.shown.Swap2.Step.AllowsSide():
		return []keyHint{choose, {selectCell.long + " to place", "b2+Enter place"}}
	default:
		return []keyHint{selectCell}
	}
}
