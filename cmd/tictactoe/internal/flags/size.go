package flags

import (
	"errors"
	"regexp"
	"strconv"
)

// A boardSize is the value of --size. It is written as 15 or as 15x15.
type boardSize int

var square = regexp.MustCompile(`^(.+?)\s*[xX×*]\s*(\d+)$`)

func (s *boardSize) Set(text string) error {
	if sides := square.FindStringSubmatch(text); sides != nil && sides[1] != "0" { // 0x starts a hexadecimal number.
		if sides[1] != sides[2] {
			return errors.New("the board must be square, such as 15 or 15x15")
		}
		text = sides[1]
	}
	n, err := parseInt(text)
	*s = boardSize(n)
	return err
}

func (s *boardSize) String() string { return strconv.Itoa(int(*s)) }
func (s *boardSize) Type() string   { return "N" }
