package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/errant/errant/internal/interpret"
)

func TestALessonPointsAtTheWordsOfItsBlanks(t *testing.T) {
	c, err := readCorpus("../sentences", false)
	if err != nil {
		t.Fatal(err)
	}
	w := writer{c, rand.New(rand.NewPCG(1, 1))}
	d := w.fill(template{"No fights! Take a couple of iron bars to {dir}.", "never:fight, give:<iron bars> <a couple> to {dir}"})
	l, ok := d.lesson(interpret.Gloss(d.text(), nil, c))
	var got []string
	for _, part := range l.Meaning {
		for _, word := range l.Words[part.From:part.To] {
			part.Symbol += "*" + word.Text
		}
		got = append(got, part.Symbol)
	}
	if want := "give *iron*bars *couple to *" + l.Words[len(l.Words)-2].Text + " , never fight"; !ok || strings.Join(got, " ") != want {
		t.Errorf("%q means %q", l.Text, got)
	}
}

func TestTheValidationSentencesAreKeptOutOfTraining(t *testing.T) {
	training, err := readCorpus("../sentences", false)
	validation, errToo := readCorpus("../sentences", true)
	if err != nil || errToo != nil {
		t.Fatal(err, errToo)
	}
	seen, shared := map[string]bool{}, 0
	for _, line := range training.templates {
		seen[line.sentence] = true
	}
	for _, line := range validation.templates {
		if seen[line.sentence] {
			shared++
		}
	}
	// Two writers may hit on one short sentence.
	if 20*shared > len(validation.templates) {
		t.Errorf("%d of %d are", shared, len(validation.templates))
	}
}
