// Package provider lists the kinds of brain that Errant is built with. Each kind is a subpackage.
package provider

import (
	"regexp"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/gemini"
	"github.com/errant/errant/internal/provider/jev"
	"github.com/errant/errant/internal/provider/local"
	"github.com/errant/errant/internal/provider/openai"
	"github.com/errant/errant/internal/provider/random"
)

// All are the kinds of brain other than the built-in policy, in the order that help lists them.
var All = slices.Concat([]brain.Provider{random.Provider, gemini.Provider}, openai.Providers, []brain.Provider{jev.Provider, local.Provider})

// Kinds names the built-in policy, and then each of All.
func Kinds() []string {
	kinds := []string{brain.Policy}
	for _, p := range All {
		kinds = append(kinds, p.Kind)
	}
	return kinds
}

// List is the brains that a user has named for one slot, in order of preference.
type List struct {
	// Text is what the user wrote. Name is fit to show: it has no URLs, which may hold secrets.
	Text, Name string
	// Choices is empty for the built-in policy.
	Choices []brain.Choice
}

var urlsAndPadding = regexp.MustCompile(`@[^,]*|(?i:\+key=)[^,]*|^\s+|\s+$`)

// Parse reads brains separated by commas, each as kind[:model][@URL][+key=VARIABLE]. Their kinds are of All, or of more.
func Parse(text string, more ...brain.Provider) (List, error) {
	choices, err := brain.ParseList(text, slices.Concat(All, more))
	if err != nil {
		return List{}, err
	}
	return List{Text: text, Name: urlsAndPadding.ReplaceAllString(text, ""), Choices: choices}, nil
}

// Reads reports whether the brains are language models.
func (l List) Reads() bool { return len(l.Choices) > 0 && l.Choices[0].Provider.Reads }

// Plain is the list that a provider's kind stands for, with no model or server named.
func Plain(p brain.Provider) List {
	choices, _ := brain.ParseList(p.Kind, []brain.Provider{p}) // A provider's own kind always parses.
	return List{Text: p.Kind, Name: p.Kind, Choices: choices}
}
