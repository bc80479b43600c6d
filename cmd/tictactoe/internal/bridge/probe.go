package bridge

import (
	"context"
	"fmt"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

// A probe finds out whether the program supports Swap2 with one board size and variant. Some engines support it only
// with exactly five. The probe has a process of its own, so the process of a game never gets an unknown command.
type probe struct {
	// done is closed once the other fields are set.
	done      chan struct{}
	supported bool
	// err is set if the engine could not be started.
	err error
}

// supportsSwap2 reports whether the engine plays its own Swap2 with the given rules. The first call starts a probe,
// which continues even if ctx ends.
func (b *Bridge) supportsSwap2(ctx context.Context, rules client.Rules) (bool, error) {
	p := b.probeFor(rules)
	select {
	case <-p.done:
	case <-ctx.Done():
	}
	select {
	case <-p.done: // A known result counts even if ctx is done.
		return p.supported, p.err
	default:
		return false, ctx.Err()
	}
}

// LacksSwap2 reports whether the built-in computer plays the engine's steps of Swap2. WarmUp must have succeeded with
// the same rules.
func (b *Bridge) LacksSwap2(rules client.Rules) bool {
	if rules.OpeningRule != engine.Swap2 {
		return false
	}
	p := b.probeFor(rules)
	<-p.done
	return !p.supported
}

func (b *Bridge) probeFor(rules client.Rules) *probe {
	key := engine.Rules{Size: rules.Size, Variant: rules.Variant}
	p := &probe{done: make(chan struct{})}
	if earlier, loaded := b.probes.LoadOrStore(key, p); loaded {
		return earlier.(*probe)
	}
	b.config.Pool.closing.Go(func() {
		defer close(p.done)
		if p.supported, p.err = b.runProbe(rules); p.err != nil {
			b.probes.Delete(key) // The next game tries again.
		}
	})
	return p
}

func (b *Bridge) runProbe(rules client.Rules) (supported bool, err error) {
	e, err := b.start(b.programFor(func() string { return NoGame }), NoGame, rules)
	if err != nil {
		return false, err
	}
	lifetime := b.config.Pool.lifetime
	ctx, cancel := gomocup.WithTimeout(lifetime, startTimeout)
	defer cancel()
	evidence := e.ProbeSwap2(ctx)
	if evidence != "" && lifetime.Err() == nil {
		b.config.Report(NoGame, fmt.Sprintf(
			"the engine does not support Swap2 (%s), so the built-in computer makes its choices in the opening",
			evidence))
	}
	return evidence == "", lifetime.Err()
}
