package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/provider/gemini"
	"github.com/errant/errant/internal/quota"
)

// seatBrains makes the brains of the two slots, and those that the page may swap in.
func (h *heroSettings) seatBrains(ctx context.Context, terms quota.Config) (rosters map[string]*quota.FallbackChain, slots map[string]string, err error) {
	terms.Seed = rand.Uint64()
	if h.games.flags.Changed("seed") {
		terms.Seed = h.games.seed
	}
	rosters, names := map[string]*quota.FallbackChain{}, map[string]string{}
	seat := func(flag, text string) error {
		list, err := parseBrains(flag, text)
		if _, made := names[text]; err != nil || made || len(list) == 0 {
			return err
		}
		name := brainName(text)
		for rosters[name] != nil {
			name += "'"
		}
		roster, err := quota.NewFallbackChain(list, terms)
		if err != nil {
			return err
		}
		checking, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		names[text], rosters[name] = name, roster
		return roster.Check(checking, flag != "reflex")
	}
	err = cmp.Or(seat("planner", h.brains.planners[0]), seat("reflex", h.brains.reflexes[0]), seat("also", "random"))
	for _, text := range h.also {
		err = cmp.Or(err, seat("also", text))
	}
	if err == nil && terms.Env(gemini.KeyNames...) != "" && !h.brains.flags.Changed("planner") {
		_ = seat("also", gemini.Provider.Kind) // It is only an offer.
	}
	return rosters, map[string]string{memory.SlotPlanner: names[h.brains.planners[0]], memory.SlotReflex: names[h.brains.reflexes[0]]}, err
}
