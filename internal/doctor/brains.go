package doctor

import (
	"context"
	"errors"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/provider"
)

// checkBrains checks those that the user has named, and then every other kind of model as the environment sets it up.
func (c *checker) checkBrains(ctx context.Context, cfg *config.Config) {
	setup, required := brain.Setup{Getenv: cfg.Getenv, Data: cfg.Data}, cfg.Doctor.Required
	for _, choice := range required {
		if err := c.checkBrain(ctx, choice, setup); err != nil {
			c.add(choice.String(), Fail, "%v", err)
		}
	}
	for _, p := range provider.All {
		if !p.Asks() || slices.ContainsFunc(required, func(r brain.Choice) bool { return r.Kind == p.Kind }) {
			continue
		}
		choice := provider.Plain(p).Choices[0]
		if err := c.checkBrain(ctx, choice, setup); err != nil {
			c.add(choice.String(), Note, "not set up: %v", err)
		}
	}
}

// checkBrain returns an error, and adds no check, if the brain cannot even be made.
func (c *checker) checkBrain(ctx context.Context, choice brain.Choice, setup brain.Setup) error {
	instance, err := choice.Provider.New(choice.Spec, setup)
	if err != nil {
		return err
	}
	if served, ok := instance.Brain.(brain.Checker); ok {
		c.checkModelServer(ctx, choice.String(), served)
	} else if choice.Provider.Asks() {
		c.add(choice.String(), OK, "ONNX Runtime has loaded the model %s", instance.Account)
	}
	return nil
}

func (c *checker) checkModelServer(ctx context.Context, name string, served brain.Checker) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	fault, _ := errors.AsType[*brain.Fault](served.Check(ctx))
	switch {
	case fault == nil:
		c.add(name, OK, "its server answers, and has not refused the key; no quota was used")
	case fault.Cause == brain.Unavailable:
		c.add(name, Fail, "%v; start its server, or mend the address or the network", fault)
	default:
		c.add(name, Fail, "%v", fault)
	}
}
