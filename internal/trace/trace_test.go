package trace

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"hash"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/needs"
	"github.com/errant/errant/internal/provider/local"
	"github.com/errant/errant/internal/world"
)

const golden = "testdata/traces.txt"

var (
	update = flag.Bool("update", false, "accept the traces")
	dump   = flag.String("dump", "", "write each trace out in this folder")

	mu     sync.Mutex
	pinned = map[string]string{}

	discard = json.NewEncoder(io.Discard)
)

func TestMain(m *testing.M) {
	text, _ := os.ReadFile(golden)
	for line := range strings.Lines(string(text)) {
		name, digest, _ := strings.Cut(strings.TrimSpace(line), " ")
		pinned[name] = digest
	}
	status := m.Run()
	if *update {
		var b strings.Builder
		for _, name := range slices.Sorted(maps.Keys(pinned)) {
			fmt.Fprintln(&b, name, pinned[name])
		}
		if os.WriteFile(golden, []byte(b.String()), 0o644) != nil {
			status = 1
		}
	}
	os.Exit(status)
}

// tracer digests what a test writes to it, and checks the digest when the test ends.
func tracer(t *testing.T) *json.Encoder {
	var (
		sum hash.Hash = sha256.New()
		out io.Writer = sum
	)
	if *dump != "" {
		f, err := os.Create(filepath.Join(*dump, strings.ReplaceAll(t.Name(), "/", "-")))
		if err != nil {
			t.Fatal(err)
		}
		buffered := bufio.NewWriter(f)
		t.Cleanup(func() { _, _ = buffered.Flush(), f.Close() })
		out = io.MultiWriter(sum, buffered)
	}
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		digest := fmt.Sprintf("%.8x", sum.Sum(nil))
		if *update {
			pinned[t.Name()] = digest
		} else if !t.Skipped() && pinned[t.Name()] != digest {
			t.Errorf("the trace is %s, and was %s", digest, pinned[t.Name()])
		}
	})
	return json.NewEncoder(out)
}

// player is a hero with a brain, whose every effect is traced.
type player struct {
	*hero.Hero
	t     *testing.T
	out   *json.Encoder
	think func(brain.Question) brain.Answer
	// lag is the ticks that a planner's answer takes.
	lag, ticks int
	due        map[int][]hero.Input
}

// The brains that play.
const (
	rules   = "rules"
	bundled = "bundled"
	dice    = "dice"   // picks at once, and at random
	writer  = "writer" // a language model that fills every field at random, nine ticks late
)

func newPlayer(t *testing.T, out *json.Encoder, name, kind, mission string, seed uint64) *player {
	p, cfg := &player{t: t, out: out, due: map[int][]hero.Input{}}, hero.Config{Name: name, Shortlist: hero.Shortlist}
	if mission != "" {
		cfg.Mission = &mission
	}
	r := rand.New(rand.NewPCG(seed, 1))
	pick := func(ids []string) string { return ids[r.IntN(len(ids))] }
	switch kind {
	case bundled:
		made, err := local.Provider.New(brain.Spec{}, brain.Setup{Getenv: os.Getenv, Data: t.TempDir()})
		needs.Runtime(t, err)
		cfg.Planner = hero.Slot{Kind: kind, Judges: true, Waits: true}
		cfg.Reflex = cfg.Planner
		p.think = func(q brain.Question) brain.Answer {
			answer, _, err := made.Ask(t.Context(), q)
			if err != nil {
				t.Fatal(err)
			}
			return brain.Answer{Action: answer.Action}
		}
	case dice:
		cfg.Planner = hero.Slot{Kind: kind, Waits: true}
		cfg.Reflex, cfg.Shortlist = cfg.Planner, 0
		p.think = func(q brain.Question) brain.Answer { return brain.Answer{Action: pick(q.Options)} }
	case writer:
		cfg.Planner, p.lag = hero.Slot{Kind: kind, Reads: true}, 9
		p.think = func(q brain.Question) brain.Answer {
			a := brain.Answer{Action: pick(q.Options), Count: r.IntN(4) * r.IntN(4), Plan: "go on", Say: fmt.Sprint("Line ", r.IntN(30))}
			for range min(r.IntN(3), len(q.Later)) {
				a.Then = append(a.Then, pick(q.Later))
			}
			if r.IntN(8) == 0 {
				a.Mark, a.Note = fmt.Sprintf("spot %d: 6 east 3 north", r.IntN(3)), fmt.Sprint("note ", r.IntN(9))
			}
			return a
		}
	}
	p.Hero = hero.New(cfg)
	return p
}

