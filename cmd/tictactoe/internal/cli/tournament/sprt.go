package tournament

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// An sprtFlag is the value of --sprt: ELO0,ELO1, optionally followed by ALPHA,BETA.
type sprtFlag struct{ test *rating.SPRT }

var errSPRTSyntax = errors.New("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10 or -5,0,0.05,0.1")

func (f *sprtFlag) Set(text string) error {
	// Test reports write the bounds as [0.00, 10.00], sometimes with a typographic minus sign.
	fields := strings.Split(strings.ReplaceAll(strings.Trim(text, "[]() "), "−", "-"), ",")
	if len(fields) != 2 && len(fields) != 4 {
		return errSPRTSyntax
	}
	numbers := []float64{2: rating.DefaultErrorRate, 3: rating.DefaultErrorRate}
	for i, field := range fields {
		number, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil {
			return errSPRTSyntax
		}
		numbers[i] = number
	}
	f.test = &rating.SPRT{Elo0: numbers[0], Elo1: numbers[1], Alpha: numbers[2], Beta: numbers[3]}
	return f.test.Validate()
}

func (f *sprtFlag) String() string {
	if f.test == nil {
		return ""
	}
	return fmt.Sprintf("%v,%v,%v,%v", f.test.Elo0, f.test.Elo1, f.test.Alpha, f.test.Beta)
}

func (f *sprtFlag) Type() string { return "ELO0,ELO1" }
