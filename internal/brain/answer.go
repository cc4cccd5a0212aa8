package brain

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// MaxThen is the most goals that one answer may queue.
const MaxThen = 6

// Schema is the JSON schema of an answer to q. Its fields are in the order
// that a model should write them: reasons before the choice.
func Schema(q Question) json.RawMessage {
	text := func(most int) string { return fmt.Sprintf(`{"type":"string","maxLength":%d}`, most) }
	oneOf := func(values ...string) string {
		list, _ := json.Marshal(values) //nolint:errchkjson // Strings always marshal.
		return fmt.Sprintf(`{"type":"string","enum":%s}`, list)
	}
	fields := [][2]string{{"thoughts", text(240)}, {"action", oneOf(q.Options...)}}
	if q.Purpose != ForReflex {
		later := q.Later
		if len(later) == 0 {
			later = []string{"none"}
		}
		fields = [][2]string{
			fields[0], {"goal", text(80)}, {"plan", text(160)}, fields[1],
			{"count", `{"type":"integer","minimum":0,"maximum":99}`},
			{"then", fmt.Sprintf(`{"type":"array","maxItems":%d,"items":%s}`, MaxThen, oneOf(later...))},
			{"say", text(120)}, {"note", text(100)}, {"mark", text(60)},
			{"mission", oneOf("working", "done", "impossible", "none")},
		}
	}
	var properties, names []string
	for _, f := range fields {
		properties, names = append(properties, `"`+f[0]+`":`+f[1]), append(names, `"`+f[0]+`"`)
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(properties, ","), strings.Join(names, ","))
}

// ParseAnswer reads a language model's text. It looks past a Markdown fence,
// and leaves out a field of the wrong type, but the action must be an option.
func ParseAnswer(text string, q Question) (Answer, error) {
	if _, after, thought := strings.Cut(text, "</think>"); thought && strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		text = after
	}
	if strings.TrimSpace(text) == "" {
		return Answer{}, Faultf(BadAnswer, "its answer was empty")
	}
	var fields map[string]any
	if err := json.NewDecoder(strings.NewReader(text[max(strings.IndexByte(text, '{'), 0):])).Decode(&fields); err != nil {
		return Answer{}, Faultf(BadAnswer, "its answer was not a whole JSON object")
	}
	word := func(name string) string {
		s, _ := fields[name].(string)
		s = strings.TrimSpace(s)
		if slices.Contains([]string{"none", "null", "n/a"}, strings.ToLower(s)) {
			return ""
		}
		return s
	}
	a := Answer{
		Thoughts: word("thoughts"), Goal: word("goal"), Plan: word("plan"), Action: word("action"),
		Say: word("say"), Note: word("note"), Mark: word("mark"), Mission: strings.ToLower(word("mission")),
	}
	if !slices.Contains(q.Options, a.Action) {
		return Answer{}, Faultf(BadAnswer, "its action was not one of the options")
	}
	if count, ok := fields["count"].(float64); ok {
		a.Count = int(min(max(count, 0), 999))
	}
	then, _ := fields["then"].([]any)
	for _, v := range then {
		if id, _ := v.(string); len(a.Then) < MaxThen && strings.Contains(id, ":") && len(id) <= 100 {
			a.Then = append(a.Then, id)
		}
	}
	return a, nil
}

// Tokens estimates the tokens in text, so that a budget needs no one model's
// tokenizer. A token is six letters of English, two of another alphabet, or
// any one other character.
func Tokens(text string) int {
	tokens, run := 0, 0
	for i, r := range text {
		each := 1 // characters of this sort in a token
		switch {
		case r == ' ':
			run = 0
			continue
		case unicode.IsLetter(r) && r < unicode.MaxASCII:
			each = 6
		case unicode.IsLetter(r) && r < 0x800:
			each = 2
		case unicode.IsDigit(r) && i > 0 && text[i-1] == ' ':
			tokens++ // A space joins a word, and not a number.
		}
		if run%each == 0 {
			tokens++
		}
		run++
		if each == 1 {
			run = 0
		}
	}
	return tokens
}
