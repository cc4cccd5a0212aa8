package mud

import (
	"regexp"
	"slices"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

const (
	// Games tell only whether the hero is hungry or thirsty, so each need is either sated or wanting.
	sated, wanting = 100, 20
	silverPerGold  = 100
	// restTicks is how long a hero that is too tired to walk is taken to stay so, where no figure says.
	restTicks = 60
)

type posture int

const (
	standing posture = iota
	seated
	asleep
)

// gauge is a stat as the game reports it. Its most is the most that has been seen, until the game says.
type gauge struct {
	world.Stat
	known bool
}

// set takes the texts of two numbers, either of which may be empty.
func (g *gauge) set(now, most string) {
	if most != "" {
		g.Most = max(prose.Number(most), 0)
	}
	if now != "" {
		g.Now, g.known = max(prose.Number(now), 0), true
	}
	g.Most = max(g.Most, g.Now)
}

// body is the hero's own state.
type body struct {
	profile   *profile.Profile
	hp, moves gauge
	// inPrompt is true once a prompt has shown the hit points. hpAt is one more than their place among the numbers of a prompt that has no labels.
	inPrompt bool
	hpAt     int
	prompt   string
	// guessed is true if they are taken to be its first gauge, for want of a word that is known.
	guessed bool

	level, money, experience int
	hungry, thirsty          bool
	tiredUntil               int
	posture                  posture
}

func (b *body) readGauges(text string) (health bool) {
	hp, health := b.profile.Match(profile.Health, text)
	b.hp.set(hp["now"], hp["most"])
	moves, _ := b.profile.Match(profile.Movement, text)
	b.moves.set(moves["now"], moves["most"])
	return health
}

func (b *body) readPrompt(prompt string) {
	if prompt == "" {
		return
	}
	b.prompt = prompt
	if b.readGauges(prompt) {
		b.inPrompt = true
	} else if figures := numbers.FindAllString(prompt, -1); b.hpAt > 0 && b.hpAt <= len(figures) {
		b.hp.set(figures[b.hpAt-1], "")
	} else if first := firstGauge.FindStringSubmatch(prompt); first != nil && (b.guessed || !b.hp.known) && !b.profile.Is(profile.Pager, prompt) {
		b.hp.set(first[1], first[2])
		b.guessed, b.inPrompt = true, true
	}
}

// firstGauge is what a prompt's hit points look like, whatever the game calls them.
var firstGauge = regexp.MustCompile(`^\D*(\d+)(?: ?/ ?| of )(\d+)`)

// readScore takes the first of each figure in the answer to "score".
func (b *body) readScore(lines []string) {
	figure := func(m profile.Message) (n int, found bool) {
		for _, line := range lines {
			if groups, ok := b.profile.Match(m, line); ok {
				return prose.Number(groups["n"]), true
			}
		}
		return 0, false
	}
	for _, g := range [...]struct {
		*gauge
		profile.Message
	}{{&b.hp, profile.Health}, {&b.moves, profile.Movement}} {
		best := profile.Groups{}
		for _, line := range lines {
			if groups, ok := b.profile.Match(g.Message, line); ok && best["most"] == "" && (best["now"] == "" || groups["most"] != "") {
				best = groups
			}
		}
		g.set(best["now"], best["most"])
	}
	if n, found := figure(profile.Level); found {
		b.level = n
	}
	if n, found := figure(profile.Experience); found {
		b.experience = n
	}
	gold, hasGold := figure(profile.Gold)
	if silver, found := figure(profile.Silver); found {
		b.money = min(gold*silverPerGold+silver, world.MaxCoord)
	} else if hasGold {
		b.money = gold
	}
	if !b.inPrompt && b.hp.known {
		b.hpAt = 1 + slices.IndexFunc(numbers.FindAllString(b.prompt, -1), func(figure string) bool { return prose.Number(figure) == b.hp.Now })
		b.inPrompt = b.hpAt > 0
	}
}

func (b *body) stats(tick int) map[string]world.Stat {
	need := func(wants bool) world.Stat {
		if wants {
			return world.Stat{Now: wanting, Most: sated}
		}
		return world.Stat{Now: sated, Most: sated}
	}
	stats := map[string]world.Stat{world.Food: need(b.hungry), world.Water: need(b.thirsty)}
	if b.hp.known {
		stats[world.HP] = b.hp.Stat
	}
	if b.moves.known {
		stats[world.Moves] = b.moves.Stat
	}
	if tick < b.tiredUntil {
		stats[world.Moves] = world.Stat{Most: max(b.moves.Most, 1)}
	}
	if b.level > 0 {
		stats[world.Level] = world.Stat{Now: b.level}
	}
	return stats
}
