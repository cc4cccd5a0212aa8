package config

import (
	"encoding/csv"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/errant/errant/internal/digest"
)

// Value is a field of a Config that can be set from text. A flag package can take it as it is.
type Value interface {
	Set(text string) error
	String() string
	// Type names the sort of value, as pflag would.
	Type() string
}

// codec turns one type of value into text and back.
type codec[T any] struct {
	typ    string
	parse  func(string) (T, error)
	format func(T) string
}

var (
	text    = codec[string]{"string", func(s string) (string, error) { return s, nil }, func(s string) string { return s }}
	boolean = codec[bool]{"bool", strconv.ParseBool, strconv.FormatBool}
	number  = codec[float64]{
		"float64",
		func(s string) (float64, error) { return strconv.ParseFloat(s, 64) },
		func(f float64) string { return strconv.FormatFloat(f, 'g', -1, 64) },
	}
	unsigned = codec[uint64]{
		"uint64",
		func(s string) (uint64, error) { return strconv.ParseUint(s, 0, 64) },
		func(n uint64) string { return strconv.FormatUint(n, 10) },
	}
	count      = codec[int]{"n", parseCount, strconv.Itoa}
	countOrAll = codec[int]{"n|all", parseCountOrAll, formatCountOrAll}
	duration   = codec[time.Duration]{"duration", parseDuration, formatDuration}
	age        = codec[time.Duration]{"duration", digest.ParseSpan, formatDuration}
)

// value is a Value made of functions.
type value struct {
	typ string
	set func(string) error
	get func() string
}

func (v value) Set(text string) error { return v.set(text) }
func (v value) String() string        { return v.get() }
func (v value) Type() string          { return v.typ }

// bind makes a Value of a field.
func (c codec[T]) bind(field *T) Value {
	return c.value(func(v T) { *field = v }, func() T { return *field })
}

// optional makes a Value of a field that stays nil until it is set. Until then it reads as shown.
func (c codec[T]) optional(field **T, shown T) Value {
	return c.value(func(v T) { *field = &v }, func() T {
		if *field == nil {
			return shown
		}
		return **field
	})
}

func (c codec[T]) value(store func(T), load func() T) Value {
	set := func(text string) error {
		v, err := c.parse(text)
		if err != nil {
			return err
		}
		store(v)
		return nil
	}
	return value{c.typ, set, func() string { return c.format(load()) }}
}

// repeated makes a Value that gains an element each time that it is set.
func repeated(field *[]string) Value {
	set := func(text string) error {
		*field = append(*field, text)
		return nil
	}
	return value{"stringArray", set, func() string { return strings.Join(*field, ",") }}
}

// commaSeparated is like repeated, but one text may hold several elements.
func commaSeparated(field *[]string) Value {
	set := func(text string) error {
		if text == "" {
			return nil
		}
		elements, err := csv.NewReader(strings.NewReader(text)).Read()
		if err != nil {
			return err
		}
		*field = append(*field, elements...)
		return nil
	}
	return value{"stringSlice", set, func() string { return strings.Join(*field, ",") }}
}

func parseCount(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 0 {
		return 0, errors.New("give a whole number, zero or more")
	}
	return int(n), nil
}

// parseCountOrAll reads a cap, which is zero for none.
func parseCountOrAll(text string) (int, error) {
	if strings.EqualFold(text, "all") {
		return 0, nil
	}
	n, err := parseCount(text)
	if err != nil {
		return 0, errors.New("give a whole number, or all")
	}
	return n, nil
}

func formatCountOrAll(n int) string {
	if n == 0 {
		return "all"
	}
	return strconv.Itoa(n)
}

// parseDuration reads a length of time that is not negative. A bare number is milliseconds.
func parseDuration(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "ms"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return 0, errors.New("give a length of time, such as 450ms or 4s")
	}
	return d, nil
}

// formatDuration gives no time as a bare 0, which help does not show as a default.
func formatDuration(d time.Duration) string {
	if d == 0 {
		return "0"
	}
	return d.String()
}
