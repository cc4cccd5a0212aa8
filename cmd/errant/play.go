package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/metrics"
	"github.com/errant/errant/internal/provider/gemini"
)

// play is one run of a hero.
type play struct {
	console
	heroSettings
	page pageFlags
	json bool
}

func playCommand(c console) *cobra.Command {
	p := &play{console: c, heroSettings: heroSettings{recordMB: 64}}
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Run a hero, in a bundled world or on somebody's server",
		Example: `  errant play
  errant play --planner gemini --mission "build a home by the river"
  errant play --planner openai:qwen3:4b@http://localhost:11434
  errant play --game pacman --reflex local
  errant play --server tcp://localhost:7170 --name Ada
  errant play --server crossfire://127.0.0.1:13327`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return p.run(cmd.Context()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&p.name, "name", defaultName, "the hero's `name`")
	p.add(flags)
	dataFlag(flags, &p.data, c.getenv)
	p.page.add(flags, "; off for none")
	flags.BoolVar(&p.json, "json", false, "print the summary as JSON")
	return cmd
}

func (p *play) run(ctx context.Context) error {
	if err := cmp.Or(p.page.check(), p.check(p.getenv)); err != nil && (!p.json || isUsage(err)) {
		return err
	} else if err != nil {
		return errors.Join(err, p.printJSON(client.Unstarted(p.name).Summary))
	}
	var flush func()
	p.log, flush = newLog(p.err)
	summary, err := p.play(ctx)
	err = errors.Join(err, p.stop())
	flush()
	if p.json && !isUsage(err) {
		return errors.Join(err, p.printJSON(summary))
	} else if summary.Ticks > 0 {
		printSummary(p.out, summary)
	}
	return err
}

func (p *play) play(ctx context.Context) (hero.Summary, error) {
	none := client.Unstarted(p.name).Summary
	ledger, err := store.OpenLedger(p.data)
	if err != nil {
		return none, err
	}
	p.undo, p.pair.terms.Ledger = append(p.undo, ledger.Close), ledger
	if p.pair.terms.Env(gemini.KeyNames...) != "" && !p.brains.flags.Changed("planner") {
		p.log.Info("a Gemini key is set; add --planner gemini to let it pick the goals")
	}
	session, err := p.prepare(ctx)
	if err != nil {
		return none, err
	}
	if p.recordMB > 0 || !p.page.off() {
		page, broadcaster := p.show(ctx, &session)
		metrics.Heroes(page, func() []*client.View { return []*client.View{broadcaster.Latest()} })
		if err := p.page.serve(ctx, &p.started, page, p.progress(p.json)); err != nil {
			return none, err
		}
	}
	return client.Run(ctx, session)
}
