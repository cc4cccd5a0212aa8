package profile

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/errant/errant/internal/world"
)

// MaxSize is the most bytes in a profile.
const MaxSize = 64 << 10

const anyCase = "(?i)"

// Source is the text of the default profile.
//
//go:embed default.toml
var Source []byte

// Default returns the profile for a game that has none of its own.
func Default() *Profile { return builtIn() }

var builtIn = sync.OnceValue(func() *Profile {
	r := reader{Profile: &Profile{patterns: map[Message][]Pattern{}, commands: map[Command][]string{}, words: map[Class][]string{}, slots: map[string][]string{}}}
	if err := r.read(Source); err != nil {
		panic("profile: default.toml: " + err.Error())
	}
	return r.Profile
})

// Parse returns the default profile with a user's file laid over it. Its commands replace the default's, and all else comes before the default's.
func Parse(text []byte) (*Profile, error) {
	base := Default()
	r := reader{&Profile{maps.Clone(base.patterns), maps.Clone(base.commands), maps.Clone(base.words), maps.Clone(base.slots), base.Login}, true}
	if err := r.read(text); err != nil {
		return nil, err
	}
	return r.Profile, nil
}

// reader adds one file to a profile. A file that is the user's own may have only the default's keys.
type reader struct {
	*Profile
	own bool
}

type table = map[string]any

func (r reader) read(text []byte) error {
	var file table
	err := toml.Unmarshal(text, &file)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf("line %d: %w; a pattern goes between single quotes, or three of them if it holds one", line, err)
	} else if err != nil {
		return err
	}
	sections := map[string]func(key string, values []string) error{
		"patterns": r.addPatterns, "commands": r.setCommands, "words": r.addWords, "slots": r.addSlot,
	}
	for _, name := range world.Sorted(file) {
		section, isTable := file[name].(table)
		switch add := sections[strings.ToLower(name)]; {
		case strings.EqualFold(name, "login"):
			err = r.addLogin(file[name])
		case add == nil || !isTable:
			err = fmt.Errorf("there is no section called %q; a profile has [patterns], [commands], [words], [slots] and [[login]]", name)
		default:
			err = eachKey(section, add)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", world.Clip(name, 40), err)
		}
	}
	return nil
}

// eachKey takes a single text for a list of one.
func eachKey(t table, do func(key string, values []string) error) error {
	for _, key := range world.Sorted(t) {
		list, isList := t[key].([]any)
		if !isList {
			list = []any{t[key]}
		}
		values := make([]string, len(list))
		for i, v := range list {
			text, isText := v.(string)
			if !isText {
				return fmt.Errorf("%s takes a text in quotes, or a list of them", key)
			}
			values[i] = text
		}
		if err := do(strings.ReplaceAll(strings.ToLower(key), "-", "_"), values); err != nil {
			return fmt.Errorf("%s: %w", world.Clip(key, 40), err)
		}
	}
	return nil
}

func checkKey[K ~string, V any](r reader, known map[K]V, key string) error {
	if _, found := known[K(key)]; found || !r.own {
		return nil
	}
	var keys []string
	for _, k := range slices.Sorted(maps.Keys(known)) {
		keys = append(keys, string(k))
	}
	return fmt.Errorf("there is no such key; the keys are %s", strings.Join(keys, ", "))
}

func (r reader) compile(source string, needs []string) (Pattern, error) {
	if _, err := regexp.Compile(source); err != nil {
		return Pattern{}, fmt.Errorf("%w; patterns are in Go's syntax, where \\ before a mark takes it literally", err)
	}
	re, err := regexp.Compile(anyCase + source)
	if err != nil {
		return Pattern{}, err
	}
	if re.MatchString("") {
		return Pattern{}, fmt.Errorf("%q would match any line", source)
	}
	for _, name := range needs {
		if re.SubexpIndex(name) < 0 {
			return Pattern{}, fmt.Errorf("%q needs a group (?P<%s>…) around that part of the line", source, name)
		}
	}
	return Pattern{re, r.own}, nil
}

func (r reader) addPatterns(key string, sources []string) error {
	if err := checkKey(r, r.patterns, key); err != nil {
		return err
	}
	m, patterns := Message(key), make([]Pattern, len(sources))
	for i, source := range sources {
		var err error
		patterns[i], err = r.compile(source, groups[m])
		if err != nil {
			return err
		}
	}
	r.patterns[m] = append(patterns, r.patterns[m]...)
	return nil
}

var placeholder = regexp.MustCompile(`\{\w*\}`)

// checkLines says why some lines to be typed are not each one line, with no placeholders but those that a model has.
func checkLines(lines []string, model string) error {
	for _, line := range lines {
		if strings.ContainsFunc(line, unicode.IsControl) {
			return fmt.Errorf("%q is not one line of plain text", line)
		}
		for _, name := range placeholder.FindAllString(line, -1) {
			if !strings.Contains(model, name) {
				return fmt.Errorf("%q has %s, which stands for nothing here; the usual form is %q", line, name, model)
			}
		}
	}
	return nil
}

func (r reader) setCommands(key string, commands []string) error {
	if r.own {
		if err := errors.Join(checkKey(r, r.commands, key), checkLines(commands, strings.Join(r.commands[Command(key)], ", "))); err != nil {
			return err
		}
	}
	r.commands[Command(key)] = slices.DeleteFunc(commands, func(c string) bool { return strings.TrimSpace(c) == "" })
	return nil
}

func (r reader) addWords(key string, texts []string) error {
	if err := checkKey(r, r.words, key); err != nil {
		return err
	}
	r.words[Class(key)] = append(world.Words(strings.Join(texts, " ")), r.words[Class(key)]...)
	return nil
}

func (r reader) addSlot(slot string, texts []string) error {
	r.slots[slot] = append(world.Words(strings.Join(texts, " ")), r.slots[slot]...)
	return nil
}

func (r reader) addLogin(value any) error {
	entries, isList := value.([]any)
	if !isList {
		entries = []any{value}
	}
	questions := make([]Question, len(entries))
	for i, entry := range entries {
		t, _ := entry.(table)
		err := eachKey(t, func(key string, values []string) error { return r.fillQuestion(&questions[i], key, values) })
		if err == nil && (questions[i].Ask.Regexp == nil || len(questions[i].Answers) == 0) {
			err = errors.New("it needs both ask and answer")
		}
		if err != nil {
			return fmt.Errorf("question %d: %w", i+1, err)
		}
	}
	r.Login = append(questions, r.Login...)
	return nil
}

func (r reader) fillQuestion(q *Question, key string, values []string) (err error) {
	switch key {
	case "ask":
		q.Ask, err = r.compile(strings.Join(values, "|"), nil)
		return err
	case "answer", "once":
		q.Answers, q.Once = values, key == "once"
		return checkLines(values, "{name} {password} {first} {again}")
	}
	return errors.New("there is no such key; the keys are ask, answer and once")
}
