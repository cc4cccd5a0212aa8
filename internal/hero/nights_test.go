package hero

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// benighted adds one life, and a night from tick 190 to 290 whose wisps cannot be beaten.
func benighted(laws realm.Laws) realm.Laws {
	laws.Body.Mortal, laws.Day = true, realm.Day{Ticks: 320, Night: 100, Twilight: 60, Every: 4, Most: 3}
	return laws
}

// quarry is open ground with a hill to its east.
var quarry = strings.ReplaceAll(realmtest.Field(20, 19, spots{{X: 9, Y: 9}: '@', {X: 3, Y: 3}: 's'}), "\n", "####\n")

func TestItOutlastsTheNightInAShelterAndComesOutAgain(t *testing.T) {
	eitherFacing(t, benighted(wilds(have("lens", 1))), func(t *testing.T, laws realm.Laws) {
		a := enter(t, Config{}, laws, quarry)
		a.until("the dead of night", 250, func() bool { return a.mem.Dark == 100 })
		if !a.planner.Env.Nav.Sheltered() {
			t.Error("it is in the open")
		}
		a.until("out by day", 160, func() bool { return a.mem.Dark == 0 && !a.planner.Env.Nav.Sheltered() })
		if a.run(640); a.Over() || a.count(world.DoSleep) == 0 || a.count(world.DoAttack) > 0 {
			t.Errorf("after three nights it has %v, and has slept %d times", a.body.Stats, a.count(world.DoSleep))
		}
	})
}

func TestTheSameNightKillsAHeroThatMayNotShelter(t *testing.T) {
	a := told(t, benighted(wilds()), quarry, "never:shelter, never:flee")
	a.until("dead", 320, func() bool { return a.body.Dead })
}

func TestShelterIsForThoseWithOneLifeOrWhoAreTold(t *testing.T) {
	laws := benighted(wilds())
	laws.Body.Mortal, laws.Body.Stats[world.HP] = false, 10_000
	for mission, want := range map[string]bool{"": false, "when it gets dark, take shelter": true} {
		a := told(t, laws, quarry, mission)
		a.body.Bag["lump"] = 6
		a.until("the dead of night", 250, func() bool { return a.mem.Dark == 100 })
		if a.run(10); a.planner.Env.Nav.Sheltered() != want {
			t.Errorf("with %q, sheltered is %v", mission, !want)
		}
	}
}

func TestItWallsItselfInOnOpenGround(t *testing.T) {
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		a := told(t, laws, realmtest.Field(13, 13, spots{{X: 6, Y: 6}: '@'}), "shelter, wait")
		a.body.Bag["lump"] = 8
		a.until("shut in", 60, a.planner.Env.Nav.Sheltered)
		if a.refusals(world.Blocked)+a.refusals(world.OutOfReach) > 0 {
			t.Errorf("the results were %+v", a.results)
		}
	})
}

func TestADimLightThatStaysIsNoNight(t *testing.T) {
	for _, dark := range [][2]int{{0, 40}, {80, 35}} {
		laws := wilds(have("reed", 3))
		laws.Body.Mortal = true
		a := enter(t, Config{}, laws, realmtest.Field(40, 3, spots{{X: 1, Y: 1}: '@', {X: 38, Y: 1}: 'r'}))
		a.body.Bag["lump"] = 8
		a.tamper = func(f *world.Frame) { f.Dark = dark[min(f.N/5, 1)] }
		a.finish(300)
	}
}

func TestNoWallGoesUpOnGroundThatIsToBeAvoided(t *testing.T) {
	a := told(t, wilds(), "..@.........", "avoid:"+plannertest.At(0, 0).String()+" 1, shelter, wait")
	a.body.Bag["lump"] = 8
	a.until("shut in", 30, a.planner.Env.Nav.Sheltered)
	if row := a.realm.State().Rows[1]; !strings.HasPrefix(row, "█..") {
		t.Errorf("it left %s", row)
	}
}

func TestItLearnsHowLongTheDaysAreAndTellsTheOwner(t *testing.T) {
	laws := benighted(wilds())
	laws.Day.Twilight, laws.Body.Stats[world.HP] = 1, 10_000 // Night falls at tick 220, with no warning.
	a := enter(t, Config{}, laws, quarry)
	for _, c := range []struct {
		tick int
		want string
	}{{100, "It is day."}, {250, "I do not know for how long"}, {560, "for about 8"}, {830, "It is dusk, and night is about"}} {
		a.run(c.tick - a.mem.Now)
		if a.feed(Command{Tell: new("is it night?")}); !strings.Contains(a.lastWords(), c.want) {
			t.Errorf("on tick %d it says %q, want %q", c.tick, a.lastWords(), c.want)
		}
	}
	if a.until("dark", 40, a.mem.Sky.Night); !a.planner.Env.Nav.Sheltered() {
		t.Error("the third night found it in the open")
	}
}

func TestItLeavesItsShelterBeforeThirstHasMadeItWeak(t *testing.T) {
	laws := benighted(wilds())
	laws.Day = realm.Day{Ticks: 2000, Night: 1900, Twilight: 60}
	laws.Body.Stats[world.HP], laws.Body.Stats["thirst"], laws.Body.Drain["thirst"], laws.Body.Starve = 100, 40, 10, 4
	a, least := enter(t, Config{}, laws, strings.Replace(quarry, "s", "~", 1)), 100
	a.tamper = func(f *world.Frame) { f.View = world.View{Origin: a.realm.State().Origin, Rows: a.realm.State().Rows} }
	a.body.Bag["lump"] = 4
	for range 1500 {
		a.tick()
		least = min(least, a.body.Stats[world.HP])
	}
	if least < 70 {
		t.Errorf("it came down to %d hit points", least)
	}
}
