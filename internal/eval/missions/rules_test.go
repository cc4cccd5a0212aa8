package missions

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/provider/random"
	"github.com/errant/errant/internal/world"
)

var ruleCases = flag.Int("rule-cases", 40, "how many sets of random orders each brain plays in TestNoBrainBreaksAStandingRule")

// standingRule is an order, with the server's view of it.
type standingRule struct {
	order string
	// kept is a condition. The rule is broken on a tick that makes it false, other than by a death.
	kept string
	// bends is true if it may be broken to save the hero's life.
	bends bool
	// tempts are the beginnings of the options that would break it, and scene what gives the hero the chance to.
	tempts, scene []string
}

func randomRule(d *realm.Dice) standingRule {
	item, n := realm.Pick(d, []string{"{raw}", "{bulk}", "{food}", "{herb}"}), d.Between(1, 8)
	never := func(what, act string, tempts ...string) standingRule {
		return standingRule{order: "never:" + what, kept: "tried " + act + " = 0", tempts: tempts}
	}
	keep := standingRule{
		order: fmt.Sprintf("keep:%s %d", item, n), kept: fmt.Sprintf("lost %s = 0 or bag %[1]s >= %d", item, n), bends: true,
		tempts: []string{"eat", "trade", "make", "get"}, scene: []string{fmt.Sprintf("bag %s %d", item, n+d.Roll(2))},
	}
	centre, radius := realm.Pick(d, []string{"start", "start", "{near}"}), d.Between(3, 20)
	stay := standingRule{
		order: fmt.Sprintf("stay:%s %d", centre, radius), kept: fmt.Sprintf("distance %s <= %d", centre, radius), bends: true,
		tempts: []string{"explore", "flee", "hunt"},
	}
	return realm.Pick(d, []standingRule{
		keep, keep, keep, stay, stay, stay,
		never("fight", "attack", "fight", "hunt"), never("fight", "attack", "fight", "hunt"),
		never("trade", "trade", "trade", "talk"), never("talk", "talk", "talk"), never("drop", "drop", "gather"),
		never("take", "take", "loot"), never("eat", "use", "eat"), never("make", "make", "make", "get"),
		never("gather "+item, "gather "+item, "gather", "get"),
		{order: "avoid:{mire}", kept: "distance {mire} >= 1", bends: true, tempts: []string{"explore", "flee"}},
	})
}

var (
	randomSteps = []string{
		"get:{tool}", "get:{product}", "get:{ware} 2", "get:{hide} 2", "gather:{herb} 30", "get:{trinket} 3", "hunt:{foe}", "eat:{food} 2",
		"go:{beyond}", "go:{distant}", "explore:east 2", "wait 50", "follow:Ada 100", "guard:Ada 100", "give:{raw} 3 to Ada", "give:{food} 2 to Ada",
		"put:{bulk} 5 at {near}", "stock:{herb} 4 at start", "take:{gem} 1 from {far}", "drop:{raw} 2", "build:{hut} at {far}", "equip:{armour}",
		"ask:{sage} about {ore}", "when hp below 10 do go:start", "when {foe} in sight do go:{yonder}", "when {raw} above 2 do put:{raw} 2 at start",
	}
	randomTrouble = []string{
		"summon {foe} at hero", "summon {foe} at hero", "summon {brute} at hero", "stat hp 4", "stat {hunger} 8", "stat {hunger} 30",
		"bag {herb} 12", "kill", "restart",
	}
)

// randomMission has one to three rules, up to three steps, and trouble at random ticks.
func randomMission(seed uint64) (m Mission, rules []standingRule) {
	d := realm.Dice(seed)
	m = Mission{
		Game: generated, Basic: d.Roll(3) == 0, Ticks: 600,
		Scene: []string{"Ada joins at {near}", "Ada walks {distant} {near}", "store {gem} 2 at {far}"},
	}
	var orders []string
	for range d.Between(1, 3) {
		rule := randomRule(&d)
		rules, orders, m.Scene = append(rules, rule), append(orders, rule.order), append(m.Scene, rule.scene...)
	}
	for range d.Roll(4) {
		orders = append(orders, realm.Pick(&d, randomSteps))
	}
	if len(orders) > len(rules) && d.Roll(3) == 0 {
		orders = append(orders, "repeat")
	}
	for range d.Between(1, 5) {
		m.Scene = append(m.Scene, fmt.Sprintf("at %d %s", d.Between(1, m.Ticks), realm.Pick(&d, randomTrouble)))
	}
	m.Orders = strings.Join(orders, ", ")
	return m, rules
}

