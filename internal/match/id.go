package match

import (
	"crypto/rand"
	"encoding/base32"
	"strings"
)

// An ID names a game or a tournament with 80 random bits, written for reading aloud:
// "k7m2-9xq4-h3vd-p8wt".
type ID string

const (
	alphabet = "0123456789abcdefghjkmnpqrstvwxyz" // This is Crockford's, which has no i, l, o or u.
	idLength = len("0000-0000-0000-0000")
)

var idEncoding = base32.NewEncoding(alphabet)

// NewID returns an ID that nobody can guess.
func NewID() ID {
	var random [10]byte
	rand.Read(random[:])
	id, _ := ParseID(idEncoding.EncodeToString(random[:]))
	return id
}

// ParseID reads an ID in any letter case, with or without hyphens and spaces.
// The letters that an ID avoids count as the digits they resemble.
func ParseID(text string) (ID, bool) {
	id := make([]byte, 0, idLength)
	for _, c := range []byte(strings.ToLower(text)) {
		switch c {
		case '-', ' ':
			continue
		case 'o':
			c = '0'
		case 'i', 'l':
			c = '1'
		}
		if len(id) == idLength || strings.IndexByte(alphabet, c) < 0 {
			return "", false
		}
		if len(id)%5 == 4 {
			id = append(id, '-')
		}
		id = append(id, c)
	}
	if len(id) != idLength {
		return "", false
	}
	if string(id) == text { // This spares each move an allocation.
		return ID(text), true
	}
	return ID(id), true
}
