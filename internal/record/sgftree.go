package record

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// findSGFTree returns the index at which the first game starts, or -1. A game starts with "(" followed by a semicolon.
// Some programs omit the semicolon, so "(" followed by a property name of one or two capital letters also counts.
func findSGFTree(text string) int {
	isCapital := func(i int) bool { return i < len(text) && text[i] >= 'A' && text[i] <= 'Z' }
	for at := range len(text) {
		if text[at] != '(' {
			continue
		}
		name := at + 1
		for name < len(text) && text[name] <= ' ' {
			name++
		}
		end := name
		for end < name+2 && isCapital(end) {
			end++
		}
		if strings.HasPrefix(text[name:], ";") || end > name && strings.HasPrefix(text[end:], "[") {
			return at
		}
	}
	return -1
}

// A property is a name and its values, such as B[hh].
type property struct {
	name   string
	values []string
	line   int
}

// An sgfScanner parses SGF syntax without interpreting the properties.
type sgfScanner struct {
	rest string
	line int
}

func (s *sgfScanner) skip(n int) {
	s.line += strings.Count(s.rest[:n], "\n")
	s.rest = s.rest[n:]
}

// nextGame skips any text up to the next game, and reports whether there is one.
func (s *sgfScanner) nextGame() bool {
	at := findSGFTree(s.rest)
	if at >= 0 {
		s.skip(at)
	}
	return at >= 0
}

// mainLine consumes a whole game and calls visit for each property on its main line. The main line follows the first
// variation at every branch, so it consists of everything before the first ")".
// The start of a node is reported as a property named ";".
func (s *sgfScanner) mainLine(visit func(property) error) error {
	onMainLine := true
	return s.walk(func(p property) error {
		onMainLine = onMainLine && p.name != ")"
		if !onMainLine || p.name == "(" {
			return nil
		}
		return visit(p)
	})
}

// walk consumes a whole game and calls visit for each property in every variation. The start of a node, and the start
// and end of the game and of each variation, are reported as properties named ";", "(" and ")".
func (s *sgfScanner) walk(visit func(property) error) error {
	began := s.line
	for depth := 0; s.rest != ""; {
		p := property{line: s.line}
		switch s.rest[0] {
		case '(':
			depth++
			if depth > maxDepth {
				return errorAt(s.line, "variations are nested too deeply: the limit is %d levels", maxDepth)
			}
			p.name = "("
			s.skip(1)
		case ')':
			depth--
			p.name = ")"
			s.skip(1)
		case ';':
			p.name = ";"
			s.skip(1)
		case ' ', '\t', '\n', '\v', '\f':
			s.skip(1)
			continue
		default:
			if err := s.readProperty(&p); err != nil {
				return err
			}
		}
		if err := visit(p); err != nil || depth == 0 {
			return err
		}
	}
	return errorAt(began, "the game that starts here has no closing parenthesis: the file might be truncated")
}

// readProperty reads a property into p. It allows digits in the name, because one program writes a property named 5A.
func (s *sgfScanner) readProperty(p *property) error {
	afterName := strings.TrimLeftFunc(s.rest, func(c rune) bool {
		return c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c))
	})
	p.name = s.rest[:len(s.rest)-len(afterName)]
	if p.name == "" || !strings.HasPrefix(strings.TrimLeftFunc(afterName, unicode.IsSpace), "[") {
		found, _, _ := strings.Cut(s.rest, "\n")
		return errorAt(s.line, "expected a property such as B[hh], but found %.20q", found)
	}
	s.skip(len(p.name))
	for {
		s.skip(len(s.rest) - len(strings.TrimLeftFunc(s.rest, unicode.IsSpace)))
		if !strings.HasPrefix(s.rest, "[") {
			return nil
		}
		value, closed := s.readValue()
		if !closed {
			return errorAt(s.line, "the value of %.20s has no closing bracket: the file might be truncated", p.name)
		}
		if len(p.values) == maxMoves {
			return errorAt(s.line, "too many values: the limit is %d per property", maxMoves)
		}
		p.values = append(p.values, value)
	}
}

// readValue reads a value up to its closing "]". A backslash escapes the next character, or removes a line break.
func (s *sgfScanner) readValue() (value string, closed bool) {
	var text strings.Builder
	for i := 1; i < len(s.rest); i++ {
		switch {
		case s.rest[i] == ']':
			s.skip(i + 1)
			return text.String(), true
		case strings.HasPrefix(s.rest[i:], "\\\n"):
			i++
		case s.rest[i] == '\\' && i+1 < len(s.rest):
			i++
			text.WriteByte(s.rest[i])
		default:
			text.WriteByte(s.rest[i])
		}
	}
	return "", false
}
