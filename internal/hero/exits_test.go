package hero

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// borough is a game of several maps that uses every optional field of the protocol.
type borough struct {
	games.Game
	maps   map[string][]string
	exits  map[world.Place]world.Place
	things map[string][]world.Thing
	you    world.You
	n      int
	pushes int
	result *world.Result
	events []world.Event
	// price is what bread really costs.
	price   int
	visited []string
}

func spot(area string, x, y int) world.Place {
	return world.Place{Area: area, At: world.Pos{X: x, Y: y}}
}

func inBorough(t *testing.T, cfg Config) (*match, *borough) {
	b := &borough{
		maps: map[string][]string{
			"town":   {"#########", "#>.....>#", "#...S...#", "#########"},
			"baker":  {"#######", "#.....#", "#..T..#", "#######", "#..T..#", "#.....#", "###.###", "#######"},
			"crypt":  {"#########", "#>.L#...#", "#...G...#", "#######+#", "#######.#", "######.##", "#....>.##", "#########"},
			"cellar": {"#####", "#>..#", "#...#", "#####"},
		},
		exits: map[world.Place]world.Place{
			spot("town", 1, 1): spot("baker", 3, 5), spot("baker", 3, 6): spot("town", 1, 1), // The baker's way out does not show.
			spot("baker", 3, 4): spot("baker", 3, 1), spot("baker", 3, 2): spot("baker", 3, 5),
			spot("town", 7, 1): spot("crypt", 1, 1), spot("crypt", 1, 1): spot("town", 7, 1),
			spot("crypt", 5, 6): spot("cellar", 1, 1), spot("cellar", 1, 1): spot("crypt", 5, 6),
		},
		things: map[string][]world.Thing{
			"town":   {{ID: "s", Kind: "sage", At: world.Pos{X: 4, Y: 1}}},
			"baker":  {{ID: "g", Kind: world.KindGoods, At: world.Pos{X: 5, Y: 1}, Items: world.Bag{"bread": 1}, Price: 10}},
			"cellar": {{ID: "r", Kind: "rat", At: world.Pos{X: 3, Y: 2}}, {ID: "p", Kind: world.KindPile, At: world.Pos{X: 3, Y: 1}, Items: world.Bag{"gem": 1}}},
		},
		you:   world.You{Area: "town", At: world.Pos{X: 3, Y: 2}, Bag: world.Bag{}, Blow: 3},
		price: 10,
	}
	cfg.Name = "Ada"
	a := &match{t: t, game: b, Hero: New(cfg), due: map[int][]Input{}, others: map[string]world.Act{}, outlook: brain.Outlook{Goal: true, User: true}}
	b.you.Stats = map[string]world.Stat{world.HP: {Now: 20, Most: 20}, "food": {Now: 90, Most: 100}}
	a.feed(Arrival{World: "borough", TickMS: 120, Memory: memory.Restore(memory.Snapshot{}), Rulebook: world.Rulebook{
		Diagonal: true, Heals: 2,
		Tiles: map[string]world.Tile{
			"wall": {Glyph: "#"}, "floor": {Glyph: ".", Walk: true}, "stairs": {Glyph: ">", Walk: true, Fixture: world.Exit},
			"mat": {Glyph: "T", Walk: true, Fixture: world.Till}, "lever": {Glyph: "L", Walk: true, Fixture: world.Lever},
			"gate": {Glyph: "G", Fixture: world.Gate}, "open_gate": {Glyph: "g", Walk: true, Fixture: world.Gate},
			"door": {Glyph: "+", Walk: true, Fixture: world.Door}, "sign": {Glyph: "S", Walk: true, Fixture: world.Sign},
		},
		Items: map[string]world.Item{"gem": {Value: 50}, "bread": {Value: 2, Restores: world.Bag{"food": 5}}},
		Creatures: map[string]world.Creature{
			"sage": {Talks: true}, "rat": {Hostile: true, HP: 3, Damage: 2, Pace: 0.1, Score: 9}, "troll": {Hostile: true, HP: 900, Damage: 9, Pace: 0.5},
		},
		Milestones: []world.Milestone{{ID: "lever", Did: world.DoApply}, {ID: "sell", Did: world.DoSell}, {ID: "dine", Did: world.DoBuy}},
	}})
	return a, b
}

func (b *borough) glyph(at world.Pos) byte { return b.maps[b.you.Area][at.Y][at.X] }

func (b *borough) redraw(old, with string) {
	for y, row := range b.maps[b.you.Area] {
		b.maps[b.you.Area][y] = strings.ReplaceAll(row, old, with)
	}
}

func (b *borough) Frame(string) world.Frame {
	b.you.Shop = b.you.Area == "baker" && b.you.At.Y < 3
	you := b.you
	you.Bag, you.Milestones = you.Bag.Clone(), slices.Clone(you.Milestones)
	return world.Frame{
		N: b.n, You: you, View: world.View{Rows: slices.Clone(b.maps[you.Area])}, Things: slices.Clone(b.things[you.Area]), Result: b.result, Events: b.events,
	}
}

func (b *borough) leave() {
	to := b.exits[b.you.Place()]
	b.you.Area, b.you.At, b.visited = to.Area, to.At, append(b.visited, to.Area)
}

