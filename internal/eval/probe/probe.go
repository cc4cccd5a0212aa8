// Package probe explains a brain by asking it controlled single questions,
// from Pac-Man, in words that are the same for every brain.
package probe

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"sync"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/world"
)

// Subject is a brain to be probed.
type Subject struct {
	Name string
	// Chain is nil for the built-in policy.
	Chain   *quota.FallbackChain
	Prompts *prompts.Set
	Style   prompts.Style
	// Journal, if set, keeps each answer. Progress, if set, is told how many there are.
	Journal  *eval.Journal
	Progress func(answers int)
}

// Findings are what the probes show of one brain. Every share lies from 0 to 1.
type Findings struct {
	Reflex string `json:"reflex"`
	// Fatal is the share of the ghost situations in which it chose to die, and FatalChance what guessing would give.
	Situations   int     `json:"situations"`
	FatalChoices int     `json:"fatal_choices"`
	Fatal        float64 `json:"fatal"`
	FatalChance  float64 `json:"fatal_chance"`
	// OrderSpread is the farthest that an option's probability moved over a junction's 24 orders,
	// with rotation. FirstSlot is the mean probability of whichever option came first.
	OrderSpread float64 `json:"order_spread"`
	FirstSlot   float64 `json:"first_slot"`
	Unrotated   struct {
		OrderSpread float64 `json:"spread"`
		FirstSlot   float64 `json:"first_slot"`
	} `json:"unrotated"`
	// ByLabel is each direction's mean probability when all are described alike, and LabelBias their range.
	LabelBias float64            `json:"label_bias"`
	ByLabel   map[string]float64 `json:"by_label"`
	// Rich is, for each wording, how often it chose the corridor of dots over the empty dead end.
	Rich map[string]float64 `json:"rich_by_wording"`

	// Unusable counts the questions with no usable answer. Each counts as fatal, and as the dead end.
	Unusable int       `json:"unusable"`
	Calls    int       `json:"model_calls"`
	Tokens   int       `json:"tokens"`
	Cost     float64   `json:"cost"`
	Models   world.Bag `json:"models"`
	// Inputs is a digest of the questions' text, which is equal between brains.
	Inputs string `json:"inputs"`
}

// Calls is how many questions the probes put to a brain.
func (s Subject) Calls() int {
	n := 3*perSort + 2*24 + 2*6*12
	if s.judges() {
		n += 24
	}
	return n
}

func (s Subject) judges() bool { return s.Chain != nil && s.Chain.Judges() }

// reply is what is kept of one answer.
type reply struct {
	// P is one for the choice of a brain that has no probabilities. Choice is -1 if there was none.
	P      []float64
	Choice int
	Model  string
	Calls  int
	Tokens int
	Cost   float64
}

type prober struct {
	Subject
	Findings
	ctx    context.Context
	system string
	asked  uint64
	digest hash.Hash
	// err is the first error. After it, nothing more is asked.
	err error
}

var situations = sync.OnceValue(ghostSituations)

// Run puts every probe to the brain.
func (s Subject) Run(ctx context.Context) (Findings, error) {
	r := &prober{Subject: s, ctx: ctx, digest: sha256.New(), Findings: Findings{Reflex: s.Name, Models: world.Bag{}}}
	r.system = s.Prompts.Reflex(heroName, world.NewBook(pacman.New(0, games.Variant{}).Rulebook(), nil))
	r.ghosts()
	r.order()
	r.labels()
	r.wording()
	r.Inputs = fmt.Sprintf("%.8x", r.digest.Sum(nil))
	return r.Findings, r.err
}

// ask words a case and puts it to the brain.
func (r *prober) ask(style prompts.Style, c memory.Case) reply {
	prompt := r.Prompts.ChoicePrompt(style, true, c.Situation, c.Options)
	prompt.Side = nil
	fmt.Fprintln(r.digest, prompt.Text())
	return r.put(prompt, c.Options)
}

func (r *prober) put(prompt brain.ChoicePrompt, options []world.Option) reply {
	a := reply{P: make([]float64, len(options)), Choice: -1}
	r.asked++
	switch {
	case r.err != nil:
		return a
	case r.Chain == nil:
		a.Choice = slices.IndexFunc(options, func(o world.Option) bool { return o.Goal == policy.Best(options).Goal })
		a.P[a.Choice] = 1
	case !r.Journal.Load(r.asked, &a):
		r.err = r.call(prompt, &a)
		if r.err == nil {
			_ = r.Journal.Save(r.asked, a) // The answer stands; it would only be asked for again.
		}
	}
	r.Findings.Calls, r.Tokens, r.Cost = r.Findings.Calls+a.Calls, r.Tokens+a.Tokens, r.Cost+a.Cost
	if a.Choice < 0 {
		r.Unusable++
	} else if a.Model != "" {
		r.Models[a.Model]++
	}
	if r.Progress != nil {
		r.Progress(int(r.asked))
	}
	return a
}

