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
)

// Limits on a fleet's file.
const (
	maxFile   = 1 << 20
	maxHeroes = 1000
)

// keyValue is one key of the file, spelled as a flag is.
type keyValue struct {
	key    string
	values []string
	line   int
}

// entry is one hero of the file. Its keys leave out its name, and include those that it takes from the top.
type entry struct {
	name string
	line int
	keys []keyValue
}

// lineError is a mistake in the file.
type lineError struct {
	line int
	err  error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e lineError) Unwrap() error { return e.err }

func errorAt(line int, format string, args ...any) error {
	return lineError{line, fmt.Errorf(format, args...)}
}

// parseHeroes returns the heroes of a file. It knows no keys but name and count.
func parseHeroes(data []byte) (heroes []entry, err error) {
	tables, err := parseTables(data)
	if err != nil {
		return nil, err
	}
	if len(tables) == 1 {
		return nil, errors.New("it has no heroes; begin each with a line [[hero]]")
	}
	top, lines := tables[0].keys, map[string]int{}
	if i := slices.IndexFunc(top, namesHeroes); i >= 0 {
		return nil, errorAt(top[i].line, "%s belongs under a [[hero]]", top[i].key)
	}
	for _, table := range tables[1:] {
		names, line, err := table.names()
		if err != nil {
			return nil, err
		}
		inherited := slices.DeleteFunc(slices.Clone(top), func(s keyValue) bool { return table.find(s.key) != nil })
		own := slices.DeleteFunc(table.keys, namesHeroes)
		for _, name := range names {
			if lines[name] != 0 {
				return nil, errorAt(line, "line %d also has a hero called %q; give each its own name", lines[name], name)
			}
			if len(heroes) == maxHeroes {
				return nil, errorAt(line, "a fleet has at most %d heroes", maxHeroes)
			}
			heroes = append(heroes, entry{name, line, slices.Concat(inherited, own)})
			lines[name] = line
		}
	}
	return heroes, nil
}

// namesHeroes reports whether a key says which heroes a table has, and not how they play.
func namesHeroes(kv keyValue) bool { return kv.key == "name" || kv.key == "count" }

func (e entry) find(key string) *keyValue {
	if i := slices.IndexFunc(e.keys, func(s keyValue) bool { return s.key == key }); i >= 0 {
		return &e.keys[i]
	}
	return nil
}

// lineOf is the line that sets a key, or 0 if none does.
func (e entry) lineOf(key string) int {
	if s := e.find(key); s != nil {
		return s.line
	}
	return 0
}

// names gives a table's heroes. With a count, letters tell them apart, since some games take no digits.
func (e entry) names() (names []string, line int, err error) {
	name, count := e.find("name"), e.find("count")
	if name == nil || len(name.values) != 1 || strings.Trim(name.values[0], ". ") == "" {
		return nil, 0, errorAt(e.line, "this hero needs a name, as in name = \"Ada\"")
	}
	if count == nil {
		return name.values, name.line, nil
	}
	n, err := strconv.Atoi(strings.Join(count.values, " "))
	if err != nil || n < 1 || n > maxHeroes {
		return nil, 0, errorAt(count.line, "count is a whole number from 1 to %d", maxHeroes)
	}
	for i := 1; i <= n; i++ {
		letters := ""
		for rest := i; rest > 0; rest = (rest - 1) / 26 {
			letters = string(rune('a'+(rest-1)%26)) + letters
		}
		names = append(names, name.values[0]+"-"+letters)
	}
	return names, name.line, nil
}

// parseTables returns the top of a file, and then each [[hero]]. The file is read
// twice: the decoder finds every mistake of syntax, and only the parser knows the line of each key.
func parseTables(data []byte) ([]entry, error) {
	if failure, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal(data, new(map[string]any))); ok {
		line, _ := failure.Position()
		if lines := bytes.Split(data, []byte("\n")); line >= 1 && line <= len(lines) && bytes.ContainsRune(lines[line-1], '\u00a0') {
			return nil, errorAt(line, "it has a no-break space; type a plain one")
		}
		return nil, errorAt(line, "%s; text goes in quotes, and a Windows path in 'single' ones", strings.TrimPrefix(failure.Error(), "toml: "))
	}
	var parser unstable.Parser
	parser.Reset(data)
	tables := []entry{{}}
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
			tables = append(tables, entry{line: line})
		case node.Kind != unstable.KeyValue:
			return nil, errorAt(line, "the only heading is [[hero]], with two brackets each side")
		case table.find(key) != nil:
			return nil, errorAt(line, "%s is also set on line %d", key, table.find(key).line)
		default:
			values, ok := texts(node.Value())
			if !ok {
				return nil, errorAt(line, "%s takes text, a number, true or false", key)
			}
			table.keys = append(table.keys, keyValue{key, values, line})
		}
	}
	return tables, parser.Error()
}

// texts gives a value, or those of a list, as a command line would.
func texts(value *unstable.Node) (all []string, ok bool) {
	switch value.Kind {
	case unstable.String, unstable.Bool:
		return []string{string(value.Data)}, true
	case unstable.Integer, unstable.Float:
		return []string{strings.ReplaceAll(string(value.Data), "_", "")}, true
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			more, ok := texts(items.Node())
			if !ok {
				return nil, false
			}
			all = append(all, more...)
		}
		return all, true
	}
	return nil, false
}
