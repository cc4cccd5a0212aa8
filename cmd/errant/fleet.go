package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/fleet"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/metrics"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/web"
	"github.com/errant/errant/internal/world"
)

// fleetGCPercent is half of Go's usual, since a fleet runs short of memory long before it does of time.
const fleetGCPercent = 50

type fleetRun struct {
	console
	started
	page    pageFlags
	data    string
	json    bool
	members []*member
}

// member is a hero of a fleet.
type member struct {
	heroSettings
	fleet.Member
	shown   atomic.Pointer[shown]
	summary hero.Summary
}

type shown struct {
	page   http.Handler
	latest func() *client.View
}

func fleetCommand(c console) *cobra.Command {
	f := &fleetRun{console: c}
	cmd := &cobra.Command{
		Use:   "fleet FILE",
		Short: "Run many heroes in one process, from a TOML file",
		Long: "Fleet runs the heroes of a file. A hero takes play's flags as keys, and keys at the top hold for all:\n\n" +
			"  server = \"tcp://localhost:7170\"\n\n  [[hero]]\n  name = \"Ada\"\n  planner = \"gemini\"\n\n  [[hero]]\n  name = \"Miner\"\n  count = 20",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args[0]) },
	}
	flags := cmd.Flags()
	dataFlag(flags, &f.data, c.getenv)
	f.page.add(flags, "; off for none")
	flags.BoolVar(&f.json, "json", false, "print the summaries as a JSON array")
	return cmd
}

func (f *fleetRun) run(ctx context.Context, path string) error {
	if err := cmp.Or(f.page.check(), f.read(path)); err != nil {
		return err
	}
	if f.getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(fleetGCPercent))
	}
	ledger, err := store.OpenLedger(f.data)
	if err != nil {
		return err
	}
	f.undo = append(f.undo, ledger.Close)
	page := web.Fleet(f.listing)
	metrics.Heroes(page, func() (views []*client.View) {
		for _, m := range f.listing() {
			views = append(views, m.View)
		}
		return views
	})
	if err := f.page.serve(ctx, &f.started, page, f.progress(f.json)); err != nil {
		return errors.Join(err, f.stop())
	}
	log, flush := newLog(f.err)
	var (
		turns        quota.Turns
		playing, all sync.WaitGroup
		over         = make(chan struct{})
	)
	playing.Add(len(f.members))
	for _, m := range f.members {
		m.log, m.pair.terms.Ledger, m.pair.terms.Turns = log.With("hero", m.name), ledger, &turns
		all.Go(func() {
			orders := m.play(ctx)
			playing.Done()
			fleet.Linger(orders, over) // Its page and its memories stay open while any other plays.
			if err := m.stop(); err != nil {
				m.Fail(m.log, errors.Join(m.Status().Err, err))
			}
		})
	}
	playing.Wait()
	close(over)
	all.Wait()
	flush()
	return errors.Join(f.stop(), f.report())
}

// play returns when the hero stops, with the orders that its page may still send.
func (m *member) play(ctx context.Context) <-chan client.Order {
	session, err := m.prepare(ctx)
	m.summary = client.Unstarted(m.name).Summary
	if err != nil {
		m.Fail(m.log, err)
		return nil
	}
	page, broadcaster := m.show(ctx, &session)
	m.shown.Store(&shown{page, broadcaster.Latest})
	m.summary = m.Run(ctx, session)
	return session.Orders
}

func (f *fleetRun) listing() []web.Member {
	all := make([]web.Member, len(f.members))
	for i, m := range f.members {
		status := m.Status()
		all[i].State = status.State
		if status.Err != nil {
			all[i].Why = status.Err.Error()
		}
		if s := m.shown.Load(); s != nil {
			all[i].View, all[i].Page = s.latest(), s.page
		} else {
			all[i].View = client.Unstarted(m.name)
		}
	}
	return all
}

// report prints how each hero did. Its error says how many failed.
func (f *fleetRun) report() (err error) {
	type row struct {
		hero.Summary
		Error string `json:"error"`
	}
	rows, failed := make([]row, len(f.members)), 0
	for i, m := range f.members {
		rows[i].Summary = m.summary
		if m.Status().Err != nil {
			rows[i].Error = m.Status().Err.Error()
		}
		if m.Status().State == fleet.Failed {
			failed++
		}
	}
	if failed > 0 {
		err = fmt.Errorf("%d of %d heroes failed", failed, len(rows))
	}
	if f.json {
		return errors.Join(err, f.printJSON(rows))
	}
	t := &table{out: f.out}
	t.head("%-20v  %9v  %10v  %6v  %6v  %v", "HERO", "TICKS", "MILESTONES", "DEATHS", "CALLS", "TROUBLE")
	for _, r := range rows {
		t.row(r.Name, r.Ticks, len(r.Milestones), r.Deaths, r.ModelCalls, world.Line(r.Error, 200))
	}
	return err
}
