package main

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/gemini"
	"github.com/errant/errant/internal/brain/openai"
	"github.com/errant/errant/internal/brain/random"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/prompts"
)

// providers are the kinds of brain, beside the rules.
var providers = []brain.Provider{random.Provider, gemini.Provider, openai.Provider}

// brainFlags choose the brains, and what they are told and may spend.
type brainFlags struct {
	flags           *pflag.FlagSet
	planner, reflex string
	mission         string
	prompts         string
	quiet           bool
	rpm, daily      count
	maxCost         float64
	price           string
	timeout         span
}

func (b *brainFlags) add(flags *pflag.FlagSet) {
	b.flags = flags
	flags.StringVar(&b.planner, "planner", brain.Rules, "the `brain` that picks goals: rules, random, gemini[:MODEL] or openai[:MODEL][@URL]; a list gives stand-bys")
	flags.StringVar(&b.reflex, "reflex", brain.Rules, "the `brain` that picks between fighting, fleeing and eating")
	flags.StringVar(&b.mission, "mission", "", "what the hero should do: plain words for a language model, or ids such as \"get:ITEM 4, gather:ITEM 20\"")
	flags.StringVar(&b.prompts, "prompts", "", "`folder` of templates that replace the built-in ones")
	flags.BoolVar(&b.quiet, "quiet", false, "never speak in the game")
	flags.Var(&b.rpm, "rpm", "most requests to one model in any minute; 0 is no limit (default 15)")
	flags.Var(&b.daily, "daily", "most requests to one model in a day; 0 is no limit (default 500 for Gemini, else 0)")
	flags.Float64Var(&b.maxCost, "max-cost", 0, "most `dollars` that this run may spend (default: no limit)")
	flags.StringVar(&b.price, "price", "", "dollars for a million tokens, as `IN,OUT`, for a model whose price is not known")
	flags.Var(&b.timeout, "timeout", "how long one request may take (default 30s, or 3m for a local server)")
}

// brainSetup is what the flags come to.
type brainSetup struct {
	planner, reflex []brain.Choice
	terms           brain.Terms
	hero            client.Config
}

func parseBrains(flag, text string) ([]brain.Choice, error) {
	list, err := brain.ParseList(text, providers)
	if err != nil {
		return nil, usagef("--%s: %w", flag, err)
	}
	return list, nil
}

func (b *brainFlags) parse(name string, getenv func(string) string) (s brainSetup, err error) {
	if s.planner, err = parseBrains("planner", b.planner); err != nil {
		return s, err
	}
	if s.reflex, err = parseBrains("reflex", b.reflex); err != nil {
		return s, err
	}
	s.hero = client.Config{Name: name, Quiet: b.quiet}
	if b.flags.Changed("mission") {
		s.hero.Mission = &b.mission
		if err := client.CheckMission(b.mission, client.Slot{Reads: len(s.planner) > 0 && s.planner[0].Provider.Reads}); err != nil {
			return s, usagef("--mission: %w", err)
		}
	}
	if s.terms, err = b.terms(getenv); err != nil {
		return s, err
	}
	if b.prompts != "" {
		s.hero.Prompts, err = prompts.Load(b.prompts)
	}
	return s, err
}

func (b *brainFlags) terms(getenv func(string) string) (brain.Terms, error) {
	terms := brain.Terms{Setup: brain.Setup{Getenv: getenv}, Patience: time.Duration(b.timeout)}
	if b.flags.Changed("rpm") {
		terms.RPM = new(int(b.rpm))
	}
	if b.flags.Changed("daily") {
		terms.Daily = new(int(b.daily))
	}
	dollars := func(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }
	if b.flags.Changed("max-cost") {
		if !dollars(b.maxCost) {
			return terms, usagef("--max-cost: give dollars, zero or more")
		}
		terms.Purse = brain.NewPurse(b.maxCost)
	}
	if b.price != "" {
		inText, outText, _ := strings.Cut(b.price, ",")
		in, errIn := strconv.ParseFloat(strings.TrimSpace(inText), 64)
		out, errOut := strconv.ParseFloat(strings.TrimSpace(outText), 64)
		if errIn != nil || errOut != nil || !dollars(in) || !dollars(out) {
			return terms, usagef("--price: give dollars for a million tokens in and out, such as 0.30,2.50")
		}
		terms.Price = &brain.Price{In: in, Out: out}
	}
	return terms, nil
}

var serverPart = regexp.MustCompile(`@[^,]*|\s`)

// brainName is a list of brains as the page shows it: without URLs, which may hold secrets.
func brainName(text string) string { return serverPart.ReplaceAllString(text, "") }
