package worldparse

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Version is the protocol that this package speaks.
const Version = 1

// MaxName is the most characters in a hero's name.
const MaxName = 40

// Limits on one message. Each is far above what a real game needs.
const (
	MaxLine      = 1 << 20
	maxNesting   = 64
	maxStats     = 256
	maxWorn      = 256
	maxID        = 1024 // bytes in what names an area, a thing or its kind
	maxViewCells = 1 << 18
	maxThings    = 4096
	maxEvents    = 1024
	maxEntries   = 4096 // in each part of a rulebook
)

// Hello is a hero's first message.
type Hello struct {
	Protocol int    `json:"protocol"`
	Name     string `json:"name"`
	Token    string `json:"token,omitempty"`
	Password string `json:"password,omitempty"`
}

// Welcome is the server's answer to Hello.
type Welcome struct {
	Protocol int            `json:"protocol"`
	World    string         `json:"world"`
	Token    string         `json:"token"`
	TickMS   float64        `json:"tick_ms"`
	Rulebook world.Rulebook `json:"rules"`
}

// The codes of a [Farewell].
const (
	CodeProtocol  = "protocol"
	CodeNameTaken = "name_taken"
	CodeBadToken  = "bad_token"
	CodeDenied    = "denied"
	CodeReplaced  = "replaced"
	CodeBadLine   = "bad_line"
	CodeFull      = "full"
	CodeShutdown  = "shutdown"
	CodeTooFast   = "too_fast"
)

// Farewell is the "error" message, which comes before a server closes.
type Farewell struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (f Farewell) Error() string {
	return fmt.Sprintf("the server said %s: %s", world.Clip(f.Code, 40), world.Clip(f.Message, 400))
}

// Final reports whether coming back is pointless. A code that the protocol
// does not list is not final, since what is unknown is never fatal.
func (f Farewell) Final() bool {
	switch f.Code {
	case CodeProtocol, CodeNameTaken, CodeBadToken, CodeDenied, CodeReplaced, CodeBadLine:
		return true
	}
	return false
}

// Other is a message of a type that this version does not know.
type Other struct{ Type string }

// ErrBadLine marks a line that could not be read. The wire is still usable.
var ErrBadLine = errors.New("bad line")

// Decode reads one line as a Hello, Welcome, Farewell, world.Frame, world.Act
// or Other. Its errors wrap ErrBadLine.
func Decode(line []byte) (any, error) {
	msg, err := decode(bytes.TrimPrefix(line, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("%w %q: %w", ErrBadLine, world.Clip(string(line[:min(len(line), 400)]), 60), err)
	}
	return msg, nil
}

func decode(line []byte) (any, error) {
	var head struct {
		Type string          `json:"type"`
		You  json.RawMessage `json:"you"`
	}
	if err := atMost("levels of nesting", nesting(line), maxNesting); err != nil {
		return nil, err
	} else if err := json.Unmarshal(line, &head); err != nil {
		return nil, err
	}
	switch head.Type {
	case "":
		return nil, errors.New(`it has no "type"`)
	case "hello":
		return as[Hello](line)
	case "error":
		return as[Farewell](line)
	case "act":
		return decodeAct(line)
	case "welcome":
		w, err := as[Welcome](line)
		return w, errors.Join(err, checkRulebook(&w.Rulebook))
	case "tick":
		f, err := as[world.Frame](line)
		if err == nil && !f.Ends() && (len(head.You) == 0 || head.You[0] != '{') {
			return nil, errors.New(`the tick has no "you"`)
		}
		return f, errors.Join(err, checkFrame(f))
	}
	return Other{head.Type}, nil
}

// nesting is how deep the brackets of a JSON text go.
func nesting(line []byte) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth--
		}
	}
	return deepest
}

