package provider

import (
	"cmp"
	"os"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/provider/local"
	"github.com/errant/errant/internal/testenv"
)

func TestEveryBrainKeepsTheContract(t *testing.T) {
	t.Parallel()
	talker, judge := braintest.New(t, braintest.Prefers("rest:")), braintest.NewSystemOne(t, braintest.Wary)
	setup := brain.Setup{Data: t.TempDir(), Getenv: func(name string) string {
		return cmp.Or(talker.Getenv(name), judge.Getenv(name), os.Getenv(name))
	}}
	for _, p := range All {
		t.Run(p.Kind, func(t *testing.T) {
			if _, err := p.New(brain.Spec{}, setup); p.Kind == local.Provider.Kind {
				testenv.Runtime(t, err)
			}
			braintest.Contract(t, p, setup)
		})
	}
}

func TestAListsNameHasNoURLs(t *testing.T) {
	list, err := Parse(" openai:a@http://me:secret@localhost:1,openai:b@http://localhost:2 ")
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
