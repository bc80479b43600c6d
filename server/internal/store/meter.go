package store

import "context"

// These constants estimate the size of rows on disk, including their index entries but excluding their text.
const (
	// EventBytes is enough for two moves, so that it also covers the computer's reply to a move.
	EventBytes = 100
	// logBytes is the fixed cost of a new game or tournament.
	logBytes = 400
	rowBytes = 100
	// rosterRowBytes is smaller than rowBytes because the roster table has no index except its primary key.
	rosterRowBytes = 40
)

// A Meter is called with the estimated number of bytes that a write has stored for a client.
type Meter func(bytes int)

type meterKey struct{}

// WithMeter returns a context whose writes are reported to m.
func WithMeter(ctx context.Context, m Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, m)
}

// reportToMeter reports the size of an applied write to the context's meter, if there is one.
func reportToMeter(ctx context.Context, w Write) {
	meter, metered := ctx.Value(meterKey{}).(Meter)
	if !metered {
		return
	}
	bytes := 0
	for _, c := range w.Creations {
		bytes += logBytes + EventBytes + len(c.Event.Detail)
	}
	for _, a := range w.Appends {
		bytes += EventBytes + len(a.Event.Detail)
	}
	for _, c := range w.Changes {
		bytes += c.bytes
	}
	meter(bytes)
}
