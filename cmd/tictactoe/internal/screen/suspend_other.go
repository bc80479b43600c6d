//go:build !unix

package screen

import tea "charm.land/bubbletea/v2"

// There is no job control here.

func relayStops(*tea.Program) (end func()) { return func() {} }

func suspension(tea.Msg) tea.Cmd { return nil }
