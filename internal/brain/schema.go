package brain

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Field names a part of an answer.
type Field string

// The fields that a brief question may ask for.
const (
	FieldAction  Field = "action"
	FieldCommand Field = "command"
	FieldMission Field = "mission"
	FieldOrders  Field = "orders"
	FieldReply   Field = "reply"
	FieldSay     Field = "say"
)

// briefOrders is the most that a small model may write at once. Left to itself, one can go on for ever.
const briefOrders = 8

// Schema is the JSON schema of an answer to q. Its fields are in the order
// that a model should write them: reasons before the choice.
func Schema(q Question) json.RawMessage { return schemaWriter{bounded: true}.answer(q) }

// PlainSchema is Schema without its bounds and patterns, which not every server takes.
func PlainSchema(q Question) json.RawMessage { return schemaWriter{}.answer(q) }

// Outline is PlainSchema without the options, so that it is the same from turn to turn.
func Outline(q Question) json.RawMessage { return schemaWriter{outline: true}.answer(q) }

type schemaWriter struct{ bounded, outline bool }

// property is a field and its schema.
type property struct {
	name   Field
	schema string
}

func (w schemaWriter) answer(q Question) json.RawMessage {
	all, action := []property{{"thoughts", w.text(240)}}, property{FieldAction, w.id(q.Options)}
	if q.Purpose == ForReflex {
		return json.RawMessage(object(all[0], action))
	}
	later, verdicts := q.Later, []string{"working", "done", "impossible", "none"}
	if len(later) == 0 {
		later = []string{"none"}
	}
	if len(q.Verbs) > 0 {
		all, verdicts = append(all, property{FieldOrders, w.orders(q)}), append(verdicts, Unclear)
	}
	if q.Replies {
		all = append(all, property{FieldReply, w.text(300)})
	}
	all = append(all, property{"goal", w.text(80)}, property{"plan", w.text(160)}, action)
	if q.Commands {
		all = append(all, property{FieldCommand, w.text(80)})
	}
	all = append(all,
		property{"count", `{"type":"integer"` + w.bound("minimum", 0) + w.bound("maximum", 99) + `}`},
		property{"then", `{"type":"array"` + w.bound("maxItems", MaxThen) + `,"items":` + w.id(later) + `}`},
		property{FieldSay, w.text(120)}, property{"note", w.text(100)}, property{"mark", w.text(60)},
		property{FieldMission, oneOf(verdicts...)},
	)
	if q.IsBrief() {
		all = slices.DeleteFunc(all, func(p property) bool { return !slices.Contains(q.Only, p.name) })
	}
	return json.RawMessage(object(all...))
}

func (w schemaWriter) orders(q Question) string {
	if q.Pattern != "" {
		return `{"type":"array"` + w.bound("maxItems", briefOrders) + `,"items":{"type":"string"` + w.bound("pattern", q.Pattern) + `}}`
	}
	order := object(property{"do", oneOf(q.Verbs...)}, property{"what", w.text(200)}, property{"count", `{"type":"integer"}`},
		property{"with", w.text(60)}, property{"when", w.text(60)}, property{"until", w.text(60)})
	return `{"type":"array","items":` + order + `}`
}

// bound is a keyword that narrows a type, with a comma before it.
func (w schemaWriter) bound(keyword string, value any) string {
	if !w.bounded {
		return ""
	}
	return `,"` + keyword + `":` + literal(value)
}

func (w schemaWriter) text(most int) string {
	return `{"type":"string"` + w.bound("maxLength", most) + `}`
}

func (w schemaWriter) id(options []string) string {
	if w.outline {
		return w.text(0)
	}
	return oneOf(options...)
}

func oneOf(values ...string) string { return `{"type":"string","enum":` + literal(values) + `}` }

func literal(value any) string {
	text, _ := json.Marshal(value) //nolint:errchkjson // Strings and numbers always marshal.
	return string(text)
}

// object requires all of its properties, and keeps their order.
func object(all ...property) string {
	var properties, names []string
	for _, p := range all {
		properties, names = append(properties, literal(p.name)+":"+p.schema), append(names, literal(p.name))
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(properties, ","), strings.Join(names, ","))
}
