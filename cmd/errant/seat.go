package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/gemini"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
)

// seatBrains makes the brains of the two slots, and those that the page may swap in.
func (p *play) seatBrains(ctx context.Context, terms brain.Terms) (rosters map[string]*brain.Roster, slots map[string]string, err error) {
	ledger, err := store.OpenLedger(p.data)
	if err != nil {
		return nil, nil, err
	}
	p.undo = append(p.undo, ledger.Close)
	terms.Ledger, terms.Seed = ledger, rand.Uint64()
	if p.games.flags.Changed("seed") {
		terms.Seed = p.games.seed
	}
	rosters, names := map[string]*brain.Roster{}, map[string]string{}
	seat := func(flag, text string) error {
		list, err := parseBrains(flag, text)
		if _, made := names[text]; err != nil || made || len(list) == 0 {
			return err
		}
		name := brainName(text)
		for rosters[name] != nil {
			name += "'"
		}
		roster, err := brain.NewRoster(list, terms)
		if err != nil {
			return err
		}
		checking, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		names[text], rosters[name] = name, roster
		return roster.Check(checking, flag != "reflex")
	}
	err = cmp.Or(seat("planner", p.brains.planners[0]), seat("reflex", p.brains.reflexes[0]), seat("also", "random"))
	for _, text := range p.also {
		err = cmp.Or(err, seat("also", text))
	}
	if err == nil && terms.Env(gemini.KeyNames...) != "" && !p.brains.flags.Changed("planner") {
		p.log.Info("a Gemini key is set; add --planner gemini to let it pick the goals")
		_ = seat("also", gemini.Provider.Kind) // It is only an offer.
	}
	return rosters, map[string]string{memory.SlotPlanner: names[p.brains.planners[0]], memory.SlotReflex: names[p.brains.reflexes[0]]}, err
}
