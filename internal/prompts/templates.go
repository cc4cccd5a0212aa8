// Package prompts holds every word that a model reads.
//
// A [Set] is the embedded templates, with any that the user has replaced.
// [Set.Master] words a rulebook, and a [Turn] words a [Scene] within a token budget.
// [Set.ChoicePrompt] words the same options for a System-1 model.
package prompts

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"unicode/utf8"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/textfile"
	"github.com/errant/errant/internal/world"
)

//go:embed templates/*.tmpl
var embedded embed.FS

const (
	suffix = ".tmpl"
	// maxTemplate is the most bytes in a template, and in what one writes.
	maxTemplate = 64 << 10
)

// Set is a template for each part of a prompt. It is safe for concurrent use.
type Set struct {
	own, builtIn map[string]*template.Template
	side         func() []brain.Item
	examples     func() *exampleBank
}

// Everything that comes from a game goes through one of these, so that it stays on its line.
var funcs = template.FuncMap{
	"name":  func(s string) string { return world.Line(s, 90) },
	"words": words,
	"one":   one,
	"line":  world.Line,
	"quote": func(s string, most int) string { return strconv.QuoteToGraphic(world.Line(s, most)) },
	"list":  func(names []string) string { return world.Line(world.Spaced(strings.Join(names, ", ")), 200) },
	"bag":   func(b world.Bag) string { return items(b, 12) },
	"items": items,
	"where": where,
	"round": round,
	"steps": steps,
}

func words(name string) string { return world.Line(world.Spaced(name), 40) }

// one puts "a" or "an" before a name.
func one(name string) string {
	if strings.IndexAny(name, "aeiou") == 0 {
		return "an " + words(name)
	}
	return "a " + words(name)
}

// where words the place of a site, as in "at 3,-4, 12 steps east".
func where(s Site) string {
	at := "at " + s.At.String()
	switch {
	case s.InRoom && s.Area == "":
		return "here"
	case s.InRoom:
		return "in " + words(s.Area)
	case s.Area != "":
		return at + " in " + words(s.Area)
	case s.Way == "here":
		return at + ", here"
	case s.Steps == 0:
		return at + ", in reach"
	}
	return at + ", " + steps(s.Steps) + " " + s.Way
}

// items words the first kinds of item in a bag.
func items(b world.Bag, most int) string {
	names := b.Names()
	if len(names) == 0 {
		return "nothing"
	}
	parts := make([]string, 0, len(names))
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, strconv.Itoa(b[name])+" "+words(name))
	}
	if len(names) > most {
		parts = append(parts, "and more")
	}
	return strings.Join(parts, ", ")
}

// Names lists the templates.
func Names() (names []string) {
	entries, _ := fs.ReadDir(embedded, "templates")
	for _, e := range entries {
		names = append(names, strings.TrimSuffix(e.Name(), suffix))
	}
	return names
}

// Source returns the text of a built-in template.
func Source(name string) []byte {
	text, _ := embedded.ReadFile("templates/" + name + suffix)
	return text
}

// Default returns the built-in templates.
func Default() *Set { return defaults() }

var defaults = sync.OnceValue(newSet)

func newSet() *Set {
	s := &Set{builtIn: map[string]*template.Template{}, own: map[string]*template.Template{}}
	for _, name := range Names() {
		s.builtIn[name] = template.Must(parse(name, Source(name)))
	}
	s.side, s.examples = sync.OnceValue(s.sideQuestions), sync.OnceValue(s.exampleBank)
	return s
}

func parse(name string, text []byte) (*template.Template, error) {
	return template.New(name + suffix).Funcs(funcs).Parse(strings.ReplaceAll(string(text), "\r\n", "\n"))
}

// Load returns the built-in templates, with those in dir in place of their namesakes.
func Load(dir string) (*Set, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read the prompts: %w", err)
	}
	s := newSet()
	known := fmt.Sprintf("the templates are %s%s, and \"errant prompts DIR\" writes them out", strings.Join(Names(), suffix+", "), suffix)
	for _, e := range entries {
		// Windows editors add .txt to a name whose ending they do not know.
		name, isTemplate := strings.CutSuffix(strings.TrimSuffix(strings.ToLower(e.Name()), ".txt"), suffix)
		path := filepath.Join(dir, e.Name())
		switch {
		case e.IsDir() || strings.HasPrefix(name, ".") || !isTemplate && s.builtIn[name] == nil:
			continue
		case s.builtIn[name] == nil:
			return nil, fmt.Errorf("%s replaces nothing; %s", path, known)
		case s.own[name] != nil:
			return nil, fmt.Errorf("%s is a second file for the %s template; remove one", path, name)
		}
		s.own[name], err = load(name, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if len(s.own) == 0 {
		return nil, fmt.Errorf("%s holds no template; %s", dir, known)
	}
	return s, nil
}

func load(name, path string) (*template.Template, error) {
	text, err := textfile.Read(path, maxTemplate)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("it is not Unicode text; save it as UTF-8")
	}
	t, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	// A field that does not exist shows only when it is reached, so the template is tried now.
	tried, err := execute(t, sample(name))
	return t, cmp.Or(err, checkSide(name, tried))
}

// render falls back on the built-in template if the user's fails on this data.
func (s *Set) render(name string, data any) string {
	if own := s.own[name]; own != nil {
		if text, err := execute(own, data); err == nil {
			return text
		}
	}
	text, _ := execute(s.builtIn[name], data)
	return text
}

func execute(t *template.Template, data any) (string, error) {
	var out bounded
	err := t.Execute(&out, data)
	return strings.TrimSpace(out.text.String()), err
}

type bounded struct{ text strings.Builder }

func (b *bounded) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) > maxTemplate {
		return 0, fmt.Errorf("it writes more than %d bytes", maxTemplate)
	}
	return b.text.Write(p)
}

// Overrides is the text of the user's templates, by which two Sets can be told apart. S may be nil.
func (s *Set) Overrides() (text string) {
	if s == nil {
		return ""
	}
	for _, name := range world.Sorted(s.own) {
		text += name + "\n" + s.own[name].Root.String() + "\n"
	}
	return text
}
