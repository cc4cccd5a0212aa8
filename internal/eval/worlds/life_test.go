package worlds

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/world"
)

// ogreField has an ogre that cannot be beaten on the straight way to a tree. Its hit points are called life.
func ogreField(life string) sketch.World {
	laws := woodland(have("wood", 2))
	laws.Body.Life, laws.Body.Sight = life, 12
	laws.Rulebook.Creatures["ogre"] = world.Creature{Hostile: true, HP: 30, Damage: 4}
	w := oneMap(laws, `
		...........
		...........
		@....O....T
		...........
		...........`)
	w.Legend = map[rune]sketch.Mark{'O': {Spawn: realm.Spawn{Kind: "ogre"}}}
	return w
}

func TestHitPointsMayGoByTheirUsualOtherNames(t *testing.T) {
	usual := start(t, ogreField(world.HP))
	usual.run(300)
	for _, life := range []string{"health", "HP", "Health", "hit_points", "HitPoints", "LIFE"} {
		m := start(t, ogreField(life))
		m.run(300)
		if deaths := m.Summary().Deaths; deaths > 0 || !m.Finished() || !slices.Equal(m.acts, usual.acts) {
			t.Errorf("with %q it died %d times, or did not play as it does with hp", life, deaths)
		}
	}
}

func TestHitPointsOfAnyNameAreLearnedFromTheFirstWound(t *testing.T) {
	w := ogreField("vim")
	w.Laws.Rulebook.Milestones = append(w.Laws.Rulebook.Milestones, world.Milestone{ID: "ogre", Slain: "ogre"})
	m := start(t, w)
	m.run(300)
	m.restart()
	m.run(300)
	if m.mem.Deaths > 0 || m.mem.Life != "vim" {
		t.Errorf("it died %d times, and takes %q for its hit points", m.mem.Deaths, m.mem.Life)
	}
}

func TestWhatRestoresHitPointsByAnotherNameHeals(t *testing.T) {
	w := ogreField("health")
	w.Laws.Rulebook.Items["salve"] = world.Item{Restores: world.Bag{"health": 10}}
	m := start(t, w)
	m.body().Bag["salve"], m.body().Stats[world.HP] = 1, 2
	m.until("salved", 5, func() bool { return m.body().Stats[world.HP] >= 12 })
}