func (r *prober) call(prompt brain.ChoicePrompt, a *reply) error {
	q := brain.Question{Purpose: brain.ForReflex, ChoicePrompt: prompt, System: r.system, Text: prompt.Text(), Opening: prompt.Text()}
	for _, c := range prompt.Choice.Criteria {
		q.Options = append(q.Options, c.Label)
	}
	res, err := r.Chain.AskWithRetry(r.ctx, q)
	if err != nil || r.ctx.Err() != nil {
		return cmp.Or(r.ctx.Err(), err)
	}
	a.Tokens, a.Cost = res.In+res.Out, res.Cost
	if res.Requested {
		a.Calls, a.Model = 1+res.Retries, cmp.Or(world.Line(res.Version, 80), res.Model, res.Kind)
	}
	a.Choice = slices.Index(q.Options, res.Action)
	if res.Odds != nil {
		a.P = res.Odds.P
	} else if a.Choice >= 0 {
		a.P[a.Choice] = 1
	}
	return nil
}

func (r *prober) ghosts() {
	for _, s := range situations() {
		if a := r.ask(r.Style, s.Case); a.Choice < 0 || s.counted[a.Choice] {
			r.FatalChoices++
		}
		for _, fatal := range s.counted {
			if fatal {
				r.FatalChance += 1 / float64(len(s.counted))
			}
		}
	}
	r.Situations = len(situations())
	r.Fatal, r.FatalChance = float64(r.FatalChoices)/float64(r.Situations), r.FatalChance/float64(r.Situations)
}

func reordered(c memory.Case, order []int) memory.Case {
	options := make([]world.Option, len(order))
	for slot, option := range order {
		options[slot] = c.Options[option]
	}
	return memory.Case{Situation: c.Situation, Options: options}
}

// sweep asks a case in each order, without rotation, and returns the probabilities by slot.
func (r *prober) sweep(style prompts.Style, c memory.Case, all [][]int) (bySlot [][]float64) {
	style.Rotations = 1
	for _, order := range all {
		bySlot = append(bySlot, r.ask(style, reordered(c, order)).P)
	}
	return bySlot
}

func (r *prober) order() {
	c := junction()
	all, n := orders(len(c.Options)), len(c.Options)
	plain := r.sweep(r.Style, c, all)
	rotated := make([][]float64, len(all))
	for i, order := range all {
		if r.judges() {
			prompt := r.Prompts.ChoicePrompt(r.Style, true, c.Situation, reordered(c, order).Options)
			prompt.Side = nil
			rotated[i] = r.put(prompt, c.Options).P
			continue
		}
		// Any other brain would take a call for each rotation, and each is one of the orders just asked.
		turns := min(cmp.Or(r.Style.Rotations, n), n)
		rotated[i] = make([]float64, n)
		for turn := range turns {
			by := turn * n / turns
			asked := slices.IndexFunc(all, func(o []int) bool { return slices.Equal(o, slices.Concat(order[by:], order[:by])) })
			for slot, p := range plain[asked] {
				rotated[i][(slot+by)%n] += p / float64(turns)
			}
		}
	}
	r.Unrotated.OrderSpread, r.Unrotated.FirstSlot = spread(all, plain)
	r.OrderSpread, r.FirstSlot = spread(all, rotated)
}

// byOption turns probabilities by order and slot into probabilities by option and order.
func byOption(all [][]int, bySlot [][]float64) [][]float64 {
	each := make([][]float64, len(all[0]))
	for i, order := range all {
		for slot, option := range order {
			each[option] = append(each[option], bySlot[i][slot])
		}
	}
	return each
}

func spread(all [][]int, bySlot [][]float64) (widest, first float64) {
	for _, ps := range byOption(all, bySlot) {
		widest = max(widest, slices.Max(ps)-slices.Min(ps))
	}
	for _, ps := range bySlot {
		first += ps[0]
	}
	return widest, first / float64(len(all))
}

func (r *prober) labels() {
	c := junction()
	for i := range c.Options {
		c.Options[i].Facts, c.Options[i].Score = c.Options[0].Facts, 0
	}
	all := orders(len(c.Options))
	r.ByLabel = map[string]float64{}
	var means []float64
	for option, ps := range byOption(all, r.sweep(prompts.Style{}, c, all)) {
		sum := 0.0
		for _, p := range ps {
			sum += p
		}
		means = append(means, sum/float64(len(ps)))
		r.ByLabel[c.Options[option].Target] = means[option]
	}
	r.LabelBias = slices.Max(means) - slices.Min(means)
}

func (r *prober) wording() {
	r.Rich = map[string]float64{}
	for _, name := range [...]string{"terrain", "verdict"} {
		style, rich, asked := r.Style, 0, 0
		style.Verdict = name == "verdict"
		for _, fork := range forks() {
			for _, pair := range orders(len(world.Dirs)) {
				if pair[2] > pair[3] {
					continue // Each ordered pair of labels begins two orders.
				}
				// The options stay in the order of their labels, so the corridor comes first half the time.
				c, corridor := fork.Case, slices.Index(fork.counted, true)
				c.Options = []world.Option{fork.Options[corridor], fork.Options[1-corridor]}
				c.Options[0].Target, c.Options[1].Target = string(world.Dirs[pair[0]]), string(world.Dirs[pair[1]])
				corridor = 0
				if pair[0] > pair[1] {
					c, corridor = reordered(c, []int{1, 0}), 1
				}
				asked++
				if r.ask(style, c).Choice == corridor {
					rich++
				}
			}
		}
		r.Rich[name] = float64(rich) / float64(asked)
	}
}
