package brain

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// MaxThen is the most goals that one answer may queue.
const MaxThen = 6

// maxOrders is the most that are read from one answer. It is more than any list may have, so that none is cut short unnoticed.
const maxOrders = 200

// field is a property of a JSON schema.
type field struct{ name, schema string }

func textUpTo(most int) string { return fmt.Sprintf(`{"type":"string","maxLength":%d}`, most) }

func oneOf(values ...string) string {
	list, _ := json.Marshal(values) //nolint:errchkjson // Strings always marshal.
	return fmt.Sprintf(`{"type":"string","enum":%s}`, list)
}

// object requires all of its fields, and keeps their order.
func object(fields ...field) string {
	var properties, names []string
	for _, f := range fields {
		properties, names = append(properties, `"`+f.name+`":`+f.schema), append(names, `"`+f.name+`"`)
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(properties, ","), strings.Join(names, ","))
}

// Schema is the JSON schema of an answer to q. Its fields are in the order
// that a model should write them: reasons before the choice.
func Schema(q Question) json.RawMessage {
	first, action := []field{{"thoughts", textUpTo(240)}}, field{"action", oneOf(q.Options...)}
	if q.Purpose == ForReflex {
		return json.RawMessage(object(first[0], action))
	}
	later, verdicts := q.Later, []string{"working", "done", "impossible", "none"}
	if len(later) == 0 {
		later = []string{"none"}
	}
	if len(q.Verbs) > 0 {
		order := object(field{"do", oneOf(q.Verbs...)}, field{"what", textUpTo(200)}, field{"count", `{"type":"integer"}`},
			field{"with", textUpTo(60)}, field{"when", textUpTo(60)}, field{"until", textUpTo(60)})
		first, verdicts = append(first, field{"orders", `{"type":"array","items":` + order + `}`}), append(verdicts, Unclear)
	}
	if q.Replies {
		first = append(first, field{"reply", textUpTo(300)})
	}
	return json.RawMessage(object(append(first,
		field{"goal", textUpTo(80)}, field{"plan", textUpTo(160)}, action,
		field{"count", `{"type":"integer","minimum":0,"maximum":99}`},
		field{"then", fmt.Sprintf(`{"type":"array","maxItems":%d,"items":%s}`, MaxThen, oneOf(later...))},
		field{"say", textUpTo(120)}, field{"note", textUpTo(100)}, field{"mark", textUpTo(60)},
		field{"mission", oneOf(verdicts...)},
	)...))
}

// ParseAnswer reads a language model's text. It looks past a Markdown fence, and leaves out a field of the wrong type.
// The action must be an option, unless the answer has orders or a reply. It is then taken to be the last.
func ParseAnswer(text string, q Question) (Answer, error) {
	if _, after, thought := strings.Cut(text, "</think>"); thought && strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		text = after
	}
	if strings.TrimSpace(text) == "" {
		return Answer{}, Faultf(BadAnswer, "its answer was empty")
	}
	var f fields
	if err := json.NewDecoder(strings.NewReader(text[max(strings.IndexByte(text, '{'), 0):])).Decode(&f); err != nil {
		return Answer{}, Faultf(BadAnswer, "its answer was not a whole JSON object")
	}
	a := Answer{
		Thoughts: f.word("thoughts"), Goal: f.word("goal"), Plan: f.word("plan"), Action: f.word("action"), Count: f.number("count", 0, 999),
		Say: f.word("say"), Note: f.word("note"), Mark: f.word("mark"), Mission: strings.ToLower(f.word("mission")),
	}
	if len(q.Verbs) > 0 {
		a.Orders = f.orders()
	}
	if q.Replies {
		a.Reply = f.word("reply")
	}
	if !slices.Contains(q.Options, a.Action) {
		if len(a.Orders) == 0 && a.Reply == "" {
			return Answer{}, Faultf(BadAnswer, "its action was not one of the options")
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
