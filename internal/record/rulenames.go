package record

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/names"
)

// ruleNumbers are the variants by their numbers in Gomocup's protocol.
var ruleNumbers = map[string]engine.Variant{"0": engine.Freestyle, "1": engine.Exact, "4": engine.Renju}

// ruleWords are the words by which other programs name each variant, without case or accents.
// The name of a renju opening rule implies renju.
var ruleWords = map[engine.Variant][]string{
	engine.Freestyle: {"freestyle", "fastgame"},
	engine.Exact:     {"exact", "standard"},
	engine.Renju: {
		"renju", "rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi", "tarannikov", "taranikov", "sakata", "jonsson",
		"连珠", "連珠",
	},
}

// neutralWords say nothing about which lines win. They include the rules of Go, which editors write by default.
var neutralWords = []string{
	"rule", "rules", "opening", "international", "unlimited", "n", "gomoku", "swap",
	"go", "japanese", "jp", "日本", "chinese", "cn", "中国", "korean", "aga", "bga", "french",
	"nz", "new", "zealand", "goe", "ing", "tromp", "taylor",
}

// rulePhrases joins the words that mean something else together than apart.
var rulePhrases = strings.NewReplacer("free style", "freestyle", "free-style", "freestyle", "standard renju", "renju")

// stateRule notes the variant that a record names, such as "Renju" or "Soosõrv-8".
func (d *draft) stateRule(name string) {
	d.Rules.Variant, d.statesVariant = ruleNumbers[name]
	d.unknownRule = ""
	if d.statesVariant || name == "" {
		return
	}
	const longestName = 100
	text := rulePhrases.Replace(strings.ToLower(name[:min(len(name), longestName)]))
	words := strings.FieldsFunc(text, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.M) })
	known := len(words) > 0
	for _, word := range words {
		word = names.Fold(word)
		variant, isVariant := variantCalled(word)
		if !isVariant {
			known = known && slices.Contains(neutralWords, word)
			continue
		}
		contradicts := d.statesVariant && variant != d.Rules.Variant
		known = known && !contradicts
		d.Rules.Variant, d.statesVariant = variant, true
	}
	if !known {
		d.statesVariant, d.unknownRule = false, name
	}
}

func variantCalled(word string) (engine.Variant, bool) {
	for variant, words := range ruleWords {
		if slices.Contains(words, word) {
			return variant, true
		}
	}
	return engine.Freestyle, false
}
