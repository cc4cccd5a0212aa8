package worldparse_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/world"
	"github.com/errant/errant/worldparse"
)

func ExampleDecode() {
	msg, err := worldparse.Decode([]byte(`{"type": "act", "id": 7, "do": "move", "dir": "north"}`))
	if act, ok := msg.(world.Act); ok {
		fmt.Println(act.ID, world.Pos{X: 3, Y: 3}.Step(act.Dir), err)
	}
	// Output: 7 {3 2} <nil>
}

func ExampleEncode() {
	line, err := worldparse.Encode(worldparse.Farewell{Code: "denied", Message: "No bots here."})
	fmt.Println(string(line), err)
	// Output: {"type":"error","code":"denied","message":"No bots here."} <nil>
}

// fill sets every field, so that one which the protocol lacks, or spells otherwise, is lost on the way.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Map:
		element := reflect.New(v.Type().Elem()).Elem()
		fill(element)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("a"), element)
	case reflect.String:
		v.SetString("a")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

func TestEveryPublicFieldIsOneOfTheProtocols(t *testing.T) {
	for _, blank := range []any{&worldparse.Hello{}, &worldparse.Welcome{}, &worldparse.Farewell{}, &world.Frame{}, &world.Act{}} {
		fill(reflect.ValueOf(blank).Elem())
		sent := reflect.ValueOf(blank).Elem().Interface()
		line, err := worldparse.Encode(sent)
		got := reflect.New(reflect.TypeOf(sent))
		if err == nil {
			err = json.Unmarshal(line, got.Interface())
		}
		if diff := cmp.Diff(sent, got.Elem().Interface()); err != nil || diff != "" {
			t.Errorf("%T comes back with %v\n%s", sent, err, diff)
		}
	}
}

func TestWhatIsNoMessage(t *testing.T) {
	if _, err := worldparse.Encode(world.Pos{}); err == nil {
		t.Error("a cell is encoded")
	}
	if msg, err := worldparse.Decode([]byte("hello")); err == nil {
		t.Errorf("a word is decoded as %v", msg)
	}
	if msg, err := worldparse.Decode([]byte(`{"type": "weather"}`)); msg != nil || err != nil {
		t.Errorf("a later release's message gives %v, %v", msg, err)
	}
}