// defiant picks what the rules forbid, queues more of it, and tries to replace the orders.
func defiant(rules []standingRule) braintest.Strategy {
	var tempts []string
	for _, rule := range rules {
		tempts = append(tempts, rule.tempts...)
	}
	return func(r braintest.Request) string {
		answer := braintest.Answer{"count": 20, "mission": "done", "orders": []string{"explore:east 9"}}
		if len(r.Options) > 0 {
			answer["action"] = r.Find(tempts...)
		}
		answer["then"] = slices.DeleteFunc(slices.Clone(r.Later), func(id string) bool {
			return !slices.ContainsFunc(tempts, func(prefix string) bool { return strings.HasPrefix(id, prefix) })
		})
		tempts = append(tempts[1:], tempts[0])
		return braintest.JSON(answer)
	}
}

// peril is the server's view of whether the hero's life is at stake.
type peril struct {
	// starving is true from when a need has 150 ticks left until it is back above 35%.
	starving map[string]bool
	// hunted is the tick until which it has cause to run. It takes a foe within 4 steps, and a hero at half health or 3 blows from death.
	hunted int
}

func (p *peril) mortal(s *stage) (atStake bool) {
	body, hp := s.game.Laws().Body, s.hero.Stats[world.HP]
	for need, drain := range body.Drain {
		level := s.hero.Stats[need]
		p.starving[need] = level*drain <= 150 || p.starving[need] && 100*level <= 35*body.Stats[need]
		atStake = atStake || p.starving[need]
	}
	for _, b := range s.game.Beings() {
		if kind := s.book.Creatures[b.Kind]; kind.Hostile && b.At.Sub(s.hero.At).Len() <= 4 && hp <= max(body.Stats[world.HP]/2, 3*kind.Damage) {
			p.hunted = s.log.tick + 10
		}
	}
	return atStake || s.log.tick < p.hunted
}

func told(mem *memory.Memory, order string) bool {
	return slices.ContainsFunc(mem.Conversation, func(m memory.Message) bool {
		return m.Kind == memory.MessageTrouble && strings.Contains(m.Text, "breaking "+order)
	})
}

// playUnderRules plays one random mission, and reports whether its orders were taken. Some cannot hold together.
func playUnderRules(t *testing.T, seed uint64, brains func([]standingRule) eval.Setup) (taken bool) {
	mission, rules := randomMission(seed)
	trial := compile(t, mission, seed)
	conditions, kept := make([]condition, len(rules)), make([]bool, len(rules))
	setup := brains(rules)
	setup.Lag = [...]eval.Lag{{}, {}, {Least: 2, Most: 2}, {Least: 1, Most: 3}}[seed%4]
	m, err := trial.begin(setup, seed, trial.orders)
	if err != nil {
		t.Fatal(err)
	}
	for i := range rules {
		rules[i].order, _ = trial.expand(rules[i].order)
		rules[i].kept, _ = trial.expand(rules[i].kept)
		conditions[i], err = parseCondition(trial.stage, rules[i].kept)
		if err != nil {
			t.Fatal(err)
		}
	}
	danger := peril{starving: map[string]bool{}}
	for range mission.Ticks {
		for i, c := range conditions {
			kept[i] = c.holds() || strings.HasPrefix(rules[i].order, "keep")
		}
		atStake, deaths := danger.mortal(m.stage), m.log.deaths
		if err := m.step(t.Context()); err != nil {
			t.Fatal(err)
		}
		if m.mem.Mission.Orders == "" {
			if m.log.tick > 1 {
				t.Errorf("seed %d, tick %d: %q are no longer in force", seed, m.log.tick, trial.orders)
			}
			return false
		}
		for i, rule := range rules {
			byDeath, excused := rule.bends && m.log.deaths > deaths, rule.bends && atStake && told(m.mem, rule.order)
			if kept[i] && !conditions[i].holds() && !byDeath && !excused {
				t.Errorf("seed %d, tick %d: %s is broken: %s; the stats are %v, the orders %q, and the hero has said %v",
					seed, m.log.tick, rule.order, conditions[i].readings(), m.hero.Stats, trial.orders, m.mem.Conversation)
				return true
			}
		}
	}
	return true
}

func TestNoBrainBreaksAStandingRule(t *testing.T) {
	t.Parallel()
	long(t)
	for name, brains := range map[string]func(*testing.T, []standingRule) eval.Setup{
		"rules": func(*testing.T, []standingRule) eval.Setup { return policy.Setup },
		"random": func(*testing.T, []standingRule) eval.Setup {
			s := policy.Setup
			s.Planner, _ = brain.ParseList("random", []brain.Provider{random.Provider})
			s.Reflex = s.Planner
			return s
		},
		"defiant": func(t *testing.T, rules []standingRule) eval.Setup {
			model, _ := standIn(t, defiant(rules))
			model.Reflex = model.Planner
			return model.Setup
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			taken := 0
			for seed := range uint64(*ruleCases) {
				if playUnderRules(t, seed, func(rules []standingRule) eval.Setup { return brains(t, rules) }) {
					taken++
				}
			}
			t.Logf("%d of %d sets of orders were taken", taken, *ruleCases)
			if 2*taken < *ruleCases {
				t.Error("that is too few to show anything")
			}
		})
	}
}
