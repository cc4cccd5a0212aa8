package config

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider"
)

func checkBrains(c *Config) error {
	for _, check := range []check{checkStyle, checkPrompts, checkLimits, checkPairs} {
		if err := check(c); err != nil {
			return err
		}
	}
	return nil
}

func checkStyle(c *Config) error {
	b := &c.Brains
	b.Wording, b.Labels = strings.ToLower(b.Wording), strings.ToLower(b.Labels)
	b.PromptStyle, b.Thinking = strings.ToLower(b.PromptStyle), strings.ToLower(b.Thinking)
	switch {
	case !slices.Contains([]string{autoStyle, shortStyle, fullStyle}, b.PromptStyle):
		return invalid("prompt-style", "give %s, %s or %s", autoStyle, shortStyle, fullStyle)
	case !slices.Contains(thinkingLevels(), b.Thinking):
		return invalid("thinking", "give one of %s", strings.Join(thinkingLevels(), ", "))
	case b.Wording != terrain && b.Wording != verdict:
		return invalid("wording", "give %s or %s", terrain, verdict)
	case b.Labels != direction && b.Labels != neutral:
		return invalid("labels", "give %s or %s", direction, neutral)
	case b.Shortlist == 1:
		return invalid("shortlist", "a list of one is the rules' own choice; give 2 or more")
	}
	b.Style = prompts.Style{Verdict: b.Wording == verdict, Neutral: b.Labels == neutral, Rotations: b.Rotations}
	return nil
}

func checkPrompts(c *Config) error {
	if n := c.Brains.PromptTokens; n != 0 && (n < brain.LeastTurn || n > brain.MostTurn) {
		return invalid("prompt-tokens", "give %d to %d, or 0 for each brain's own size", brain.LeastTurn, brain.MostTurn)
	}
	if c.Brains.PromptsDir == "" {
		c.Brains.Prompts = prompts.Default()
		return nil
	}
	set, err := prompts.Load(c.Brains.PromptsDir)
	if err != nil {
		return unreadable("prompts", err)
	}
	c.Brains.Prompts = set
	return nil
}

func checkLimits(c *Config) error {
	l := &c.Limits
	if l.MaxCost != nil && !isDollars(*l.MaxCost) {
		return invalid("max-cost", "give dollars, zero or more")
	}
	if l.PriceText == "" {
		return nil
	}
	inText, outText, _ := strings.Cut(l.PriceText, ",")
	in, errIn := strconv.ParseFloat(strings.TrimSpace(inText), 64)
	out, errOut := strconv.ParseFloat(strings.TrimSpace(outText), 64)
	if errIn != nil || errOut != nil || !isDollars(in) || !isDollars(out) {
		return invalid("price", "give dollars for a million tokens in and out, such as 0.30,2.50")
	}
	l.Price = &brain.Price{In: in, Out: out}
	return nil
}

// isDollars is false of NaN too.
func isDollars(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }

// checkPairs makes a pair for each row of a comparison. Planners and reflexes
// that are given equally often are paired in order, and otherwise in every way.
func checkPairs(c *Config) error {
	planners, err := c.parseSlot("planner", c.Brains.Planners)
	if err != nil {
		return err
	}
	if _, evaluates := c.schema.find("seeds"); c.Hero.Mission != nil {
		for _, planner := range planners {
			// A row of an evaluation has only its own brain.
			reads := planner.Reads() || brain.ParserOf(planner.Choices) != nil || !evaluates
			if err := hero.CheckMission(*c.Hero.Mission, reads, c.Server.Address.IsMUD()); err != nil {
				return invalid("mission", "%w", err).mentioning("planner")
			}
		}
	}
	reflexes, err := c.parseSlot("reflex", c.Brains.Reflexes)
	if err != nil {
		return err
	}
	var pairs []Pair
	for i, planner := range planners {
		for j, reflex := range reflexes {
			if i == j || len(planners) != len(reflexes) {
				pairs = append(pairs, Pair{planner, reflex})
			}
		}
	}
	c.Brains.Pairs = pairs
	return nil
}

// parseSlot reads the lists given for one slot, which holds the built-in policy if there are
// none. Lists that differ only in their URLs would have the same name, so those are numbered.
func (c *Config) parseSlot(setting string, texts []string) ([]provider.List, error) {
	if len(texts) == 0 {
		texts = []string{brain.Policy}
	}
	lists, err := c.parseLists(setting, texts...)
	if err != nil {
		return nil, err
	}
	named := slices.Clone(lists)
	for i, list := range lists {
		if slices.ContainsFunc(lists, func(other provider.List) bool { return other.Name == list.Name && other.Text != list.Text }) {
			named[i].Name += " #" + strconv.Itoa(slices.Index(texts, list.Text)+1)
		}
	}
	return named, nil
}

func (c *Config) parseLists(setting string, texts ...string) ([]provider.List, error) {
	lists := make([]provider.List, len(texts))
	for i, text := range texts {
		list, err := provider.Parse(text, c.Brains.Own...)
		if err != nil {
			return nil, invalid(setting, "%w", err)
		}
		lists[i] = list
	}
	return lists, nil
}

func checkLiveBrains(c *Config) (err error) {
	if len(c.Brains.Pairs) > 1 {
		return &Error{
			Setting: "planner", Mentions: []string{"reflex"},
			Err: errors.New("a hero has one --planner and one --reflex; give stand-bys as a list with commas, or compare brains with errant eval"),
		}
	}
	c.Brains.Spares, err = c.parseLists("also", c.Brains.Also...)
	return err
}

func checkDoctorBrains(c *Config) error {
	planner, err := provider.Parse(c.Doctor.Planner)
	if err != nil {
		return invalid("planner", "%w", err)
	}
	reflex, err := provider.Parse(c.Doctor.Reflex)
	if err != nil {
		return invalid("reflex", "%w", err)
	}
	c.Doctor.Required = slices.Concat(planner.Choices, reflex.Choices)
	return nil
}
