package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/errant/errant/internal/world"
)

// printJSON writes the one document that --json puts on standard output.
func (c console) printJSON(v any) error {
	data, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.out, terminalSafe(data))
	return err
}

// jsonArray writes an array as its elements come, one to a line.
type jsonArray struct {
	out       io.Writer
	separator string
}

func beginJSONArray(out io.Writer) *jsonArray {
	fmt.Fprint(out, "[")
	return &jsonArray{out: out, separator: "\n"}
}

func (a *jsonArray) add(v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	fmt.Fprint(a.out, a.separator, terminalSafe(data))
	a.separator = ",\n"
	return nil
}

func (a *jsonArray) end() { fmt.Fprintln(a.out, "\n]") }

// terminalSafe escapes the characters that JSON allows and a terminal obeys.
func terminalSafe(data []byte) string {
	var b strings.Builder
	for _, r := range string(data) {
		if r > '~' && world.Printable(string(r)) != string(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