func as[T any](line []byte) (T, error) {
	var v T
	err := json.Unmarshal(line, &v)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && (strings.HasPrefix(wrong.Value, "number ") || added(wrong)) {
		// Many languages write 3 as 3.0, and some games deal in halves.
		var loose any
		_ = json.Unmarshal(line, &loose) // It has just been read as JSON.
		line, err = json.Marshal(rounded(loose))
		if err == nil {
			v = *new(T)
			err = json.Unmarshal(line, &v)
		}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && added(wrong) {
		return v, nil // All else has been read.
	}
	return v, err
}

// laterFields are those that protocol 1 has gained since its first release, by the type that has them.
var laterFields = map[string][]string{
	"Frame": {"dark", "lag"}, "You": {"asleep", "facing", "worn"}, "Event": {"items"}, "Thing": {"risk"}, "Act": {"command"},
	"Rulebook": {"acts", "facing", "rooms", "sleep"}, "Sleeping": {"restores", "ticks"}, "Ripening": {"into", "ticks", "within"},
	"Tile": {"chance", "deadly", "frail", "in", "leaves", "low", "ripens", "yield"}, "Item": {"armour", "deflects", "limit", "slot"},
	"Creature": {"in", "missile", "nocturnal", "range", "restores"}, "Recipe": {"near", "on"},
}

// added reports whether a value of the wrong type is in one of those. An older server may use its name for something of its own.
func added(wrong *json.UnmarshalTypeError) bool {
	return slices.Contains(laterFields[wrong.Struct], wrong.Field[strings.LastIndex(wrong.Field, ".")+1:])
}

// fractional lists the fields that may have fractions.
var fractional = []string{"value", "tick_ms", "pace", "chance"}

// rounded makes whole numbers, away from zero, of all other fields.
func rounded(v any) any {
	switch v := v.(type) {
	case float64:
		return math.Copysign(math.Ceil(math.Abs(v)), v)
	case []any:
		for i := range v {
			v[i] = rounded(v[i])
		}
	case map[string]any:
		for name := range v {
			if _, number := v[name].(float64); !number || !slices.Contains(fractional, name) {
				v[name] = rounded(v[name])
			}
		}
	}
	return v
}

// decodeAct keeps an act whose arguments have the wrong type, with no verb,
// so that the server can refuse it as invalid and keep the connection.
func decodeAct(line []byte) (world.Act, error) {
	act, err := as[world.Act](line)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return world.Act{ID: act.ID, Say: act.Say}, nil
	}
	return act, err
}

func checkFrame(f world.Frame) error {
	cells := 0
	for _, row := range f.View.Rows {
		for range row {
			cells++
		}
	}
	longest := len(f.You.Area)
	for _, t := range f.Things {
		longest = max(longest, len(t.ID), len(t.Kind))
	}
	gift := 0
	for _, e := range f.Events {
		gift = max(gift, len(e.Items))
	}
	return errors.Join(
		atMost("bytes in an id", longest, maxID),
		atMost("stats", len(f.You.Stats), maxStats),
		atMost("kinds of item in the bag", len(f.You.Bag), maxEntries),
		atMost("items worn", len(f.You.Worn), maxWorn),
		atMost("kinds of item in a gift", gift, maxEntries),
		atMost("cells in view", cells, maxViewCells),
		atMost("things", len(f.Things), maxThings),
		atMost("events", len(f.Events), maxEvents),
		checkRulebook(f.Rulebook))
}

func checkRulebook(r *world.Rulebook) error {
	if r == nil {
		return nil
	}
	dropHollow(r)
	if min(r.Wrap[0], r.Wrap[1]) < 0 || max(r.Wrap[0], r.Wrap[1]) > world.MaxCoord {
		return fmt.Errorf("wrap %v is not a width and a height", r.Wrap)
	}
	return atMost("entries in one part of the rulebook", max(r.Entries(), len(r.Acts)), maxEntries)
}

func atMost(what string, n, limit int) error {
	if n > limit {
		return fmt.Errorf("%d %s is past the limit of %d", n, what, limit)
	}
	return nil
}

// Encode writes a Hello, Welcome, Farewell, world.Frame or world.Act as one
// line, without its newline.
func Encode(msg any) ([]byte, error) {
	var kind string
	switch msg.(type) {
	case Hello:
		kind = "hello"
	case Welcome:
		kind = "welcome"
	case Farewell:
		kind = "error"
	case world.Frame:
		kind = "tick"
	case world.Act:
		kind = "act"
	default:
		return nil, fmt.Errorf("the line protocol has no message for %T", msg)
	}
	body, err := json.Marshal(msg)
	if err != nil {
		return nil, err
	}
	return append([]byte(`{"type":"`+kind+`",`), body[1:]...), nil
}

// dropHollow takes out the parts that name nothing, as they do when an older server means something else by them.
func dropHollow(r *world.Rulebook) {
	r.Rooms = false // No frame of this protocol has one.
	if r.Sleep != nil && r.Sleep.Restores == "" {
		r.Sleep = nil
	}
	for name, t := range r.Tiles {
		if t.Ripens != nil && t.Ripens.Into == "" {
			t.Ripens = nil
			r.Tiles[name] = t
		}
	}
}
