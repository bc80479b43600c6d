package record

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// renjuNetStart matches the start of RenjuNet's database, or of some games that were copied from it.
var renjuNetStart = regexp.MustCompile(`^\s*(?:(?s:<\?.*?\?>|<!.*?>)\s*)*<(?:database|games?)[\s/>]`)

// isRenjuNet reports whether a file that starts with head is RenjuNet's XML.
func isRenjuNet(head []byte, charset encoding.Encoding) bool {
	text, _, _ := transform.Bytes(xmlTransformer(charset), head) // The head can end in the middle of a character.
	return renjuNetStart.Match(text)
}

// xmlTransformer converts a file to UTF-8 if it has a byte order mark or charset is not nil. Otherwise, that is left to
// the XML decoder, which knows the encoding that the file declares.
func xmlTransformer(charset encoding.Encoding) transform.Transformer {
	if charset == nil {
		charset = encoding.Nop
	}
	return unicode.BOMOverride(charset.NewDecoder())
}

// An xmlScanner reads the tokens of an XML file as a stream, within limits. It does not expand a file's own entities.
type xmlScanner struct {
	decoder *xml.Decoder
	// file enforces maxSize. token limits the bytes that are read for one token, because a token is held in memory.
	file, token io.LimitedReader
	maxSize     int
	// depth is the number of open elements.
	depth int
}

// newXMLScanner returns a scanner for a file of at most maxSize bytes, of which head is the start. A byte order mark,
// and then charset if it is not nil, take precedence over the encoding that the file declares.
func newXMLScanner(r io.Reader, head []byte, charset encoding.Encoding, maxSize int) *xmlScanner {
	s := &xmlScanner{file: io.LimitedReader{R: r, N: int64(maxSize) + 1}, maxSize: maxSize}
	s.token.R = transform.NewReader(&s.file, xmlTransformer(charset))
	s.decoder = xml.NewDecoder(&s.token)
	s.decoder.Entity = xml.HTMLEntity
	decoded := charset != nil || !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<"))
	s.decoder.CharsetReader = func(name string, input io.Reader) (io.Reader, error) {
		if decoded {
			return input, nil
		}
		decoded = true
		declared, err := htmlindex.Get(name)
		if err != nil {
			return nil, errUnknownEncoding(s.line(), name)
		} else if canonical, _ := htmlindex.Name(declared); strings.HasPrefix(canonical, "utf-") {
			// The declaration was readable as ASCII, so a file that declares UTF-16 has been converted since.
			return input, nil
		}
		return declared.NewDecoder().Reader(input), nil
	}
	return s
}

func (s *xmlScanner) line() int {
	line, _ := s.decoder.InputPos()
	return line
}

// next returns the next token, which is valid until the next call. It returns nil after an error or the last token.
func (s *xmlScanner) next() (xml.Token, error) {
	s.token.N = maxGameSize
	token, err := s.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		s.depth++
	case xml.EndElement:
		s.depth--
	}
	switch {
	case s.file.N == 0:
		return nil, errFileTooLarge(s.maxSize)
	case s.token.N == 0:
		return nil, errorAt(s.line(), "the XML tag or text is too long: the limit is %d MiB", maxGameSize>>20)
	case s.depth > maxDepth:
		return nil, errorAt(s.line(), "elements are nested too deeply: the limit is %d levels", maxDepth)
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, s.explain(err)
	}
	return token, nil
}

// explain rewrites an error from the XML decoder.
func (s *xmlScanner) explain(err error) error {
	if own, isOwn := errors.AsType[*Error](err); isOwn {
		return own
	}
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !isSyntax:
		return errorAt(s.line(), "%.200s", oneLine(err.Error()))
	case syntax.Msg == "invalid UTF-8":
		return &Error{syntax.Line, errNotUTF8}
	case strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return errorAt(syntax.Line, "the XML is incomplete: the file might be truncated")
	default:
		return errorAt(syntax.Line, "the file is not valid XML: %.100s", oneLine(syntax.Msg))
	}
}

// attribute returns the value of an element's attribute, or "". It shortens a very long value, because every game in a
// file can refer to the same one.
func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return fmt.Sprintf("%.200s", strings.TrimSpace(a.Value))
		}
	}
	return ""
}
