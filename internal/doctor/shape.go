package doctor

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/errant/errant/internal/world"
)

// fields lists the JSON names of a struct, with those of the structs that it embeds.
func fields(t reflect.Type) map[string]reflect.Type {
	all := map[string]reflect.Type{}
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			all[name] = f.Type
		}
	}
	return all
}

// shape holds a JSON value against the type that the hero reads it into, and reports every difference by its path.
func (a *audit) shape(path string, value any, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	object, isObject := value.(map[string]any)
	list, isList := value.([]any)
	number, isNumber := value.(float64)
	_, isText := value.(string)
	_, isBool := value.(bool)
	expect := func(is bool, what string) bool {
		if !is {
			shown, _ := json.Marshal(value) //nolint:errchkjson // It has just been read as JSON.
			a.breach(path, "it must be %s, and is %s", what, world.Clip(string(shown), 40))
		}
		return is
	}
	switch kind := t.Kind(); {
	case value == nil, t == reflect.TypeFor[json.RawMessage]():
	case t == reflect.TypeFor[world.Pos](), t == reflect.TypeFor[world.Stat](), t == reflect.TypeFor[world.Wrap]():
		if expect(len(list) == 2, "a pair of numbers") {
			a.shape(path, value, reflect.TypeFor[[]int]())
		}
	case kind == reflect.String, t == reflect.TypeFor[[]byte]():
		expect(isText, "a string")
	case kind == reflect.Bool:
		expect(isBool, "true or false")
	case kind == reflect.Float64:
		expect(isNumber, "a number")
	case kind == reflect.Int:
		expect(isNumber && number == math.Trunc(number), "a whole number")
	case kind == reflect.Slice && expect(isList, "an array"):
		for i, element := range list {
			a.shape(fmt.Sprintf("%s[%d]", path, i), element, t.Elem())
		}
	case kind == reflect.Map && expect(isObject, "an object"):
		for _, name := range world.Sorted(object) {
			a.shape(path+"."+name, object[name], t.Elem())
		}
	case kind == reflect.Struct && expect(isObject, "an object"):
		a.members(path, object, t)
	}
}

func (a *audit) members(path string, object map[string]any, t reflect.Type) {
	known := fields(t)
	if kind, _ := object["kind"].(string); t == reflect.TypeFor[world.Event]() && eventFields[kind] == nil {
		return // A game's own event may use any field for its own ends.
	}
	for _, name := range world.Sorted(object) {
		inner := strings.TrimPrefix(path+"."+name, ".")
		if known[name] != nil {
			a.shape(inner, object[name], known[name])
		} else if inner != "type" {
			a.note(inner, "the protocol has no such field, so the hero ignores it")
		}
	}
}
