package brain

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseList(t *testing.T) {
	providers := []Provider{{Kind: "big", Reads: true, Models: []string{"x", "y"}}, {Kind: "dice"}}
	for text, want := range map[string]string{
		"rules":                             "",
		"Big, rules":                        "big:x big:y",
		"big:qwen3:4b@http://u:p@host:1/v1": "big:qwen3:4b@http://u:p@host:1/v1",
		"bog":                               "one of rules, big, dice",
		"big@host:1":                        "must look like http://",
		"rules,big":                         "comes last",
		"big,dice":                          "cannot stand in",
		"":                                  "no brain called",
	} {
		list, err := ParseList(text, providers)
		var got []string
		for _, c := range list {
			got = append(got, strings.TrimSuffix(c.String()+"@"+c.URL, "@"))
		}
		if err != nil && (want == "" || !strings.Contains(err.Error(), want)) || err == nil && strings.Join(got, " ") != want {
			t.Errorf("%q gives %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestParseAnswer(t *testing.T) {
	q := Question{Options: []string{"go:a", "go:b"}}
	for text, want := range map[string]*Answer{
		`{"action":"go:b"}`: {Action: "go:b"},
		"```json\n{\"action\":\"go:a\",\"count\":2.0,\"say\":\"None\"}\n```":                                 {Action: "go:a", Count: 2},
		`<think>{"action":"go:b"}</think> {"action":"go:a"}`:                                                 {Action: "go:a"},
		`{"action":"go:a","count":"x","say":7,"then":["go:b",3,"none"],"mission":"Done"}`:                    {Action: "go:a", Then: []string{"go:b"}, Mission: "done"},
		`Perhaps {"action":"go:b","say":"draft"}. No.</think>{"action":"go:a"}`:                              {Action: "go:a"},
		`[THINK]{"action":"go:b"}[/THINK]{"action":"go:a"}`:                                                  {Action: "go:a"},
		`<|channel|>analysis<|message|>{"action":"go:b"}<|end|><|channel|>final<|message|>{"action":"go:a"}`: {Action: "go:a"},
		`First I thought {"action":"go:b"}, but my answer is {"action":"go:a"}.`:                             {Action: "go:a"},
		`<think>Hm.</think>{"action":"go:a","say":"</think> is a tag"}`:                                      {Action: "go:a", Say: "</think> is a tag"},
		`<think>{"action":"go:b"}`: nil, `<think>{"action":"go:b"}</think>`: nil, `{"action":"go:b"} No.</think>`: nil, `{"action":"go:b"} or {"action":"go:`: nil,
		"Here it is:\n{\"action\":\"go:a\"}\nGood luck!": {Action: "go:a"}, `{"action":"go:a"}<think>Why not.</think>`: {Action: "go:a"},
		`I could answer {"action":"go:b"} but that is unwise.`: nil, `{"action":"go:a"} I rejected {"action":"go:b"}`: nil,
		`{"action":"go:c"}`: nil, `{"action":"go:a"`: nil, `["go:a"]`: nil, " ": nil, "null": nil,
	} {
		got, err := ParseAnswer(text, q)
		if want == nil && err == nil || want != nil && !cmp.Equal(*want, got) {
			t.Errorf("%s gives %+v and %v", text, got, err)
		}
	}
}

func TestAModelsSizeIsReadFromItsName(t *testing.T) {
	for name, want := range map[string]float64{
		"smollm2:1.7b": 1.7e9, "SmolLM2-135M-Instruct": 135e6, "qwen3:30b-a3b": 30e9, "gemma3n:e2b": 2e9, "meta/llama-3.1-70B": 70e9,
		"mixtral:8x7b": 0, "qwen2.5-1m": 0, "llama3.2": 0, "gpt-4o-mini": 0, "model-4bit": 0,
	} {
		if got := ParametersIn(name); got != want {
			t.Errorf("%s has %g", name, got)
		}
	}
}
