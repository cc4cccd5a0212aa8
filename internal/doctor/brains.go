package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider"
	"github.com/errant/errant/internal/provider/openai"
	"github.com/errant/errant/internal/quota"
)

const (
	// discoveryTimeout is how long a server on this machine has to list its models.
	discoveryTimeout = 2 * time.Second
	// mostListed is how many of one server's models are shown.
	mostListed = 20
)

// checkBrains checks those that the user has named, and then every other kind of model as the environment sets it up.
func (c *checker) checkBrains(ctx context.Context, cfg *config.Config) {
	setup, required := cfg.QuotaConfig().Setup, cfg.Doctor.Required
	for _, choice := range required {
		if err := c.checkBrain(ctx, cfg, choice); err != nil {
			c.add(choice.String(), Fail, "%v", err)
		}
	}
	for _, warning := range provider.KeyWarnings(setup, required) {
		c.add("keys", Note, "%s", warning)
	}
	for _, p := range provider.All {
		named := slices.ContainsFunc(required, func(r brain.Choice) bool { return r.Kind == p.Kind })
		lookedFor := slices.ContainsFunc(openai.UsualPorts, func(l openai.Local) bool { return l.Kind == p.Kind && l.URL == "" })
		if !p.Asks() || named || lookedFor {
			continue
		}
		choice := provider.Plain(p).Choices[0]
		if err := c.checkBrain(ctx, cfg, choice); err != nil {
			c.add(choice.String(), Note, "not set up: %v", err)
		}
	}
	c.listLocalServers(ctx, setup)
}

// checkBrain returns an error, and adds no check, if the brain cannot even be made.
func (c *checker) checkBrain(ctx context.Context, cfg *config.Config, choice brain.Choice) error {
	instance, err := choice.Provider.New(choice.Spec, cfg.QuotaConfig().Setup)
	if err != nil {
		return err
	}
	name := choice.String()
	served, isServed := instance.Brain.(brain.Checker)
	if !isServed {
		if choice.Provider.Asks() {
			c.add(name, OK, "the model %s has loaded", instance.Account)
		}
		return nil
	}
	checking, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	switch fault, _ := errors.AsType[*brain.Fault](served.Check(checking)); {
	case cfg.Doctor.Call && (fault == nil || fault.Cause == brain.Unlisted):
		c.call(ctx, cfg, choice)
	case fault == nil:
		c.add(name, OK, "its server answers, and has not refused the key; no quota was used, and --call would try the model itself")
	case fault.Cause == brain.Unlisted:
		c.add(name, Fail, "%v\n\tif its server takes names that it does not list, --call will show that", fault)
	default:
		c.add(name, Fail, "%v", fault)
	}
	return nil
}

// call asks a model one question, as play would. It is counted in the quota, and the dialect that worked is kept.
func (c *checker) call(ctx context.Context, cfg *config.Config, choice brain.Choice) {
	res, err := try(ctx, cfg, choice)
	if err != nil {
		c.add(choice.String(), Fail, "a real call failed: %v", err)
		return
	}
	text := fmt.Sprintf("it answered a real call in %s, with %d tokens in and %d out", res.Took.Round(time.Millisecond), res.In, res.Out)
	if res.Retries > 0 {
		text += fmt.Sprintf("; that took %d requests, and the form that worked is remembered", res.Retries+1)
	}
	c.add(choice.String(), OK, "%s", text)
}

func try(ctx context.Context, cfg *config.Config, choice brain.Choice) (brain.Result, error) {
	ledger, err := store.OpenLedger(cfg.Data)
	if err != nil {
		return brain.Result{}, err
	}
	defer ledger.Close()
	quotas := cfg.QuotaConfig()
	quotas.Ledger = ledger
	chain, err := quota.NewFallbackChain([]brain.Choice{choice}, quotas)
	if err != nil {
		return brain.Result{}, err
	}
	res := chain.Try(ctx, prompts.Trial())
	return res, res.Err
}

// listLocalServers says what runs on the usual ports of this machine, and how to name each of its models.
func (c *checker) listLocalServers(ctx context.Context, setup brain.Setup) {
	ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	found := openai.Discover(ctx, openai.UsualPorts, setup)
	if len(found) == 0 {
		c.add("local servers", Note, "no Ollama, LM Studio, llama.cpp or vLLM answers on its usual port")
	}
	for _, server := range found {
		text := "it runs, and has no model yet"
		if len(server.Models) > 0 {
			text = "it runs, and has:"
		}
		for _, model := range server.Models[:min(len(server.Models), mostListed)] {
			text += "\n\t--planner " + server.Brain(model)
		}
		if more := len(server.Models) - mostListed; more > 0 {
			text += fmt.Sprintf("\n\tand %d more", more)
		}
		c.add(server.Program, Note, "%s", text)
	}
}
