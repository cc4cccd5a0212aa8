package brain

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// MaxThen is the most goals that one answer may queue.
const MaxThen = 6

// maxOrders is the most that are read from one answer. It is more than any list may have, so that none is cut short unnoticed.
const maxOrders = 200

// ParseAnswer reads a language model's text. It looks past thinking, prose and a Markdown fence, and leaves out a field of the wrong type.
// The action must be an option, unless the answer has orders or a reply, or was not asked for one. It is then taken to be the last.
func ParseAnswer(text string, q Question) (Answer, error) {
	text, _ = CutThinking(text)
	if text == "" {
		return Answer{}, Faultf(BadAnswer, "its answer was empty")
	}
	f := answerIn(text)
	if f == nil && q.Hearsay && declines.MatchString(text) {
		return Answer{}, Faultf(Censored, "a request was blocked: the model declined it")
	} else if f == nil {
		return Answer{}, Faultf(BadAnswer, "its answer was not a whole JSON object")
	}
	a := Answer{
		Thoughts: f.word("thoughts"), Goal: f.word("goal"), Plan: f.word("plan"), Action: f.word("action"), Count: f.number("count", 0, 999),
		Say: f.word("say"), Note: f.word("note"), Mark: f.word("mark"), Mission: strings.ToLower(f.word("mission")),
	}
	if len(q.Verbs) > 0 {
		a.Orders = f.orders()
	}
	if command, _ := f[string(FieldCommand)].(string); q.Commands {
		a.Command = strings.TrimSpace(command)
	}
	if q.Replies {
		a.Reply = f.word("reply")
	}
	if !slices.Contains(q.Options, a.Action) {
		switch {
		case len(a.Orders) > 0 || a.Reply != "":
		case !q.IsBrief() || q.Only[0] == FieldAction:
			return Answer{}, Faultf(BadAnswer, "its action was not one of the options")
		case f[string(q.Only[0])] == nil:
			return Answer{}, Faultf(BadAnswer, "its answer had no %s", q.Only[0])
		case q.Only[0] == FieldOrders:
			a.Mission = Unclear
		}
		a.Action = q.Options[len(q.Options)-1]
	}
	then, _ := f["then"].([]any)
	for _, v := range then {
		if id, _ := v.(string); len(a.Then) < MaxThen && strings.Contains(id, ":") && len(id) <= 100 {
			a.Then = append(a.Then, id)
		}
	}
	return a, nil
}

// fields is a JSON object that a model has written.
type fields map[string]any

// answerIn returns the JSON object that a text gives as its answer, or nil. That begins a line or ends the text, since one in the midst
// of a sentence is a draft. Of several it is the last, unless the text also opens with one, and either could be meant.
func answerIn(text string) (answer fields) {
	var opening fields
	for read := 0; ; {
		at := objectStart.FindStringIndex(text[read:])
		if at == nil {
			break
		}
		var f fields
		start := read + at[0]
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		err := decoder.Decode(&f)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			answer, read = nil, start+max(int(syntax.Offset)-1, 1)
			continue
		} else if err != nil {
			return nil
		}
		read = start + int(decoder.InputOffset())
		if unfenced(text[:start]) == "" {
			opening = f
		}
		if line := text[strings.LastIndexByte(text[:start], '\n')+1 : start]; unfenced(line) == "" || strings.Trim(text[read:], " \r\n`.") == "" {
			answer = f
		}
	}
	if opening != nil && !reflect.DeepEqual(opening, answer) {
		return nil
	}
	return answer
}

var (
	objectStart = regexp.MustCompile(`\{\s*"`)
	declines    = regexp.MustCompile(`(?i)\bI(['’]m| am)? (can['’]?t|cannot|won['’]t|will not|unable to|not able to) (help|assist|comply|engage|respond|continue|do)`)
)

func (f fields) word(name string) string {
	s, _ := f[name].(string)
	s = strings.TrimSpace(s)
	if slices.Contains([]string{"none", "null", "n/a"}, strings.ToLower(s)) {
		return ""
	}
	return s
}

func (f fields) number(name string, least, most float64) int {
	n, _ := f[name].(float64)
	return int(min(max(n, least), most))
}

// orders also takes them as text, as a model that is not held to the schema may give them.
func (f fields) orders() (orders []Order) {
	if whole := f.word("orders"); whole != "" {
		return []Order{{Do: whole}}
	}
	list, _ := f["orders"].([]any)
	for _, v := range list[:min(len(list), maxOrders)] {
		o, isObject := v.(map[string]any)
		if !isObject {
			o = fields{"do": v}
		}
		if f := fields(o); f.word("do") != "" {
			orders = append(orders, Order{f.word("do"), f.word("what"), f.number("count", -1, math.MaxInt32), f.word("with"), f.word("when"), f.word("until")})
		}
	}
	return orders
}