func (p *player) write(v ...any) {
	if err := p.out.Encode(v); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) feed(in hero.Input) (act *world.Act) {
	fx := p.Step(in)
	for _, row := range fx.Rows {
		if d, is := row.(memory.Decision); is {
			p.write(p.ticks, d, d.Case)
		} else {
			p.write(p.ticks, row)
		}
	}
	if fx.Act != nil || len(fx.Notices) > 0 {
		p.write(p.ticks, fx.Act, fx.Notices)
	}
	for _, q := range fx.Questions {
		p.write(p.ticks, q.Slot, q.Purpose, fmt.Sprintf("%.4x", sha256.Sum256([]byte(q.System))), q.Opening, q.Text, q.ChoicePrompt.Text(), q.Options, q.Later)
		answer := hero.Answer{ID: q.ID}
		answer.Answer, answer.Kind, answer.Requested = p.think(q.Question), "model", true
		p.due[p.ticks+p.lag] = append(p.due[p.ticks+p.lag], answer)
	}
	return fx.Act
}

func (p *player) tick(f world.Frame) world.Act {
	p.ticks++
	open := brain.Outlook{Goal: true, User: true, Reply: true}
	act := p.feed(hero.Tick{Frame: f, Planner: open, Reflex: open})
	for i := 0; i < len(p.due[p.ticks]); i++ {
		if answered := p.feed(p.due[p.ticks][i]); answered != nil {
			act = answered
		}
	}
	delete(p.due, p.ticks)
	if p.ticks%50 == 0 {
		v := p.View()
		if g := v.Goal; g != nil {
			p.write(p.ticks, g, g.Plan, g.Doing, g.Route, g.Target)
		}
		p.write(p.ticks, v.Summary, v.Agenda, v.Rumours, v.Memory.State)
	}
	if act == nil {
		return world.Act{Do: world.DoWait}
	}
	return *act
}

// match is some heroes of one kind in one game.
type match struct {
	game          games.Game
	kind, mission string
	seed          uint64
	heroes, ticks int
	// told is the rulebook that they get, if not the game's. Spoil may change an act on its way.
	told  *world.Rulebook
	spoil func(world.Act) world.Act
}

func (m match) run(t *testing.T, name string) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		out, told := tracer(t), m.game.Rulebook()
		if m.told != nil {
			told = *m.told
		}
		names, players := []string{"Brin", "Ada", "Bo", "Cy", "Dee", "Eve"}[:max(m.heroes, 1)], map[string]*player{}
		for _, name := range names {
			m.game.Join(name)
			players[name] = newPlayer(t, out, name, m.kind, m.mission, m.seed)
			players[name].feed(hero.Arrival{TickMS: 450, Rulebook: told, Memory: memory.Restore(memory.Snapshot{})})
		}
		for i := 0; i < m.ticks && !players["Brin"].Over(); i++ {
			acts := map[string]world.Act{}
			for _, name := range names {
				acts[name] = players[name].tick(m.game.Frame(name))
				if m.spoil != nil {
					acts[name] = m.spoil(acts[name])
				}
			}
			m.game.Tick(acts)
		}
	})
}

func TestTinvale(t *testing.T) {
	for kind, seeds := range map[string]uint64{rules: 6, bundled: 2, dice: 3, writer: 3} {
		for seed := uint64(1); seed <= seeds; seed++ {
			match{game: tinvale.New(seed, seed%3 > 0), kind: kind, seed: seed, ticks: 4000}.run(t, fmt.Sprint(kind, seed))
		}
	}
	match{game: tinvale.New(4, true), kind: rules, heroes: 6, ticks: 1500}.run(t, "crowd")
	match{game: tinvale.New(5, true), kind: writer, mission: "build a house by the river, with wood", ticks: 2000}.run(t, "prose")
	for i, mission := range []string{
		"get:bronze 4, gather:coal 20, go:anvil", "gather:wod 5", "talk:dwarf, hunt:goblin 2, go:start, get:house", "gather:wood 999",
		"explore:north 3, earn:bronze_pickaxe, go:3,4, rest:here", "make:handle 3, eat:berries, loot:corpse",
	} {
		match{game: tinvale.New(7, true), kind: rules, mission: mission, ticks: 1800}.run(t, fmt.Sprint("mission", i))
	}
}

func TestPacMan(t *testing.T) {
	for kind, seeds := range map[string]uint64{rules: 8, bundled: 2, dice: 2} {
		for seed := uint64(1); seed <= seeds; seed++ {
			match{game: pacman.New(seed, games.Variant{Hard: seed%2 == 0}), kind: kind, seed: seed, ticks: 600}.run(t, fmt.Sprint(kind, seed))
		}
	}
}
