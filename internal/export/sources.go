package export

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/world"
)

// episodeTicks is how much of a hero's life counts as one episode, so that some can be held out.
const episodeTicks = 300

// bundledWorld matches the id of a bundled world, which starts with its game and its seed.
var bundledWorld = regexp.MustCompile(`^(` + strings.Join(bundled.Names(), "|") + `)-(\d+)-`)

func (w *Writer) writeEpisode(e eval.Entry) error {
	from := Source{Episode: fmt.Sprint(e.Game, "-", e.Episode.Seed), Game: e.Game, Seed: &e.Episode.Seed}
	for _, example := range e.Decisions {
		example.Case = &example.Facts
		if err := w.Write(from, example.Decision); err != nil {
			return err
		}
	}
	return nil
}

// writeHero writes a hero's decisions in one world, or if only is empty in all, the oldest first.
func (w *Writer) writeHero(data, name, only string) (err error) {
	reader, err := store.Inspect(data, name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	worlds, err := reader.Worlds()
	if err != nil {
		return err
	}
	if only != "" {
		if !slices.Contains(worlds, only) {
			return fmt.Errorf("%q remembers no world called %q; give --world one of %q", name, only, worlds)
		}
		worlds = []string{only}
	}
	for _, id := range slices.Backward(worlds) {
		if err := w.writeWorld(reader, id); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) writeWorld(reader *store.Reader, id string) error {
	decisions, _, err := store.Decisions.Read(reader, store.Query{World: id})
	if err != nil {
		return err
	}
	var from Source
	if parts := bundledWorld.FindStringSubmatch(id); parts != nil {
		seed, _ := strconv.ParseUint(parts[2], 10, 64)
		from.Game, from.Seed = parts[1], &seed
	}
	for _, d := range decisions {
		from.Episode = fmt.Sprint(world.Line(id, 80), "/", d.Tick/episodeTicks)
		if err := w.Write(from, d); err != nil {
			return err
		}
	}
	return nil
}
