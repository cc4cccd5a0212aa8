// Lessons turns the sentences of train/sentences into examples for the bundled model's reader, as JSON Lines.
// It marks their words with the code that marks an owner's, so that the model meets in play what it has met in training.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/interpret"
)

// lesson is one example.
type lesson struct {
	Text    string       `json:"text"`
	Words   []brain.Word `json:"words"`
	Meaning []brain.Part `json:"meaning"`
}

func main() {
	dir := flag.String("from", filepath.Join("train", "sentences"), "the folder of sentences")
	count := flag.Int("count", 1000, "how many examples to write")
	validation := flag.Bool("validation", false, "write the sentences of "+validationName+", as they are, and no others")
	flag.Parse()
	if err := run(*dir, *count, *validation); err != nil {
		fmt.Fprintln(os.Stderr, "lessons:", err)
		os.Exit(1)
	}
}

func run(dir string, count int, validation bool) error {
	c, err := readCorpus(dir, validation)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	w, encoder := writer{corpus: c, dice: rand.New(rand.NewPCG(1, 1))}, json.NewEncoder(out)
	for i := 0; i < count; {
		d := w.fill(c.templates[i%len(c.templates)])
		if !validation {
			d = w.vary(w.compose())
		}
		l, ok := d.lesson(interpret.Gloss(d.text(), w.lexicon(d), c))
		if ok {
			if err := encoder.Encode(l); err != nil {
				return err
			}
		}
		if ok || validation {
			i++
		}
	}
	return out.Flush()
}
