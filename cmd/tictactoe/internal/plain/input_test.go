package plain

import (
	"strings"
	"testing"
)

func TestReadRejectsTooLongLine(t *testing.T) {
	var last inputItem
	read(strings.NewReader("a1\n"+strings.Repeat("b", maxLine+1)), func(e inputItem) bool {
		last = e
		return true
	})
	if last.err == nil || !strings.Contains(last.err.Error(), "longer than 1 MiB") {
		t.Errorf("got %+v, want an error about the line length", last)
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"a1 b 2,3c", "1 1 1", "quit 2", "\ufeff;;", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		keep := func(s string) string {
			return strings.Map(func(c rune) rune {
				if c >= '0' && c <= '9' || c >= 'a' && c <= 'z' {
					return c
				}
				return -1
			}, s)
		}
		if texts := split(line); keep(strings.Join(texts, "")) != keep(line) {
			t.Fatalf("split(%q) = %q, want all letters and digits preserved", line, texts)
		}
	})
}
