package match

import (
	"crypto/rand"
	"encoding/base32"
	"strings"
)

// An ID identifies a game or a tournament. It encodes 80 random bits in a form that is easy to read aloud, such as
// "k7m2-9xq4-h3vd-p8wt".
type ID string

const (
	alphabet = "0123456789abcdefghjkmnpqrstvwxyz" // Crockford's Base32 alphabet, which omits i, l, o and u.
	idLength = len("0000-0000-0000-0000")
)

var idEncoding = base32.NewEncoding(alphabet)

// NewID returns a cryptographically random ID.
func NewID() ID {
	var random [10]byte
	rand.Read(random[:])
	id, _ := ParseID(idEncoding.EncodeToString(random[:]))
	return id
}

// ParseID parses an ID and reports whether it is valid. It ignores case, hyphens and spaces.
// It reads the letter o as 0, and the letters i and l as 1.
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
	if string(id) == text { // Reusing text saves an allocation on every move.
		return ID(text), true
	}
	return ID(id), true
}
