// Package export writes decisions as rows that a System-1 model can be trained on.
//
// [Run] finds them in a hero's memory, in a journal or by playing a game, and a [Writer] words each one.
package export

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/experiment"
)

// Run writes the decisions that cfg asks for to its file, or if it has none to stdout. The file
// is replaced only by a complete export. Build identifies the program, and is called only to play a game.
func Run(ctx context.Context, cfg *config.Config, build func() string, stdout io.Writer, log *slog.Logger) (err error) {
	x := cfg.Export
	out := bufio.NewWriter(stdout)
	if x.Out != "" {
		f, errCreate := openOutput(x.Out)
		if errCreate != nil {
			return fmt.Errorf("--out: %w; name a file in a folder that exists and can be written", errCreate)
		}
		out.Reset(f)
		defer func() {
			if err == nil && ctx.Err() == nil {
				err = f.Commit()
			} else {
				err = errors.Join(err, f.Discard())
			}
		}()
	}
	w := &Writer{Out: out, Prompts: cfg.Brains.Prompts, Style: cfg.Brains.Style, By: x.By, Slot: x.Slot, Relabel: x.Relabel}
	switch {
	case x.Plays:
		err = experiment.Collect(ctx, cfg, build(), log, w.writeEpisode)
	case x.Source != "":
		err = eval.ReadJournal(x.Source, w.writeEpisode)
	default:
		err = w.writeHero(cfg.Data, cfg.StoredHero(), x.World)
	}
	switch {
	case ctx.Err() != nil:
		log.Info("stopped before the end; a served model's answers are saved, and the same command goes on from them")
		return out.Flush()
	case err == nil && w.Written == 0:
		return fmt.Errorf("there is no such decision to export; those with a real choice were by: %s", eval.Shares(w.Met))
	case err == nil:
		log.Info(fmt.Sprintf("wrote %d rows; the decisions were by %s", w.Written, eval.Shares(w.Met)))
	}
	return errors.Join(err, out.Flush())
}
