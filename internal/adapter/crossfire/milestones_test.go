package crossfire

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/world"
)

func connected(p *progress) *milestones {
	m := newMilestones(p)
	m.connect()
	return m
}

func TestCarryingOnTakesADeathAReconnectAndAWalk(t *testing.T) {
	p := &progress{}
	carriesOn := func(m *milestones, steps int) bool {
		for range steps {
			m.walk()
		}
		return slices.Contains(m.reached(), survived)
	}
	first := connected(p)
	first.die()
	if carriesOn(first, carryOnSteps) {
		t.Fatal("a death was enough")
	}
	if second := connected(p); carriesOn(second, carryOnSteps-1) || !carriesOn(second, 1) {
		t.Error("the steps after the reconnect were miscounted")
	}
}

func TestWakingUpOutdoorsIsNotComingOut(t *testing.T) {
	m := connected(&progress{})
	m.arrive("/inn", atlas.Outdoors)
	m.die()
	m.arrive("/inn", atlas.Outdoors)
	if slices.Contains(m.reached(), visited) {
		t.Fatal("a reconnect or a death counted")
	}
	m.arrive("/inn", atlas.Outdoors)
	if !slices.Contains(m.reached(), visited) {
		t.Error("walking out did not count")
	}
}

func TestOnlyFoodThatWasPaidForIsDinner(t *testing.T) {
	m, chart := connected(&progress{bought: world.Bag{}}), locatedOn("/baker").chart()
	m.review(world.Bag{"bread": 1}, 1, chart)
	m.pay()
	m.review(nil, 1, chart)
	m.eat("apple")
	if slices.Contains(m.reached(), dined) {
		t.Fatal("a found apple counted")
	}
	m.eat("bread")
	if !slices.Contains(m.reached(), dined) {
		t.Error("the bread did not count")
	}
}
