package openai

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
)

func noEnv(string) string { return "" }

// made returns a model of some kind. Making one sends nothing.
func made(t *testing.T, kind string, setup brain.Setup) *model {
	t.Helper()
	row := services[slices.IndexFunc(services, func(s service) bool { return s.kind == kind })]
	instance, err := row.newModel(brain.Spec{Model: "m"}, setup)
	if err != nil {
		t.Fatal(err)
	}
	m, _ := instance.Brain.(*model)
	return m
}

func TestOllamasHostIsReadAsOllamaReadsIt(t *testing.T) {
	for host, want := range map[string]string{
		"": "http://localhost:11434/v1", "0.0.0.0": "http://localhost:11434/v1", ":9": "http://localhost:9/v1", "[::]:9": "http://localhost:9/v1",
		"den": "http://den:11434/v1", "::1": "http://[::1]:11434/v1", "https://den.example/": "https://den.example/v1", "http://0.0.0.0:9": "http://localhost:9/v1",
	} {
		setup := brain.Setup{Getenv: func(name string) string { return map[string]string{"OLLAMA_HOST": host}[name] }}
		if got := made(t, ollama, setup).server.api.String(); got != want {
			t.Errorf("%q gives %s", host, got)
		}
	}
}

func TestEachServiceIsAskedInItsOwnDialect(t *testing.T) {
	for _, c := range []struct {
		kind       string
		thinking   brain.Thinking
		has, lacks string
	}{
		{"openai", brain.ThinkAuto, `"max_completion_tokens":700`, "reasoning"},
		{"openai", brain.ThinkHigh, `"reasoning_effort":"high"`, `:700`},
		{"ollama", brain.ThinkAuto, `"reasoning_effort":"none"`, "chat_template_kwargs"},
		{"ollama", brain.ThinkOn, `"max_tokens":4796`, "reasoning"},
		{"lmstudio", brain.ThinkOff, `"enable_thinking":false`, "json_object"},
		{"openrouter", brain.ThinkOff, `"reasoning":{"effort":"none"}`, "reasoning_effort"},
		{"mistral", brain.ThinkAuto, `"stream":true`, "stream_options"},
		{"deepseek", brain.ThinkOff, `"thinking":{"type":"disabled"}`, "json_schema"},
		{"anthropic", brain.ThinkAuto, `JSON schema: `, "response_format"},
		{"anthropic", brain.ThinkOn, `"budget_tokens":3396`, "reasoning"},
	} {
		setup := brain.Setup{Thinking: c.thinking, Getenv: func(name string) string { return map[bool]string{true: "k"}[strings.HasSuffix(name, "KEY")] }}
		body, _ := made(t, c.kind, setup).compose(brain.Question{Options: []string{"go:a"}}, nil)
		if sent := braintest.JSON(body); !strings.Contains(sent, c.has) || strings.Contains(sent, c.lacks) {
			t.Errorf("%s with %s is sent %s", c.kind, c.thinking, sent)
		}
	}
}

func TestAListedModelAnswersOnlyToItsOwnNames(t *testing.T) {
	for id, names := range map[string]map[string]bool{
		"qwen3:4b-instruct":         {"qwen3:4b-instruct": true, "Qwen3:4B-instruct": true, "qwen3:4b": false, "qwen3": false},
		"gemma3:latest":             {"gemma3": true, "gemma3:1b": false},
		"models/gemini-3.5-flash":   {"gemini-3.5-flash": true, "gemini-3.5-flash-lite": false},
		"claude-haiku-4-5-20251001": {"claude-haiku-4-5": true, "claude-haiku-4": false},
	} {
		for name, want := range names {
			if (listed{ID: id}).is(name) != want {
				t.Errorf("%s answers to %s: want %t", id, name, want)
			}
		}
	}
}
