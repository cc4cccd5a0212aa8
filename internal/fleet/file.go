package fleet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/errant/errant/internal/world"
)

// Limits on a fleet's file.
const (
	MaxFile   = 1 << 20
	maxHeroes = 1000
)

// Setting is one key of the file, spelled as a flag is.
type Setting struct {
	Key    string
	Values []string
	Line   int
}

// Entry is one hero of the file. Its Settings leave out its name, and include those that it takes from the top.
type Entry struct {
	Name     string
	Line     int
	Settings []Setting
}

// LineError is a mistake in the file.
type LineError struct {
	Line int
	Err  error
}

func (e LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e LineError) Unwrap() error { return e.Err }

func wrong(line int, format string, args ...any) error {
	return LineError{line, fmt.Errorf(format, args...)}
}

// Read returns the heroes of a file. It knows no keys but name and count.
func Read(data []byte) (heroes []Entry, err error) {
	if len(data) > MaxFile {
		return nil, fmt.Errorf("it is past the limit of %d bytes", MaxFile)
	}
	tables, err := parse(world.Unmark(data))
	if err != nil {
		return nil, err
	} else if len(tables) == 1 {
		return nil, errors.New("it has no heroes; begin each with a line [[hero]]")
	}
	top, lines := tables[0].Settings, map[string]int{}
	if i := slices.IndexFunc(top, func(s Setting) bool { return s.Key == "name" || s.Key == "count" }); i >= 0 {
		return nil, wrong(top[i].Line, "%s belongs under a [[hero]]", top[i].Key)
	}
	for _, table := range tables[1:] {
		names, line, err := table.names()
		if err != nil {
			return nil, err
		}
		inherited := slices.DeleteFunc(slices.Clone(top), func(s Setting) bool { return table.find(s.Key) != nil })
		own := slices.DeleteFunc(table.Settings, func(s Setting) bool { return s.Key == "name" || s.Key == "count" })
		for _, name := range names {
			if lines[name] != 0 {
				return nil, wrong(line, "line %d also has a hero called %q; give each its own name", lines[name], name)
			} else if len(heroes) == maxHeroes {
				return nil, wrong(line, "a fleet has at most %d heroes", maxHeroes)
			}
			heroes, lines[name] = append(heroes, Entry{name, line, slices.Concat(inherited, own)}), line
		}
	}
	return heroes, nil
}

func (e Entry) find(key string) *Setting {
	if i := slices.IndexFunc(e.Settings, func(s Setting) bool { return s.Key == key }); i >= 0 {
		return &e.Settings[i]
	}
	return nil
}

// LineOf is the line that sets a key, or 0 if none does.
func (e Entry) LineOf(key string) int {
	if s := e.find(key); s != nil {
		return s.Line
	}
	return 0
}

// names gives a table's heroes. With a count, letters tell them apart, since some games take no digits.
func (e Entry) names() (names []string, line int, err error) {
	name, count := e.find("name"), e.find("count")
	if name == nil || len(name.Values) != 1 || strings.Trim(name.Values[0], ". ") == "" {
		return nil, 0, wrong(e.Line, "this hero needs a name, as in name = \"Ada\"")
	} else if count == nil {
		return name.Values, name.Line, nil
	}
	n, err := strconv.Atoi(strings.Join(count.Values, " "))
	if err != nil || n < 1 || n > maxHeroes {
		return nil, 0, wrong(count.Line, "count is a whole number from 1 to %d", maxHeroes)
	}
	for i := 1; i <= n; i++ {
		letters := ""
		for rest := i; rest > 0; rest = (rest - 1) / 26 {
			letters = string(rune('a'+(rest-1)%26)) + letters
		}
		names = append(names, name.Values[0]+"-"+letters)
	}
	return names, name.Line, nil
}

// parse returns the top of a file, and then each [[hero]].
func parse(data []byte) ([]Entry, error) {
	if failure, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(data, new(map[string]any))); ok {
		line, _ := failure.Position()
		if lines := bytes.Split(data, []byte("\n")); line >= 1 && line <= len(lines) && bytes.ContainsRune(lines[line-1], '\u00a0') {
			return nil, wrong(line, "it has a no-break space; type a plain one")
		}
		return nil, wrong(line, "%s; text goes in quotes, and a Windows path in 'single' ones", strings.TrimPrefix(failure.Error(), "toml: "))
	}
	var parser unstable.Parser
	parser.Reset(data)
	tables := []Entry{{}}
	for parser.NextExpression() {
		node := parser.Expression()
		var (
			words []string
			line  int
		)
		for keys := node.Key(); keys.Next(); {
			words, line = append(words, string(keys.Node().Data)), parser.Shape(keys.Node().Raw).Start.Line
		}
		key, table := strings.ToLower(strings.ReplaceAll(strings.Join(words, "."), "_", "-")), &tables[len(tables)-1]
		switch {
		case node.Kind == unstable.ArrayTable && (key == "hero" || key == "heroes"):
			tables = append(tables, Entry{Line: line})
		case node.Kind != unstable.KeyValue:
			return nil, wrong(line, "the only heading is [[hero]], with two brackets each side")
		case table.find(key) != nil:
			return nil, wrong(line, "%s is also set on line %d", key, table.find(key).Line)
		default:
			values, ok := plain(node.Value())
			if !ok {
				return nil, wrong(line, "%s takes text, a number, true or false", key)
			}
			table.Settings = append(table.Settings, Setting{key, values, line})
		}
	}
	return tables, parser.Error()
}

// plain gives a value, or those of a list, as a command line would.
func plain(value *unstable.Node) (texts []string, ok bool) {
	switch value.Kind {
	case unstable.String, unstable.Bool:
		return []string{string(value.Data)}, true
	case unstable.Integer, unstable.Float:
		return []string{strings.ReplaceAll(string(value.Data), "_", "")}, true
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			more, ok := plain(items.Node())
			if !ok {
				return nil, false
			}
			texts = append(texts, more...)
		}
		return texts, true
	}
	return nil, false
}
