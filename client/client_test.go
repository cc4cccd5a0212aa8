package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/errant/errant/brain"
	"github.com/errant/errant/client"
	"github.com/errant/errant/worldparse"
)

func noEnv(string) string { return "" }

func start(t *testing.T, c client.Config) *client.Hero {
	t.Helper()
	c.Data, c.Getenv, c.Flags = t.TempDir(), noEnv, append(c.Flags, "--tick=0")
	hero, err := client.Start(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = hero.Close() })
	return hero
}

// firstOption is a brain of both kinds. With an error, it always fails.
type firstOption struct{ err error }

func (f firstOption) Weigh(_ context.Context, c brain.Choice) ([]float64, error) {
	weights := make([]float64, len(c.Options))
	weights[0] = 1
	return weights, f.err
}

func (f firstOption) Ask(_ context.Context, q brain.Question) (string, error) {
	reply, err := json.Marshal(map[string]string{"action": q.Options[0]})
	return "```json\n" + string(reply) + "\n```", errors.Join(err, f.err)
}

func TestAProgramsOwnBrainsAreCreditedAndTheRulesStandInForOnesThatFail(t *testing.T) {
	down := firstOption{errors.New("down")}
	for name, c := range map[string]struct {
		client.Config
		decides string
	}{
		"a judge":            {client.Config{Judges: map[string]brain.Judge{"mine": firstOption{}}}, "mine"},
		"a brain":            {client.Config{Brains: map[string]brain.Brain{"mine": firstOption{}}}, "mine"},
		"a judge that fails": {client.Config{Judges: map[string]brain.Judge{"mine": down}}, "rules"},
		"a brain that fails": {client.Config{Brains: map[string]brain.Brain{"mine": down}}, "rules"},
	} {
		t.Run(name, func(t *testing.T) {
			c.Planner = "mine"
			hero := start(t, c.Config)
			for view := range hero.Watch(t.Context()) {
				if view.By == c.decides && view.Tick > 100 {
					break
				}
			}
			if now := hero.View(); now.Tick <= 100 {
				t.Errorf("the view has gone back to tick %d", now.Tick)
			}
			summary, err := hero.Close()
			if err != nil || summary.Decisions[c.decides] == 0 || c.decides == "rules" && summary.Decisions["mine"] > 0 {
				t.Errorf("the decisions are %v (%v)", summary.Decisions, err)
			}
		})
	}
}

func TestAWrongConfigIsRefusedWithItsFix(t *testing.T) {
	dial := func(context.Context) (worldparse.Conn, error) { return nil, errors.New("not called") }
	for want, c := range map[string]client.Config{
		"tinvale":           {Game: "chess"},
		"--help":            {Flags: []string{"--colour=red"}},
		"Config.Page":       {Flags: []string{"--web=7171"}},
		"--name=value":      {Flags: []string{"seed", "7"}},
		"cannot be called":  {Judges: map[string]brain.Judge{"rules": firstOption{}}},
		`called "m" is nil`: {Judges: map[string]brain.Judge{"m": nil}},
		"mine":              {Planner: "mien", Judges: map[string]brain.Judge{"mine": firstOption{}}},
		"a game of its own": {Server: "tcp://127.0.0.1:1", Dial: dial},
	} {
		c.Data, c.Getenv = t.TempDir(), noEnv
		if _, err := client.Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error lacks %q: %v", want, err)
		}
	}
}

func TestWaitSaysHowAMissionHasEnded(t *testing.T) {
	hero, ctx := start(t, client.Config{}), t.Context()
	if err := hero.Assign(ctx, "please fetch three logs"); err != nil {
		t.Fatal(err)
	}
	if view, err := hero.Wait(ctx); err != nil || view.Mission.Orders != "get:wood 3" || view.Mission.Status != "done" {
		t.Errorf("the mission is %+v (%v)", view.Mission, err)
	}
	if _, err := hero.Order(ctx, "go:start, wait"); err != nil {
		t.Fatal(err)
	}
	if view, err := hero.Wait(ctx); err != nil || view.Mission.Status != "working" {
		t.Errorf("the mission is %+v (%v)", view.Mission, err)
	}
	if _, err := hero.Order(ctx, "buy:iron_sword"); err != nil {
		t.Fatal(err)
	}
	if view, err := hero.Wait(ctx); !errors.Is(err, client.ErrImpossible) {
		t.Errorf("the mission is %+v (%v)", view.Mission, err)
	}

	first, _ := hero.Close()
	if again, err := hero.Close(); err != nil || again.Ticks != first.Ticks || first.Ticks == 0 {
		t.Errorf("it played %d ticks, and then %d (%v)", first.Ticks, again.Ticks, err)
	}
	if _, err := hero.Order(ctx, "get:wood"); !errors.Is(err, client.ErrStopped) {
		t.Errorf("an order after the end gives %v", err)
	}
}

func TestAnUnclearMissionIsAnErrorWhileOrdersAreUnderWay(t *testing.T) {
	const unclear = "mind the anvil for a bit"
	hero, ctx := start(t, client.Config{}), t.Context()
	if err := hero.Assign(ctx, unclear); err != nil {
		t.Fatal(err)
	}
	asked, _ := hero.Wait(ctx)
	if _, err := hero.Order(ctx, "wait"); err != nil || asked.Mission.Question == "" {
		t.Fatalf("the mission was %+v (%v)", asked.Mission, err)
	}
	if err := hero.Assign(ctx, unclear); err == nil || !strings.Contains(err.Error(), "Do you mean") || hero.View().Mission.Orders != "wait" {
		t.Errorf("the mission is %+v (%v)", hero.View().Mission, err)
	}
}

func TestASummaryPrintsItsFields(t *testing.T) {
	summary := client.Summary{Ticks: 517}
	if text, err := json.Marshal(summary); err != nil || !strings.Contains(string(text), `"ticks":517`) || !strings.Contains(summary.String(), "517 ticks") {
		t.Errorf("it is %s, or %s (%v)", summary, text, err)
	}
}
