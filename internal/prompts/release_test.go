package prompts

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// released holds the first release's templates, and a list of all that a template could read. It is never regenerated.
const released = "../../cmd/errant/testdata/prompts1"

// readable lists, as paths, the fields and the methods that a template can reach from a value of some type.
func readable(path string, t reflect.Type, depth int) (paths []string) {
	for m := range t.Methods() {
		paths = append(paths, path+"."+m.Name+"()")
	}
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || depth == 0 {
		return paths
	}
	for _, f := range reflect.VisibleFields(t) {
		if f.IsExported() {
			paths = append(append(paths, path+"."+f.Name), readable(path+"."+f.Name, f.Type, depth-1)...)
		}
	}
	return paths
}

func TestAllThatATemplateOfTheFirstReleaseCouldReadIsStillThere(t *testing.T) {
	var now []string
	for _, name := range []string{"master", "option", "step", "state", "verdict", "self"} {
		now = append(now, readable(name, reflect.TypeOf(sample(name)), 3)...)
	}
	text, err := os.ReadFile(released + "/fields.txt")
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(text)) {
		if !slices.Contains(now, path) {
			t.Errorf("%s is gone", path)
		}
	}
}

func TestTheTemplatesOfTheFirstReleaseStillLoad(t *testing.T) {
	set, err := Load(released)
	if err != nil || len(set.own) != 20 {
		t.Fatalf("they give %v", err)
	}
}
