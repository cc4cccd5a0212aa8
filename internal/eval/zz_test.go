package eval

import (
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func TestZZ(t *testing.T) {
	n := func(k string) int { v, _ := strconv.Atoi(os.Getenv(k)); return v }
	if n("SEED") == 0 {
		t.Skip()
	}
	kind, _ := bundled.Find("tinvale")
	s := Setup{Tick: time.Second, Lag: Lag{n("A"), n("B")}, Hero: hero.Config{Name: "Brin", Shortlist: 10}}
	d, _ := s.NewDriver(uint64(n("SEED")))
	g := kind.New(uint64(n("SEED")), games.Variant{})
	g.Join("Brin")
	h := d.Start(g.Rulebook(), memory.Restore(memory.Snapshot{}))
	for i := range n("T") {
		f := g.Frame("Brin")
		a, _ := d.Act(t.Context(), f)
		v := h.View()
		goal := ""
		if v.Goal != nil {
			goal = v.Goal.ID
		}
		sent := ""
		if k := len(d.wire.acts); k > 0 {
			sent = fmt.Sprint(d.wire.acts[k-1].ID, " ", d.wire.acts[k-1].Act)
		}
		var foes []string
		for _, x := range f.Things {
			if x.HP > 0 && x.At.Sub(f.You.At).Len() < 6 {
				foes = append(foes, fmt.Sprint(x.ID, ":", x.HP, "@", x.At.Sub(f.You.At)))
			}
		}
		r := ""
		if f.Result != nil && !f.Result.OK {
			r = string(f.Result.Reason)
		}
		for _, e := range f.Events {
			if e.Kind == "died" || e.Kind == "milestone" {
				r += " " + e.Kind + e.ID
			}
		}
		fmt.Println(i, f.You.At, "hp", f.You.Stats["hp"].Now, "f", f.You.Stats["food"].Now, "b", f.You.Busy, r, foes, goal, "| last:", sent, "| lands:", a.ID, a)
		if h.Finished() {
			break
		}
		g.Tick(map[string]world.Act{"Brin": a})
	}
}
