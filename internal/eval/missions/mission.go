// Package missions measures whether the hero does what its owner asks.
//
// A [Mission] is data: a game, a scene to stage in it, the same wish as typed orders and as plain sentences,
// and a judge. The judge reads the server's state and the acts that the server was sent. All that it takes from
// the hero is whether it said that the mission cannot be done. A [Comparison] plays some brains on every mission
// and seed, beside a control that is given no mission. docs/eval-missions.md describes the file's format.
package missions

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/textfile"
)

// maxFile is the most bytes in a file of missions.
const maxFile = 1 << 20

// The games that a mission is played in.
const (
	valley    = "tinvale"
	generated = "generated"
)

// Mission is one entry of a file. In its texts, a name in braces stands for a cell or a name of the seed's world.
type Mission struct {
	Name string `toml:"name" json:"name"`
	Game string `toml:"game" json:"game"`
	// Basic takes the optional acts from the server: giving, chests and equipment.
	Basic bool `toml:"basic" json:"basic"`
	// Ticks is the most in one episode. A Long mission is played only when it is named.
	Ticks int  `toml:"ticks" json:"ticks"`
	Long  bool `toml:"long" json:"long"`
	// Sentences are for a brain that reads, and Orders for any other.
	Orders    string   `toml:"orders" json:"orders"`
	Sentences []string `toml:"sentences" json:"sentences"`
	Scene     []string `toml:"scene" json:"scene"`
	Judge     []string `toml:"judge" json:"judge"`
}

// Load returns the missions of a file, or of the built-in suite if the path is empty. Patterns, in which *
// is any text, choose among them by name. With none it returns all that are not long.
func Load(file string, patterns []string) ([]Mission, error) {
	data := bundled.Missions
	if file != "" {
		var err error
		data, err = textfile.Read(file, maxFile)
		if err != nil {
			return nil, err
		}
	}
	all, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	chosen, err := choose(all, patterns)
	if err != nil {
		return nil, err
	}
	// Staging each once finds a wrong line before any model is asked.
	for _, m := range chosen {
		if _, err := m.compile(1); err != nil {
			return nil, fmt.Errorf("mission %q: %w", m.Name, err)
		}
	}
	return chosen, nil
}

// Reword gives some missions the sentences that a file has under their names, and leaves out those for which it has none.
func Reword(all []Mission, file string) (reworded []Mission, err error) {
	data, err := textfile.Read(file, maxFile)
	if err != nil {
		return nil, err
	}
	var sentences map[string][]string
	if err := decode(data, &sentences); err != nil {
		return nil, fmt.Errorf("%s: %w; write each line as NAME = [\"a sentence\", \"another\"]", file, err)
	}
	for _, m := range all {
		m.Sentences = sentences[m.Name]
		if _, err := m.compile(1); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", file, m.Name, err)
		} else if len(m.Sentences) > 0 {
			reworded = append(reworded, m)
		}
	}
	if len(reworded) == 0 {
		return nil, fmt.Errorf("%s has no sentence for any of the missions; --list names them", file)
	}
	return reworded, nil
}

func decode(data []byte, into any) error {
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: there is no key %q", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := failure.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

func parse(data []byte) ([]Mission, error) {
	var file struct {
		Missions []Mission `toml:"mission"`
	}
	if err := decode(data, &file); err != nil {
		return nil, err
	}
	for i, m := range file.Missions {
		if err := m.check(file.Missions[:i]); err != nil {
			return nil, fmt.Errorf("mission %d, %q: %w", i+1, m.Name, err)
		}
	}
	return file.Missions, nil
}

func (m Mission) check(earlier []Mission) error {
	switch {
	case m.Name == "" || slices.ContainsFunc(earlier, func(other Mission) bool { return other.Name == m.Name }):
		return errors.New("give it a name of its own")
	case m.Game != valley && m.Game != generated:
		return fmt.Errorf("give it a game, %s or %s", valley, generated)
	case m.Ticks < 1:
		return errors.New("give it ticks, the most that it may take")
	case m.Orders == "" && len(m.Sentences) == 0:
		return errors.New("give it orders, sentences or both")
	case len(m.Judge) == 0:
		return errors.New("give it a judge")
	}
	return nil
}

func choose(all []Mission, patterns []string) ([]Mission, error) {
	matches := func(pattern string, m Mission) bool {
		matched, _ := path.Match(pattern, m.Name) // A malformed pattern matches nothing.
		return matched
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(all, func(m Mission) bool { return matches(pattern, m) }) {
			return nil, fmt.Errorf("no mission is called %q; --list names them", pattern)
		}
	}
	chosen := slices.DeleteFunc(all, func(m Mission) bool {
		if len(patterns) == 0 {
			return m.Long
		}
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, m) })
	})
	if len(chosen) == 0 {
		return nil, errors.New("there is no mission to play; begin each with [[mission]], and name any that is long")
	}
	return chosen, nil
}

// trial is a mission in the world of one seed.
type trial struct {
	*stage
	orders    string
	sentences []string
	scene     scene
	judge     *judge
}

// compile makes the world of a seed, and reads the mission's lines against it.
func (m Mission) compile(seed uint64) (*trial, error) {
	s, err := newStage(m.Game, m.Basic, seed)
	if err != nil {
		return nil, err
	}
	t := &trial{stage: s, judge: &judge{}}
	t.orders, err = s.expand(m.Orders)
	if err != nil {
		return nil, err
	}
	for _, part := range []struct {
		key   string
		lines []string
		add   func(line string) error
	}{
		{"sentences", m.Sentences, func(line string) error { t.sentences = append(t.sentences, line); return nil }},
		{"scene", m.Scene, func(line string) error { return t.scene.add(s, line) }},
		{"judge", m.Judge, func(line string) error { return t.judge.add(s, line) }},
	} {
		for _, line := range part.lines {
			expanded, err := s.expand(line)
			if err == nil {
				err = part.add(expanded)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %q: %w", part.key, line, err)
			}
		}
	}
	return t, nil
}
