package words

import (
	"fmt"
	"math"
	"strconv"
)

// Count returns a number with a singular or plural noun: "1 game" or "2 games".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprintf("%d %s", n, thing)
}

// thousands formats a count with separators, such as "1,234".
func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// Points formats a score without trailing zeros: "3" or "2.5".
func Points(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// percent formats a fraction with one decimal place. A half is rounded up, as on the web page.
func percent(fraction float64) string { return fmt.Sprintf("%.1f%%", math.Round(1000*fraction)/10) }

// scorePercent returns the points per game as a percentage, or "-" if there are no games.
func scorePercent(wins, draws, losses int) string {
	games := wins + draws + losses
	if games == 0 {
		return "-"
	}
	return percent((float64(wins) + float64(draws)/2) / float64(games))
}
