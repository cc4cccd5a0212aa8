package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider/gemini"
	"github.com/errant/errant/internal/provider/jev"
	"github.com/errant/errant/internal/provider/local"
	"github.com/errant/errant/internal/provider/openai"
	"github.com/errant/errant/internal/provider/random"
	"github.com/errant/errant/internal/quota"
)

// providers are the kinds of brain, beside the rules.
var providers = []brain.Provider{random.Provider, gemini.Provider, openai.Provider, jev.Provider, local.Provider}

func brainKinds() string {
	kinds := brain.Policy
	for _, p := range providers {
		kinds += ", " + p.Kind + p.Takes
	}
	return kinds
}

// brainFlags choose the brains, and what they are told and may spend.
type brainFlags struct {
	flags              *pflag.FlagSet
	planners, reflexes []string
	mission            string
	prompts            string
	quiet              bool
	wording, labels    string
	rotations          allOr
	shortlist          allOr
	rpm, daily         count
	maxCost            float64
	price              string
	timeout            span
}

// add gives a command both slots. If it compares brains, each slot's flag can be repeated.
func (b *brainFlags) add(flags *pflag.FlagSet, compares bool) {
	flags.StringArrayVar(&b.planners, "planner", nil, "the `brain` that picks goals: "+brainKinds()+repeats(compares))
	b.addReflex(flags, compares)
	flags.Var(&b.shortlist, "shortlist", "most goals offered to a brain that cannot read, or all")
	flags.StringVar(&b.mission, "mission", "", "what the hero should do: plain words for a language model, or ids such as \"get:ITEM 4, gather:ITEM 20\"")
	flags.BoolVar(&b.quiet, "quiet", false, "never speak in the game")
}

func repeats(compares bool) string {
	if compares {
		return "; repeat it to compare brains (default rules)"
	}
	return "; a list with commas gives stand-bys (default rules)"
}

func (b *brainFlags) addReflex(flags *pflag.FlagSet, compares bool) {
	b.flags, b.shortlist = flags, hero.Shortlist
	flags.StringArrayVar(&b.reflexes, "reflex", nil, "the `brain` that fights, flees, eats and dodges"+repeats(compares))
	flags.StringVar(&b.wording, "wording", "terrain", "how a System-1 model is told of options: terrain (plain facts) or verdict (the rules' judgement first)")
	flags.StringVar(&b.labels, "labels", "direction", "what a System-1 model's options are called: direction, or neutral (letters)")
	flags.Var(&b.rotations, "rotations", "most orders in which a System-1 model is asked its options, or all")
	flags.StringVar(&b.prompts, "prompts", "", "`folder` of templates that replace the built-in ones")
	flags.Var(&b.rpm, "rpm", "most requests to one model in any minute; 0 is no limit (default 15, or 1200 for a hosted jev)")
	flags.Var(&b.daily, "daily", "most requests to one model in a day; 0 is no limit (default 500 for Gemini, else 0)")
	flags.Float64Var(&b.maxCost, "max-cost", 0, "most `dollars` that this run may spend (default: no limit)")
	flags.StringVar(&b.price, "price", "", "dollars for a million tokens, as `IN,OUT`, for a model whose price is not known")
	flags.Var(&b.timeout, "timeout", "how long one request may take (default 30s, 10s for a hosted jev, or 3m for a local server)")
}

// brainPair is what the flags come to for one hero.
type brainPair struct {
	planner, reflex         []brain.Choice
	plannerName, reflexName string
	terms                   quota.Config
	hero                    hero.Config
}

func parseBrains(flag, text string) ([]brain.Choice, error) {
	list, err := brain.ParseList(text, providers)
	if err != nil {
		return nil, usagef("--%s: %w", flag, err)
	}
	return list, nil
}

// parse returns a pair for each row of a comparison. Planners and reflexes
// that are given equally often are paired in order, and otherwise in every way.
func (b *brainFlags) parse(name, data string, getenv func(string) string) (pairs []brainPair, err error) {
	var pair brainPair
	pair.hero, err = b.hero(name)
	if err != nil {
		return nil, err
	}
	pair.terms, err = b.terms(getenv)
	if err != nil {
		return nil, err
	}
	pair.terms.Data = data
	for _, given := range [...]*[]string{&b.planners, &b.reflexes} {
		if len(*given) == 0 {
			*given = []string{brain.Policy}
		}
	}
	for i, planner := range b.planners {
		pair.planner, err = parseBrains("planner", planner)
		if err != nil {
			return nil, err
		}
		if err := hero.CheckMission(b.mission, hero.Slot{Reads: len(pair.planner) > 0 && pair.planner[0].Provider.Reads}); err != nil {
			return nil, usagef("--mission: %w", err)
		}
		for j, reflex := range b.reflexes {
			pair.reflex, err = parseBrains("reflex", reflex)
			if err != nil {
				return nil, err
			}
			pair.plannerName, pair.reflexName = rowName(b.planners, i), rowName(b.reflexes, j)
			if i == j || len(b.planners) != len(b.reflexes) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs, nil
}

// rowName names one of the brains given, with a number where only their servers tell them apart.
func rowName(given []string, i int) string {
	name := brainName(given[i])
	if slices.ContainsFunc(given, func(other string) bool { return other != given[i] && brainName(other) == name }) {
		return name + " #" + strconv.Itoa(slices.Index(given, given[i])+1)
	}
	return name
}

func (b *brainFlags) hero(name string) (cfg hero.Config, err error) {
	cfg = hero.Config{Name: name, Quiet: b.quiet, Shortlist: int(b.shortlist), Prompts: prompts.Default()}
	b.wording, b.labels = strings.ToLower(b.wording), strings.ToLower(b.labels)
	cfg.Style = prompts.Style{Verdict: b.wording == "verdict", Neutral: b.labels == "neutral", Rotations: int(b.rotations)}
	switch {
	case !cfg.Style.Verdict && b.wording != "terrain":
		return cfg, usagef("--wording: give terrain or verdict")
	case !cfg.Style.Neutral && b.labels != "direction":
		return cfg, usagef("--labels: give direction or neutral")
	case b.shortlist == 1:
		return cfg, usagef("--shortlist: a list of one is the rules' own choice; give 2 or more")
	case b.flags.Changed("mission"):
		cfg.Mission = &b.mission
	}
	if b.prompts != "" {
		cfg.Prompts, err = prompts.Load(b.prompts)
		if err != nil {
			err = fmt.Errorf("--prompts: %w", err)
		}
	}
	return cfg, err
}

// method is what a report records of how its brains were asked.
func (b *brainFlags) method(args []string) eval.Method {
	args = slices.Clone(args)
	b.flags.Visit(func(f *pflag.Flag) {
		if !typed(b.flags, f.Name) && f.Name != "data" {
			args = append(args, "--"+f.Name+"="+strings.Trim(f.Value.String(), `[]"`))
		}
	})
	return eval.Method{Command: commandLine(args), Build: build(), Wording: b.wording, Labels: b.labels, Rotations: int(b.rotations), Shortlist: int(b.shortlist)}
}

func (b *brainFlags) terms(getenv func(string) string) (quota.Config, error) {
	terms := quota.Config{Setup: brain.Setup{Getenv: getenv}, Timeout: time.Duration(b.timeout)}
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
		terms.Budget = quota.NewBudget(b.maxCost)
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

var serverPart = regexp.MustCompile(`@[^,]*|^\s+|\s+$`)

// brainName is a list of brains as the page shows it: without URLs, which may hold secrets.
func brainName(text string) string { return serverPart.ReplaceAllString(text, "") }
