package openai

import (
	"context"
	"slices"
	"sync"

	"github.com/errant/errant/internal/brain"
)

// Local is a model server that runs on this machine.
type Local struct {
	// Program is the one that usually has its port.
	Program string
	// Kind and URL are how a brain names it. URL is empty where the kind is enough.
	Kind, URL string
	Models    []string
}

// UsualPorts are where the common local servers listen unless they are told otherwise.
var UsualPorts = []Local{
	{Program: "Ollama", Kind: ollama},
	{Program: "LM Studio", Kind: "lmstudio"},
	{Program: "llama.cpp or LocalAI", Kind: generic, URL: "http://localhost:8080"},
	{Program: "vLLM", Kind: generic, URL: "http://localhost:8000"},
	{Program: "Jan", Kind: generic, URL: "http://localhost:1337"},
	{Program: "KoboldCpp", Kind: generic, URL: "http://localhost:5001"},
	{Program: "GPT4All", Kind: generic, URL: "http://localhost:4891"},
	{Program: "SGLang", Kind: generic, URL: "http://localhost:30000"},
}

// Brain is how one of its models is named to Errant.
func (l Local) Brain(model string) string {
	if l.URL == "" {
		return l.Kind + ":" + model
	}
	return l.Kind + ":" + model + "@" + l.URL
}

// Discover returns those of some servers that answer with a list of models. It sends no key, and asks nothing beyond loopback.
func Discover(ctx context.Context, candidates []Local, setup brain.Setup) []Local {
	found := make([]Local, len(candidates))
	var asking sync.WaitGroup
	for i, l := range candidates {
		row := services[slices.IndexFunc(services, func(s service) bool { return s.kind == l.Kind })]
		s, err := row.server(brain.Spec{URL: l.URL, KeyName: brain.NoKey}, setup)
		if err != nil || !brain.Loopback(s.api) {
			continue
		}
		asking.Go(func() {
			if all, isList, _ := s.models(ctx); isList {
				found[i] = Local{l.Program, l.Kind, l.URL, ids(all)}
			}
		})
	}
	asking.Wait()
	return slices.DeleteFunc(found, func(l Local) bool { return l.Kind == "" })
}
