package provider

import (
	"cmp"
	"os"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
)

func TestEveryBrainKeepsTheContract(t *testing.T) {
	t.Parallel()
	talker, judge := braintest.New(t, braintest.Prefers("rest:")), braintest.NewSystemOne(t, braintest.Wary)
	setup := brain.Setup{Data: t.TempDir(), Getenv: func(name string) string {
		return cmp.Or(talker.Getenv(name), judge.Getenv(name), os.Getenv(name))
	}}
	for _, p := range All {
		t.Run(p.Kind, func(t *testing.T) {
			var spec brain.Spec
			if p.Takes == ":MODEL" {
				spec = brain.Spec{Model: "m", URL: talker.URL + "/v1", KeyName: "OPENAI_API_KEY"}
			}
			braintest.Contract(t, p, spec, setup)
		})
	}
}

func TestAListsNameHasNoURLs(t *testing.T) {
	list, err := Parse(" openai:a@http://me:secret@localhost:1,openai:b+key=MINE ")
	if err != nil || list.Name != "openai:a,openai:b" || len(list.Choices) != 2 || !list.Reads() {
		t.Errorf("got %+v, %v", list, err)
	}
}

func TestPlainIsWhatTheBareKindParsesTo(t *testing.T) {
	for _, p := range All {
		parsed, err := Parse(p.Kind)
		plain := Plain(p)
		if err != nil || plain.Name != parsed.Name || len(plain.Choices) != len(parsed.Choices) || plain.Choices[0].Spec != parsed.Choices[0].Spec {
			t.Errorf("%s is %+v, and parses to %+v, %v", p.Kind, plain, parsed, err)
		}
	}
}

func TestAKeyThatWouldGoToSeveralHostsIsWarnedOf(t *testing.T) {
	setup := brain.Setup{Getenv: func(name string) string {
		return map[string]string{"OPENAI_API_KEY": "secret-one", "GROQ_API_KEY": "secret-two", "MINE": "secret-three"}[name]
	}}
	for text, warned := range map[string]bool{
		"openai:a,openai:b@http://localhost:1":                               true,
		"openai:a@http://localhost:1,openai:b@http://localhost:2":            true,
		"openai:a@http://localhost:1,openai:b@http://localhost:1/v1":         false,
		"openai:a,openai:b@http://localhost:1+key=none":                      false,
		"openai:a,groq:b,ollama:c,openai:d@http://localhost:1+key=MINE":      false,
		"openai:a+key=MINE,openai:b@http://localhost:1+key=MINE,mistral:key": false,
	} {
		list, err := Parse(text)
		said := strings.Join(KeyWarnings(setup, list.Choices), "")
		if err != nil || strings.Contains(said, "OPENAI_API_KEY") != warned || (said != "") != warned || strings.Contains(said, "secret") {
			t.Errorf("%s gives %q and %v", text, said, err)
		}
	}
	if _, err := Parse("groq:a+key=gsk_secret"); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("a key in the place of its variable gives %v", err)
	}
}
