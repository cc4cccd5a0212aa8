package session

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider"
	"github.com/errant/errant/internal/provider/gemini"
	"github.com/errant/errant/internal/provider/random"
	"github.com/errant/errant/internal/quota"
)

// checkTimeout is how long the brains of one chain have to show that they are set up.
const checkTimeout = 5 * time.Second

// makeBrains returns a chain for each list of brains that the hero may use, by the
// name that the page shows, and for each slot the name of the chain that starts in it.
func makeBrains(ctx context.Context, cfg *config.Config, quotas quota.Config) (chains map[string]*quota.FallbackChain, slots map[string]string, err error) {
	quotas.Seed = rand.Uint64()
	if cfg.World.Seed != nil {
		quotas.Seed = *cfg.World.Seed
	}
	set := chainSet{quotas: quotas, chains: map[string]*quota.FallbackChain{}, names: map[string]string{}}
	pair := cfg.Brains.Pairs[0]
	// Typed orders need no model, which may then not be asked until they are done.
	mission := cfg.Hero.Mission
	ordered := mission != nil && *mission != "" && hero.CheckMission(*mission, false, cfg.Server.Address.IsMUD()) == nil
	if err := set.add(ctx, pair.Planner, !ordered); err != nil {
		return nil, nil, err
	}
	// A reflex may not be asked until the first fight, which can be hours away.
	if err := set.add(ctx, pair.Reflex, false); err != nil {
		return nil, nil, err
	}
	for _, list := range append([]provider.List{provider.Plain(random.Provider)}, cfg.Brains.Spares...) {
		if err := set.add(ctx, list, true); err != nil {
			return nil, nil, err
		}
	}
	if offersGemini(cfg) {
		_ = set.add(ctx, provider.Plain(gemini.Provider), true) // Nobody asked for it, so its failure stops nothing.
	}
	return set.chains, map[string]string{memory.SlotPlanner: set.names[pair.Planner.Text], memory.SlotReflex: set.names[pair.Reflex.Text]}, nil
}

// offersGemini reports whether the user has a key for Gemini, and has chosen no planner.
func offersGemini(cfg *config.Config) bool {
	return len(cfg.Brains.Planners) == 0 && brain.Setup{Getenv: cfg.Getenv}.Env(gemini.KeyNames...) != ""
}

// chainSet makes one chain for each list, however many slots name it.
type chainSet struct {
	quotas quota.Config
	chains map[string]*quota.FallbackChain // by name
	names  map[string]string               // by the list's text
}

// add makes a list's chain and checks it. If askedSoon, the first brain is left for its first question to check.
func (s *chainSet) add(ctx context.Context, list provider.List, askedSoon bool) error {
	if _, exists := s.names[list.Text]; exists || len(list.Choices) == 0 {
		return nil
	}
	chain, err := quota.NewFallbackChain(list.Choices, s.quotas)
	if err != nil {
		return err
	}
	// A name has no URL in it, so the same model on another server gets a prime.
	name := list.Name
	for s.chains[name] != nil {
		name += "'"
	}
	s.names[list.Text], s.chains[name] = name, chain
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	return chain.Check(ctx, askedSoon, prompts.Trial())
}
