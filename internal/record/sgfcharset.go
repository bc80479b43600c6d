package record

import (
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

var (
	// sgfRoot is the start of a game, as far as a property that only its first node may have.
	sgfRoot = regexp.MustCompile(`\x{feff}?\(\s*;?(?:[^;()]*[\]\s])?(?:GM|FF|CA)\[`)
	// sgfCharset is how a game declares its charset. Another property's name may end in CA too.
	sgfCharset = regexp.MustCompile(`[;(\]\s]CA\[([\w.:-]+)\]`)
)

// decodeSGF returns a file's text, with each game in the charset that it declares, or else UTF-8.
// That must come before any parsing, since in some charsets half of a character looks like a bracket.
func decodeSGF(content []byte) (string, error) {
	var text strings.Builder
	starts := append(sgfRoot.FindAllIndex(content, maxGames), []int{len(content)})
	begin := 0
	for _, next := range starts {
		game := content[begin:next[0]]
		begin = next[0]
		charset := unicode.UTF8
		if at := sgfCharset.FindSubmatchIndex(game); at != nil {
			name := string(game[at[2]:at[3]])
			var err error
			if charset, err = htmlindex.Get(name); err != nil {
				before := text.String() + decode(game[:at[2]], unicode.UTF8)
				return "", errorAt(1+strings.Count(before, "\n"), "the charset %.40q is unknown", name)
			}
		}
		text.WriteString(decode(game, charset))
	}
	return text.String(), nil
}
