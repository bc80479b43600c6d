package record

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// decodeSGF converts an SGF file to UTF-8, decoding each game with the encoding that its CA property declares. This
// must happen before parsing, because in some encodings one byte of a multibyte character has the value of a bracket.
// If a game declares no encoding, or wrongly declares UTF-8 (the default in many editors), it is decoded as in
// ReadText, with fallback as the charset.
func decodeSGF(content []byte, fallback encoding.Encoding) (string, error) {
	var text strings.Builder
	text.Grow(len(content))
	line := 1
	for game := range splitSGFGames(content) {
		charset := fallback
		if at := findProperty(game, "CA["); at >= 0 {
			name, _, _ := bytes.Cut(game[at+len("CA["):], []byte("]"))
			declared, err := htmlindex.Get(string(name))
			switch {
			case err == nil && declared != unicode.UTF8:
				charset = declared
			case err == nil && utf8.Valid(game):
				charset = nil
			case err != nil && fallback == nil && len(bytes.TrimSpace(name)) > 0:
				line += bytes.Count(game[:at], []byte("\n"))
				return "", errUnknownEncoding(line, string(name))
			}
		}
		decoded, err := decode(game, charset, line)
		if err != nil {
			return "", err
		}
		text.WriteString(decoded)
		line += strings.Count(decoded, "\n")
	}
	return text.String(), nil
}

// splitSGFGames splits a file before each game whose first node has a root-only property (GM, FF or CA).
func splitSGFGames(content []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		begin, games := 0, 0
		for at, c := range content {
			if c != '(' || !isRootNode(content[at+1:]) {
				continue
			}
			end := len(bytes.TrimSuffix(content[:at], []byte("\ufeff")))
			if !yield(content[begin:end]) {
				return
			}
			begin = end
			if games++; games > maxGames { // The parser rejects the file at this game, so the rest need not be split.
				break
			}
		}
		yield(content[begin:])
	}
}

// isRootNode reports whether text, which follows a "(", starts with the root node of a game.
func isRootNode(text []byte) bool {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	text = bytes.TrimPrefix(text, []byte(";"))
	end := 0
	for end < len(text) && text[end] != ';' && text[end] != '(' && text[end] != ')' {
		end++
	}
	node := text[:end]
	return end > 2 &&
		(findProperty(node, "GM[") >= 0 || findProperty(node, "FF[") >= 0 || findProperty(node, "CA[") >= 0)
}

// findProperty returns the index at which a property starts, or -1. It skips longer names that end in the same letters.
func findProperty(text []byte, nameAndBracket string) int {
	for from := 0; ; {
		i := bytes.Index(text[from:], []byte(nameAndBracket))
		if i < 0 {
			return -1
		}
		at := from + i
		if at == 0 || strings.IndexByte(";(] \t\r\n", text[at-1]) >= 0 {
			return at
		}
		from = at + 1
	}
}
