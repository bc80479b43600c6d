package match

// A Command asks for a change to a game.
type Command interface {
	decide(*Match) (Decision, error)
}

// A Decision is what an accepted command comes to.
type Decision struct {
	// Settled is the answer to a command that needs no change, as when it
	// repeats one that took effect. If it is set, nothing else is.
	Settled *Snapshot
	// Event is the change to store, and Next is the game once it has been stored.
	Event Event
	Next  *Match
	// Rematch, if set, is the setup of the game that the event names. The two
	// must be stored together.
	Rematch *Setup
	// Refusal, if set, is the command's answer although it changes the game.
	Refusal error
}

// Decide accepts or refuses a command. If time had run out when the command
// arrived, the decision is a TimedOut event instead, and the command is to be
// decided again on the game that follows.
func (m *Match) Decide(c Command, t Time) (Decision, error) {
	if m.overdue(t) {
		c = timeOut{}
	}
	d, err := c.decide(m)
	if err != nil || d.Settled != nil {
		return d, err
	}
	d.Event.Time = toMicrosecond(t.Now)
	if d.Event.Time.Before(m.Updated) {
		d.Event.Time = m.Updated // A game's time never runs backwards, even where a server's clock does.
	}
	if d.Event.Kind == Moved || m.ClockRuns() {
		d.Event.Charged = m.charge(t)
	}
	if d.Next, err = m.Apply(d.Event); err != nil {
		return Decision{}, err
	}
	if d.Next.Result != m.Result {
		d.Event.Detail.Result = new(d.Next.Result)
	}
	return d, nil
}

// CheckTime asks for nothing, so it changes a game only if time has run out.
type CheckTime struct{}

func (CheckTime) decide(m *Match) (Decision, error) { return Decision{Settled: m.Snapshot}, nil }

type timeOut struct{}

func (timeOut) decide(*Match) (Decision, error) { return Decision{Event: Event{Kind: TimedOut}}, nil }
