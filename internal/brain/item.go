package brain

import (
	"encoding/json"
	"strconv"
)

// Type is the form of one of a System-1 model's questions.
type Type string

// The types of an Item.
const (
	TypeChoice Type = "choice"
	TypeScore  Type = "score" // its criteria are levels, lowest first, and need no labels
	TypeYesNo  Type = "noul"  // its criteria describe no and then yes
)

// Item is one typed question about a state.
type Item struct {
	// ID names the answer. The model does not see it.
	ID           string
	Type         Type
	Instructions string
	Criteria     []Criterion
}

// Criterion is one possible answer to an Item.
type Criterion struct{ Label, Text string }

// Key is the name under which criterion i is answered.
func (item Item) Key(i int) string {
	switch item.Type {
	case TypeScore:
		return strconv.Itoa(i)
	case TypeYesNo:
		return strconv.FormatBool(i == 1)
	}
	return item.Criteria[i].Label
}

// Items are the questions of one request.
type Items []Item

// MarshalJSON writes the "questions" of /v1/systemone. It keeps the order of the criteria, on which a rotation depends.
func (items Items) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	put := func(before, text string) {
		quoted, _ := json.Marshal(text) //nolint:errchkjson // A string always marshals.
		out = append(append(out, before...), quoted...)
	}
	comma := func(i int) string { return ","[:min(i, 1)] }
	for i, item := range items {
		put(comma(i), item.ID)
		put(`:{"type":`, string(item.Type))
		put(`,"instructions":`, item.Instructions)
		brackets := "{}"
		if item.Type == TypeScore {
			brackets = "[]"
		}
		out = append(append(out, `,"criteria":`...), brackets[0])
		for j, c := range item.Criteria {
			if item.Type == TypeScore {
				put(comma(j), c.Text)
				continue
			}
			put(comma(j), item.Key(j))
			if c.Text == "" {
				out = append(out, ":null"...)
			} else {
				put(":", c.Text)
			}
		}
		out = append(out, brackets[1], '}')
	}
	return append(out, '}'), nil
}
