package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/errant/errant/internal/world"
)

// validationName is the file that is never trained on.
const validationName = "validation.txt"

// template is one line of a file of sentences.
type template struct{ sentence, meaning string }

// corpus is a folder of sentences.
type corpus struct {
	templates []template
	// fillers has the names for each blank, and frames the words that may go around and between sentences.
	fillers, frames map[string][]string
	// words holds all that any of those have.
	words map[string]bool
}

var (
	choice  = regexp.MustCompile(`\[([^\[\]]*)\]`)
	blank   = regexp.MustCompile(`\{([a-z]+)\d?\}`)
	pointer = regexp.MustCompile(`<[^<>]+>|` + blank.String())
)

func readCorpus(dir string, validation bool) (*corpus, error) {
	c := &corpus{words: map[string]bool{}}
	files, _ := filepath.Glob(filepath.Join(dir, "*.txt"))
	for _, path := range append(files, filepath.Join(dir, "words.toml"), filepath.Join(dir, "frames.toml")) {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		switch name := filepath.Base(path); {
		case name == "words.toml":
			err = toml.Unmarshal(data, &c.fillers)
		case name == "frames.toml":
			err = toml.Unmarshal(data, &c.frames)
		case (name == validationName) == validation:
			err = c.addLines(string(data))
		case name == validationName:
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, word := range world.Words(string(data)) {
			c.words[word] = true
		}
	}
	if len(c.templates) == 0 {
		return nil, fmt.Errorf("%s has no sentences", dir)
	}
	return c, nil
}

func (c *corpus) addLines(text string) error {
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		sentence, meaning, found := strings.Cut(line, " => ")
		if !found {
			return fmt.Errorf(`line %d has no " => " before its meaning`, i+1)
		}
		for _, words := range pointer.FindAllString(meaning, -1) {
			if !pattern(words).MatchString(choice.ReplaceAllString(sentence, "~")) {
				return fmt.Errorf("line %d points at %s, which its sentence does not have outside a choice", i+1, words)
			}
		}
		c.templates = append(c.templates, template{sentence, meaning})
	}
	return nil
}

var patterns = map[string]*regexp.Regexp{}

// pattern finds in a sentence what a meaning points at, as its first group.
func pattern(words string) *regexp.Regexp {
	if patterns[words] == nil {
		source := `(` + regexp.QuoteMeta(words) + `)`
		if words[0] == '<' {
			source = `(?i)(?:^|[^\pL{])(` + regexp.QuoteMeta(strings.Trim(words, "<>")) + `)(?:[^\pL}]|$)`
		}
		patterns[words] = regexp.MustCompile(source)
	}
	return patterns[words]
}

// Respell implements brain.Speller. It mends nothing, so that the model also learns to cope with a slip that has not been mended.
func (c *corpus) Respell(word string) (meant string, known bool) { return word, c.words[word] }
