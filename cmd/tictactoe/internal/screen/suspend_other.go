//go:build !unix

package screen

import tea "charm.land/bubbletea/v2"

// These functions do nothing, because only Unix has job control.

func relayStops(*tea.Program) (end func()) { return func() {} }

func suspendCmd(tea.Msg) tea.Cmd { return nil }
