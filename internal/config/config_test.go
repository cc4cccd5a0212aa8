package config

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

type env map[string]string

func (e env) get(name string) string { return e[name] }

// load sets flags written as "name=value name=value", then loads the environment and validates.
func load(t *testing.T, schema *Schema, flags string, variables env) (*Config, error) {
	t.Helper()
	c := New(schema, variables.get)
	for flag := range strings.FieldsSeq(flags) {
		name, text, _ := strings.Cut(flag, "=")
		s, found := schema.find(name)
		if !found {
			t.Fatalf("there is no setting called %s", name)
		}
		if err := c.Flag(s).Set(text); err != nil {
			t.Fatal(err)
		}
	}
	if err := c.LoadEnv(); err != nil {
		return c, err
	}
	return c, c.Validate()
}

func mustLoad(t *testing.T, schema *Schema, flags string, variables env) *Config {
	t.Helper()
	c, err := load(t, schema, flags, variables)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEverySchemaHasValidDefaultsAndNamesEachSettingOnce(t *testing.T) {
	for _, schema := range []*Schema{
		PlaySchema, FleetSchema, ServeSchema, InspectSchema, ReplaySchema, DoctorSchema, EvalSchema, ProbeSchema, ExportSchema, PullSchema, fleetMember,
	} {
		seen := map[string]bool{}
		for _, s := range mustLoad(t, schema, "", nil).Settings() {
			if seen[s.Name] || s.Help == "" {
				t.Errorf("%s is there twice, or has no help", s.Name)
			}
			seen[s.Name] = true
		}
	}
}

func TestZeroIsNotTheSameAsNotGiven(t *testing.T) {
	c := mustLoad(t, PlaySchema, "", nil)
	if c.World.Seed != nil || c.World.Tick != nil || c.Hero.Mission != nil || c.Limits.RPM != nil || c.QuotaConfig().Budget != nil {
		t.Errorf("with nothing given, it has %+v", c)
	}
	c = mustLoad(t, PlaySchema, "seed=0 tick=0 mission= max-cost=0", env{"ERRANT_RPM": "0"})
	if c.World.Seed == nil || c.World.Tick == nil || c.Hero.Mission == nil || c.Limits.RPM == nil || c.QuotaConfig().Budget == nil {
		t.Errorf("with zeros given, it has %+v", c)
	}
}

func TestAFlagWinsOverTheEnvironment(t *testing.T) {
	c := mustLoad(t, PlaySchema, "rpm=3 planner=random", env{"ERRANT_RPM": "lots", "ERRANT_PLANNER": "gemini", "ERRANT_TIMEOUT": " 1500 ", "ERRANT_NAME": " "})
	if *c.Limits.RPM != 3 || c.Brains.Pairs[0].Planner.Name != "random" || c.Limits.Timeout != 1500*time.Millisecond || c.Hero.Name != DefaultName {
		t.Errorf("it has %+v", c)
	}
	if c := mustLoad(t, PlaySchema, "seed=2", env{"ERRANT_SERVER": "tcp://localhost:1"}); c.Server.URL != "" {
		t.Error("ERRANT_SERVER won over --seed")
	}
	if c := mustLoad(t, PlaySchema, "server=tcp://localhost:1", env{"ERRANT_SEED": "2"}); c.Server.URL == "" {
		t.Error("ERRANT_SEED won over --server")
	}
}

func TestTheSizeOfATurnReachesTheChains(t *testing.T) {
	for _, schema := range []*Schema{PlaySchema, EvalSchema, fleetMember} {
		if got := mustLoad(t, schema, "", env{"ERRANT_PROMPT_TOKENS": "900"}).QuotaConfig().PromptTokens; got != 900 {
			t.Errorf("it is %d", got)
		}
	}
}

func TestEnvFlagsRepeatWhatTheEnvironmentSet(t *testing.T) {
	c := mustLoad(t, EvalSchema, "jobs=1", env{"ERRANT_JOBS": "2", "ERRANT_DATA": "x", "ERRANT_LATENCY": "4000", "ERRANT_REFLEX": "random,rules"})
	if got, want := c.EnvFlags(), []string{"--reflex=random,rules", "--latency=4s"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnErrorNamesItsSettingsAsFlagsOrAsKeys(t *testing.T) {
	for _, c := range []struct{ flags, setting, asFlags, asKeys string }{
		{"max-cost=NaN", "max-cost", "--max-cost: give dollars", "max_cost: give dollars"},
		{"server=localhost:1 seed=2", "seed", "--seed is for a bundled world, and --server", "seed is for a bundled world, and server"},
		{"mission=gett:ore", "mission", `--mission: "gett" is not an order`, `mission: "gett" is not an order`},
		{"prompt-tokens=100", "prompt-tokens", "--prompt-tokens: give 500 to 12000", "prompt_tokens: give 500 to 12000"},
		{"prompt-tokens=12001", "prompt-tokens", "--prompt-tokens: give 500", "prompt_tokens: give 500"},
		{"game=tangle hard=true", "hard", "no --hard or --maze", "no hard or maze"},
		{"server=crossfire://localhost name=R2", "name", "--name: ", "name: "},
		{"planner=--max-cost", "planner", `--planner: there is no brain called "--max-cost"`, `planner: there is no brain called "--max-cost"`},
	} {
		_, err := load(t, PlaySchema, c.flags, nil)
		e, ok := errors.AsType[*Error](err)
		if !ok || e.Setting != c.setting || e.Unreadable || !strings.Contains(e.Error(), c.asFlags) ||
			!strings.Contains(e.AsKeys(), c.asKeys) || strings.Contains(e.AsKeys(), "--"+c.setting) {
			t.Errorf("%s gave %#v: %v", c.flags, e, err)
		}
	}
}

func TestAFileThatCannotBeReadIsToldFromAWrongSetting(t *testing.T) {
	for _, flags := range []string{"prompts=absent", "game=pacman maze=absent"} {
		_, err := load(t, PlaySchema, flags, nil)
		if e, ok := errors.AsType[*Error](err); !ok || !e.Unreadable || !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s gave %v", flags, err)
		}
	}
}

func TestPairs(t *testing.T) {
	for flags, want := range map[string]string{
		"": "rules/rules",
		"planner=rules planner=random reflex=random reflex=rules":     "rules/random, random/rules",
		"planner=rules planner=random reflex=random":                  "rules/random, random/random",
		"reflex=jev@http://localhost:1 reflex=jev@http://localhost:2": "rules/jev #1, rules/jev #2",
	} {
		var got []string
		for _, pair := range mustLoad(t, EvalSchema, flags, nil).Brains.Pairs {
			got = append(got, pair.Planner.Name+"/"+pair.Reflex.Name)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gave %q, want %s", flags, got, want)
		}
	}
}

func TestSetKey(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "mine"), 0o700); err != nil {
		t.Fatal(err)
	}
	c := New(FleetSchema, env{}.get).NewMember("Ada")
	for name, values := range map[string][]string{"planner": {"a", "b"}, "also": {"a", "b"}, "prompts": {"mine"}, "archetypes": {"None"}} {
		if err := c.SetKey(name, values, dir); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(c.Brains.Planners, []string{"a,b"}) || len(c.Brains.Also) != 2 || c.Brains.PromptsDir != filepath.Join(dir, "mine") ||
		c.Server.Archetypes != "None" || c.Hero.RecordMB != 0 {
		t.Errorf("it has %+v", c)
	}
	for _, wrong := range []struct {
		name   string
		values []string
		want   string
	}{
		{"max-cost", []string{"much"}, "max_cost: give a number"},
		{"rpm", []string{"1", "2"}, "rpm takes one value"},
		{"web-token", []string{"x"}, "web_token is for the whole fleet; give it as --web-token"},
		{"colour", []string{"x"}, `there is no key called "colour"; the keys are name, count, also, archetypes, `},
	} {
		if err := c.SetKey(wrong.name, wrong.values, dir); err == nil || !strings.HasPrefix(err.Error(), wrong.want) {
			t.Errorf("%s gave %v, want %s", wrong.name, err, wrong.want)
		}
	}
}
