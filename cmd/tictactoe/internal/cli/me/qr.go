package me

import (
	"strings"

	"rsc.io/qr"
)

// qrMargin is the width, in modules, of the light border (the quiet zone) that a scanner needs to find a QR code.
const qrMargin = 2

// drawQR renders text as a QR code, or returns "" if the text is too long. It prints the light modules and leaves the
// dark ones blank, so the background must be dark. If color is true, drawQR sets the colors to white on black.
func drawQR(text string, ascii, color bool) string {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return ""
	}
	// glyphs maps a pair of modules (upper, lower; true for dark) to the text that draws it. In Unicode, one character
	// draws two rows. In ASCII, a line draws one row, with two characters for each module.
	glyphs := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	rowsPerLine := 2
	if ascii {
		glyphs = map[[2]bool]string{{false, false}: "##", {true, true}: "  "}
		rowsPerLine = 1
	}
	var picture strings.Builder
	for y := -qrMargin; y < code.Size+qrMargin; y += rowsPerLine {
		var line strings.Builder
		for x := -qrMargin; x < code.Size+qrMargin; x++ {
			line.WriteString(glyphs[[2]bool{code.Black(x, y), code.Black(x, y+rowsPerLine-1)}])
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
