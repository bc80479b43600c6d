package store

import "context"

// These estimate what rows take on disk, with their index entries and apart from their text.
const (
	// EventBytes is enough for two moves, so that it also covers the computer's answer to one.
	EventBytes = 100
	logBytes   = 400
	rowBytes   = 100
	// placeBytes is for a row of a roster, which has no index besides its key.
	placeBytes = 40
)

// A Meter is told how many bytes have been stored on someone's behalf.
type Meter func(bytes int)

type meterKey struct{}

// WithMeter returns a context whose writes are charged to a meter.
func WithMeter(ctx context.Context, m Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, m)
}

// charge tells the context's meter, if it has one, of a write that has taken effect.
func charge(ctx context.Context, w Write) {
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
