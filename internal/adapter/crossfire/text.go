package crossfire

import (
	"regexp"

	"github.com/errant/errant/internal/world"
)

// mostWords is the most characters that are kept of a text.
const mostWords = 500

var styling = regexp.MustCompile(`\[/?(?:b|i|ul|fixed|arcane|hand|strange|print|color(?:=[^\]]*)?)\]`)

// plain is one of the server's texts on one line, without its styling.
func plain(words string) string { return world.Line(styling.ReplaceAllString(words, ""), mostWords) }
