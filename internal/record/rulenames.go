package record

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/names"
)

// ruleNumbers maps the rule numbers of the Gomocup protocol to variants.
var ruleNumbers = map[string]engine.Variant{"0": engine.Freestyle, "1": engine.Exact, "4": engine.Renju}

// ruleWords lists the words that other programs use for each variant, in lower case and without accents.
// The name of a renju opening rule implies renju.
var ruleWords = map[engine.Variant][]string{
	engine.Freestyle: {"freestyle", "fastgame"},
	engine.Exact:     {"exact", "standard"},
	engine.Renju: {
		"renju", "rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi", "tarannikov", "taranikov", "sakata", "jonsson",
		"连珠", "連珠",
	},
}

// neutralWords lists the words that do not identify a variant. It includes the names of rule sets for the board game
// Go, which SGF editors write by default.
var neutralWords = []string{
	"rule", "rules", "opening", "international", "unlimited", "n", "gomoku", "swap",
	"go", "japanese", "jp", "日本", "chinese", "cn", "中国", "korean", "aga", "bga", "french",
	"nz", "new", "zealand", "goe", "ing", "tromp", "taylor",
}

// rulePhrases replaces some phrases with single words, because parseRule looks up each word separately. For example,
// "standard" alone means the exact variant, but "standard renju" means renju.
var rulePhrases = strings.NewReplacer("free style", "freestyle", "free-style", "freestyle", "standard renju", "renju")

// parseRule sets the draft's variant from the rule name in a record, such as "Renju" or "Soosõrv-8".
func (d *draft) parseRule(name string) {
	d.Rules.Variant, d.hasVariant = ruleNumbers[name]
	d.unknownRule = ""
	if d.hasVariant || name == "" {
		return
	}
	const longestName = 100
	text := rulePhrases.Replace(strings.ToLower(name[:min(len(name), longestName)]))
	words := strings.FieldsFunc(text, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.M) })
	known := len(words) > 0
	for _, word := range words {
		word = names.Fold(word)
		variant, isVariant := variantNamed(word)
		if !isVariant {
			known = known && slices.Contains(neutralWords, word)
			continue
		}
		contradicts := d.hasVariant && variant != d.Rules.Variant
		known = known && !contradicts
		d.Rules.Variant, d.hasVariant = variant, true
	}
	if !known {
		d.hasVariant, d.unknownRule = false, name
	}
}

func variantNamed(word string) (engine.Variant, bool) {
	for variant, words := range ruleWords {
		if slices.Contains(words, word) {
			return variant, true
		}
	}
	return engine.Freestyle, false
}
