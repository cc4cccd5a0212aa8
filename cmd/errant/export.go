package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/export"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/world"
)

// stretchTicks is how much of a hero's life counts as one episode, so that some can be held out.
const stretchTicks = 300

type exporting struct {
	contestFlags
	rows              export.Writer
	name, world, file string
}

func exportCommand(c console) *cobra.Command {
	x := &exporting{contestFlags: contestFlags{console: c}}
	cmd := &cobra.Command{
		Use:   "export [GAME | FOLDER]",
		Short: "Write decisions as JSON Lines, to train a local model on",
		Long: "Export writes a hero's decisions. Given a game, it plays an evaluation and writes that one's.\n" +
			"Given a folder that errant eval has named, it writes the decisions kept there.",
		Example: `  errant export --by gemini --out rows.jsonl
  errant export --by user --slot reflex --out mine.jsonl
  errant export pacman --seeds 10000-10199 --out rows.jsonl`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			x.name = heroName(cmd.Flags(), x.name, x.data)
			return x.run(cmd.Context(), strings.Join(args, ""))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&x.file, "out", "o", "", "the `file` to write (default: standard output)")
	flags.StringSliceVar(&x.rows.By, "by", nil, "keep the decisions of these `kinds` of brain, such as gemini or user (default: all)")
	flags.StringVar(&x.rows.Slot, "slot", "", "keep the decisions of one `slot`: planner or reflex")
	flags.BoolVar(&x.rows.Relabel, "relabel", false, "label every row with the rules' answer, whoever decided")
	flags.StringVar(&x.name, "name", defaultName, "the hero's `name`")
	flags.StringVar(&x.world, "world", "", "the one `world` of the hero's to read (default: all)")
	x.add(flags)
	return cmd
}

func (x *exporting) run(ctx context.Context, source string) (err error) {
	x.rows.Slot = strings.ToLower(x.rows.Slot)
	if !slices.Contains([]string{"", memory.SlotPlanner, memory.SlotReflex}, x.rows.Slot) {
		return usagef("--slot: give %s or %s", memory.SlotPlanner, memory.SlotReflex)
	}
	for i, kind := range x.rows.By {
		x.rows.By[i] = strings.ToLower(strings.TrimSpace(kind))
	}
	for _, name := range []string{"seeds", "ticks", "hard", "maze", "planner", "reflex", "play-on", "latency", "no-hints"} {
		if _, notGame := findGame(source); notGame != nil && typed(x.brains.flags, name) {
			return usagef("--%s is for playing a game, as in: errant export %s --%[1]s …", name, bundled[0].Name)
		}
	}
	pairs, err := x.brains.parse(defaultName, x.data, x.getenv)
	if err != nil {
		return err
	}
	log, flush := newLog(x.err)
	defer flush()
	out := bufio.NewWriter(x.out)
	if x.file != "" {
		f, finish, errCreate := replace(x.file)
		if errCreate != nil {
			return fmt.Errorf("--out: %w; name a file in a folder that exists and can be written", errCreate)
		}
		out.Reset(f)
		defer func() { err = errors.Join(err, finish(err == nil && ctx.Err() == nil)) }()
	}
	x.rows.Out, x.rows.Prompts, x.rows.Style = out, pairs[0].hero.Prompts, pairs[0].hero.Style
	switch _, notGame := findGame(source); {
	case source == "":
		err = x.hero()
	case notGame == nil:
		err = x.play(ctx, source, log)
	default:
		if _, missing := os.Stat(source); missing != nil {
			return usagef("%q is neither a game (%s) nor a folder", source, strings.Join(gameNames(), ", "))
		}
		err = eval.ReadJournal(source, x.episode)
	}
	switch {
	case ctx.Err() != nil:
		log.Info("stopped before the end; a served model's answers are saved, and the same command goes on from them")
		return out.Flush()
	case err == nil && x.rows.Written == 0:
		return fmt.Errorf("there is no such decision to export; those with a real choice were by: %s", eval.Shares(x.rows.Met))
	case err == nil:
		log.Info(fmt.Sprintf("wrote %d rows; the decisions were by %s", x.rows.Written, eval.Shares(x.rows.Met)))
	}
	return errors.Join(err, out.Flush())
}

// replace opens a new file that takes the place of the one at path if finish
// is told to keep it, so that a failure leaves the old one whole. A pipe or a device is just written to.
func replace(path string) (f *os.File, finish func(keep bool) error, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err = os.OpenFile(path, os.O_WRONLY, 0)
		return f, func(bool) error { return f.Close() }, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	f, err = os.Create(path + ".new")
	return f, func(keep bool) error {
		defer os.Remove(f.Name())
		if err := f.Close(); err != nil || !keep {
			return err
		}
		return os.Rename(f.Name(), path)
	}, err
}

func (x *exporting) play(ctx context.Context, game string, log *slog.Logger) error {
	c, err := x.contest(game, log)
	if err != nil {
		return err
	}
	defer c.close()
	for i, e := range c.Candidates {
		c.Candidates[i].Lessons = true
		if !e.Lessons {
			// These can be played again for nothing, and a journal of eval's would lack their decisions.
			e.Journal.Close()
			c.Candidates[i].Journal = nil
		}
	}
	_, err = c.play(ctx, x.episode)
	if err == nil {
		c.finish()
	}
	return err
}

func (x *exporting) episode(e eval.Entry) error {
	from := export.Source{Episode: fmt.Sprint(e.Game, "-", e.Episode.Seed), Game: e.Game, Seed: &e.Episode.Seed}
	for _, lesson := range e.Decisions {
		lesson.Case = &lesson.Facts
		if err := x.rows.Write(from, lesson.Decision); err != nil {
			return err
		}
	}
	return nil
}

var bundledWorld = regexp.MustCompile(`^(` + strings.Join(gameNames(), "|") + `)-(\d+)-`)

func (x *exporting) hero() (err error) {
	reader, err := store.Inspect(x.data, x.name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	worlds, err := reader.Worlds()
	switch {
	case err != nil:
		return err
	case x.world != "" && !slices.Contains(worlds, x.world):
		return fmt.Errorf("%q remembers no world called %q; give --world one of %q", x.name, x.world, worlds)
	case x.world != "":
		worlds = []string{x.world}
	}
	for _, name := range slices.Backward(worlds) {
		var from export.Source
		if parts := bundledWorld.FindStringSubmatch(name); parts != nil {
			seed, _ := strconv.ParseUint(parts[2], 10, 64)
			from.Game, from.Seed = parts[1], &seed
		}
		decisions, _, err := store.Decisions.Read(reader, store.Query{World: name})
		for i := 0; err == nil && i < len(decisions); i++ {
			from.Episode = fmt.Sprint(world.Line(name, 80), "/", decisions[i].Tick/stretchTicks)
			err = x.rows.Write(from, decisions[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
