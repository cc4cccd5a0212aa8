package export

import (
	"cmp"
	"encoding/json"
	"io"
	"math"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// maxRegret caps what one wrong choice can weigh.
const maxRegret = 100

// Source says where a decision was made.
type Source struct {
	// Episode is shared by the rows that must not be split between training and testing.
	Episode string `json:"episode"`
	// Game and Seed are set for a bundled game.
	Game string  `json:"game,omitempty"`
	Seed *uint64 `json:"seed,omitempty"`
}

// row holds Laya's "state", "questions" and "gold", so that its own trainer reads it too.
type row struct {
	Source
	Tick int    `json:"tick"`
	Slot string `json:"slot"`
	// By is who decided, and Teacher whose answer the gold is.
	By        string          `json:"by"`
	Teacher   string          `json:"teacher"`
	Choice    string          `json:"choice"`
	State     string          `json:"state"`
	Questions brain.Items     `json:"questions"`
	Gold      map[string]gold `json:"gold"`
}

type gold struct {
	Probabilities map[string]float64 `json:"probabilities"`
	// Regret is how far each option scores below the best, where the policy teaches.
	Regret map[string]float64 `json:"regret,omitempty"`
}

// Writer writes JSON Lines.
type Writer struct {
	Out     io.Writer
	Prompts *prompts.Set
	Style   prompts.Style
	// By, if not empty, keeps the decisions of those kinds of brain, and Slot those of one slot.
	By   []string
	Slot string
	// Relabel makes the built-in policy the teacher, whoever decided.
	Relabel bool
	// Teacher, if set, is whose scores the options hold in place of the policy's.
	Teacher string
	// Written counts the rows, and Met the decisions that could have been rows, by kind of brain.
	Written int
	Met     world.Bag
}

// Write adds a row for a decision, unless it is filtered out or has nothing to teach.
func (w *Writer) Write(from Source, d memory.Decision) error {
	if d.Case == nil {
		return nil
	}
	options := d.Case.Options
	chosen := slices.IndexFunc(options, func(o world.Option) bool { return o.ID() == d.Choice })
	if chosen < 0 || options[0].Verb == world.Continue {
		return nil // It failed, or it was a reply to speech, which a System-1 model is never asked for.
	}
	if w.Met == nil {
		w.Met = world.Bag{}
	}
	w.Met[d.By]++
	if len(w.By) > 0 && !slices.Contains(w.By, d.By) || w.Slot != "" && w.Slot != d.Slot {
		return nil
	}
	prompt := w.Prompts.ChoicePrompt(w.Style, d.Slot == memory.SlotReflex, d.Case.Situation, options)
	r := row{
		Source: from, Tick: d.Tick, Slot: d.Slot, By: d.By, Teacher: d.By, Choice: prompt.Choice.Key(chosen),
		State: brain.StateText(prompt.State), Questions: brain.Items{prompt.Choice}, Gold: map[string]gold{},
	}
	if w.Relabel || d.By == brain.Policy {
		r.byPolicy(prompt, *d.Case)
		r.Teacher = cmp.Or(w.Teacher, r.Teacher)
	} else {
		r.Gold[prompt.Choice.ID] = weights(prompt.Choice, func(i int) float64 { return own(d, options[i].ID()) })
	}
	line, err := json.Marshal(r)
	if err == nil {
		w.Written++
		_, err = w.Out.Write(append(line, '\n'))
	}
	return err
}

// own is the probability that a decision's own brain gave an option: all or nothing, if it gave none.
func own(d memory.Decision, id string) float64 {
	for _, o := range d.Options {
		if o.ID == id && o.P != nil {
			return *o.P
		}
	}
	return certain(id == d.Choice)
}

func certain(b bool) float64 { return map[bool]float64{true: 1}[b] }

// byPolicy shares the gold among the options that score nearly best, and answers the side questions.
func (r *row) byPolicy(prompt brain.ChoicePrompt, c memory.Case) {
	top := slices.MaxFunc(c.Options, func(a, b world.Option) int { return cmp.Compare(a.Score, b.Score) }).Score
	g := weights(prompt.Choice, func(i int) float64 { return math.Exp(c.Options[i].Score - top) })
	g.Regret = map[string]float64{}
	for i, o := range c.Options {
		g.Regret[prompt.Choice.Key(i)] = math.Round(100*min(top-o.Score, maxRegret)) / 100
	}
	r.Teacher, r.Gold[prompt.Choice.ID], r.Questions = brain.Policy, g, append(r.Questions, prompt.Side...)
	for _, item := range prompt.Side {
		r.Gold[item.ID] = weights(item, func(level int) float64 { return certain(level == min(c.Situation.Peril, len(item.Criteria)-1)) })
	}
}

func weights(item brain.Item, weight func(int) float64) gold {
	g, total := gold{Probabilities: map[string]float64{}}, 0.0
	for i := range item.Criteria {
		total += weight(i)
	}
	for i := range item.Criteria {
		g.Probabilities[item.Key(i)] = math.Round(1e4*weight(i)/max(total, 1e-9)) / 1e4
	}
	return g
}
