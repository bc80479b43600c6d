package me

import (
	"strings"

	"rsc.io/qr"
)

// qrMargin is the light border, in modules, by which a camera finds a code.
const qrMargin = 2

// drawQR returns text as a QR code, or "" if it is too long for one. It draws the
// light modules, which suits a dark background. With color, it sets that background.
func drawQR(text string, ascii, color bool) string {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return ""
	}
	// A character shows a module and the one below it, or in ASCII half of one.
	faces := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	rowsInLine := 2
	if ascii {
		faces = map[[2]bool]string{{false, false}: "##", {true, true}: "  "}
		rowsInLine = 1
	}
	var picture strings.Builder
	for y := -qrMargin; y < code.Size+qrMargin; y += rowsInLine {
		var line strings.Builder
		for x := -qrMargin; x < code.Size+qrMargin; x++ {
			line.WriteString(faces[[2]bool{code.Black(x, y), code.Black(x, y+rowsInLine-1)}])
		}
		if color {
			const whiteOnBlack, reset = "\x1b[97;40m", "\x1b[m"
			picture.WriteString(whiteOnBlack + line.String() + reset + "\n")
		} else {
			picture.WriteString(line.String() + "\n")
		}
	}
	return picture.String()
}