func (b *borough) Tick(acts map[string]world.Act) {
	act, you := acts["Ada"], &b.you
	b.n, b.events, b.result = b.n+1, nil, &world.Result{ID: act.ID, OK: true}
	things := b.things[you.Area]
	target := slices.IndexFunc(things, func(t world.Thing) bool { return t.ID == act.Thing && t.At.Sub(you.At).Span() <= 1 })
	reach := func(id string) {
		if !slices.Contains(you.Milestones, id) {
			you.Milestones = append(you.Milestones, id)
		}
	}
	switch to := you.At.Add(act.Dir.Reach()); {
	case act.Thing != "" && target < 0:
		b.result = &world.Result{ID: act.ID, Reason: world.OutOfReach}
	case act.Do == world.DoMove && b.glyph(to) == '+':
		b.pushes++
		if b.pushes == 30 {
			b.redraw("+", ".")
		}
	case act.Do == world.DoMove && (strings.IndexByte("#G", b.glyph(to)) >= 0 || b.glyph(to) == 'T' && you.Unpaid["bread"]*b.price > you.Money):
		b.result = &world.Result{ID: act.ID, Reason: world.Blocked}
	case act.Do == world.DoMove:
		you.At = to
		if b.glyph(to) == 'T' {
			you.Bag.AddAll(you.Unpaid, 1)
			you.Money, you.Unpaid = you.Money-you.Unpaid["bread"]*b.price, nil
		}
		if _, leads := b.exits[you.Place()]; leads && b.glyph(to) != '>' {
			b.leave()
		}
	case act.Do == world.DoApply && b.glyph(to) == '>':
		b.leave()
	case act.Do == world.DoApply && b.glyph(to) == 'L':
		b.redraw("G", "g")
		reach("lever")
	case act.Do == world.DoApply:
		b.events = []world.Event{{Kind: world.EventSpeech, Name: "a sign", Text: "Mind the rats."}}
	case act.Do == world.DoTalk:
		b.events = []world.Event{{Kind: world.EventSpeech, From: act.Thing, Text: "Good day."}}
	case act.Do == world.DoAttack && things[target].Kind == "rat":
		b.events, you.Score = []world.Event{{Kind: world.EventSlain, Thing: act.Thing, Creature: "rat"}}, you.Score+9
		b.things[you.Area] = slices.Delete(things, target, target+1)
	case act.Do == world.DoTake:
		you.Bag.AddAll(things[target].Items, 1)
		b.things[you.Area] = slices.Delete(things, target, target+1)
	case act.Do == world.DoSell && you.Shop:
		you.Bag.Add(act.Item, -act.Count)
		you.Money += 15 * act.Count
		reach("sell")
	case act.Do == world.DoBuy:
		you.Unpaid = world.Bag{act.Item: 1}
	case act.Do == world.DoDrop:
		you.Unpaid = nil
	case act.Do == world.DoUse && you.Bag[act.Item] > 0:
		you.Bag.Add(act.Item, -1)
		reach("dine")
	}
}

func TestItFindsItsWayThroughSeveralMapsToLootAndBackToAShop(t *testing.T) {
	a, b := inBorough(t, Config{})
	a.finish(900)
	if b.you.Score != 9 || b.you.Money != 5 || a.count(world.DoTalk) == 0 || a.planner.Rescues() > 0 {
		t.Errorf("it ended as %+v, with %d talks and %d rescues", b.you, a.count(world.DoTalk), a.planner.Rescues())
	}
	if !slices.ContainsFunc(stored[memory.Event](a), func(e memory.Event) bool { return e.Text == "Mind the rats." }) {
		t.Error("it did not read the sign")
	}
}

func TestAMissionToAMapIsARouteAcrossOthersEvenAfterARestart(t *testing.T) {
	a, b := inBorough(t, Config{})
	a.finish(900)
	a.feed(Arrival{World: "borough", TickMS: 120, Memory: memory.Restore(a.mem.Snapshot())})
	a.feed(Command{Mission: new("go:cellar go:baker")})
	b.visited = nil
	a.until("done", 120, func() bool { return a.mem.Mission.Status == memory.MissionDone })
	if got := fmt.Sprint(b.visited); !strings.Contains(got, "crypt cellar crypt town baker baker") || len(b.visited) > 8 {
		t.Errorf("it went through %s", got)
	}
}

func TestGoodsThatCannotBePaidForArePutBack(t *testing.T) {
	a, b := inBorough(t, Config{})
	b.price = 1000
	a.until("at the till", 900, func() bool { return b.you.Unpaid != nil })
	a.until("out again", 200, func() bool { return b.you.Area == "town" })
	if b.you.Unpaid != nil || b.you.Bag["bread"] > 0 || a.count(world.DoBuy) != 1 {
		t.Errorf("it left as %+v, after %d buys", b.you, a.count(world.DoBuy))
	}
}

func TestItLeavesAMapWithAFoeThatItCannotBeatAndStaysAway(t *testing.T) {
	a, b := inBorough(t, Config{})
	b.things["cellar"] = []world.Thing{{ID: "t", Kind: "troll", At: world.Pos{X: 2, Y: 2}}}
	a.until("in the cellar", 900, func() bool { return b.you.Area == "cellar" })
	a.until("out of it", 4, func() bool { return b.you.Area == "crypt" })
	b.visited = nil
	a.run(1500)
	if slices.Contains(b.visited, "cellar") || a.count(world.DoAttack) > 0 {
		t.Errorf("it struck %d blows, and went on to %v", a.count(world.DoAttack), b.visited)
	}
}

func TestALanguageModelIsOfferedExitsAndMapsAndHearsSigns(t *testing.T) {
	a, _ := inBorough(t, Config{Planner: Slot{Kind: "model", Reads: true}})
	a.lag, a.think = 40, func(brain.Question) brain.Result { return brain.Result{Err: brain.Faultf(brain.Unavailable, "down")} }
	a.finish(900)
	var told string
	for _, q := range a.questions {
		told += q.Opening
	}
	for _, want := range []string{"enter:stairs_", "go:town", "go:baker", "sells food", "Mind the rats.", "You are in crypt."} {
		if !strings.Contains(told, want) {
			t.Errorf("it was never told %q", want)
		}
	}
}
