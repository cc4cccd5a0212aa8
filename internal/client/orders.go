package client

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// order checks what the user asks, and passes it to the Hero.
func (r *reader) order(ctx context.Context, o Order) error {
	if o.Visit != nil {
		return r.visit(o.Visit)
	}
	given := 0
	for _, set := range [...]bool{o.Mission != nil, o.Tell != nil, o.Orders != nil, o.Go != nil, o.Mode != "", o.Nudge != "", o.Act != nil, o.Slot != ""} {
		if set {
			given++
		}
	}
	switch {
	case given != 1:
		return errors.New("give exactly one of mission, tell, go, mode, nudge, act and slot")
	case o.Slot != "":
		return r.swap(ctx, o.Slot, o.Brain)
	case o.Mode != "" && o.Mode != hero.ModePlaying && o.Mode != hero.ModePaused && o.Mode != hero.ModeManual:
		return fmt.Errorf("the mode is %s, %s or %s", hero.ModePlaying, hero.ModePaused, hero.ModeManual)
	case o.Nudge != "" && !o.Nudge.Valid():
		return errors.New("nudge north, south, east or west")
	case o.Act != nil && (o.Act.Do == "" || utf8.RuneCountInString(o.Act.Say) > world.MaxSay):
		return fmt.Errorf("an act needs \"do\", and says at most %d characters", world.MaxSay)
	case !r.arrived && o.Mode == "" && o.Mission == nil:
		return errors.New("the hero has not entered a world yet")
	case r.link.State != LinkOpen && (o.Go != nil || o.Nudge != "" || o.Act != nil):
		return errors.New("there is no connection to the game, so that was not done")
	case o.Tell != nil && strings.TrimSpace(*o.Tell) == "":
		return errors.New("tell needs some words")
	case o.Tell != nil:
		if err := orders.CheckLength(*o.Tell); err != nil {
			return err
		}
	case o.Mission != nil:
		if err := hero.CheckMission(*o.Mission, r.Planner.Reads || r.Parser != nil, true); err != nil {
			return err
		}
	}
	return r.step(o.Command).Refusal
}

func (r *reader) visit(look func(*hero.Hero)) error {
	if !r.hero.Entered() {
		return errors.New("the hero has not entered a world yet")
	}
	look(r.hero)
	return nil
}

func (r *reader) swap(ctx context.Context, slot, name string) error {
	chain, known := r.Brains[name]
	if _, isSlot := r.Slots[slot]; !isSlot {
		return fmt.Errorf("the slot is %s or %s", memory.SlotPlanner, memory.SlotReflex)
	} else if !known && name != brain.Policy {
		return fmt.Errorf("no brain called %q is configured; use one of %q", name, r.brainNames())
	}
	r.Slots[slot], r.swapped = name, true
	r.Log.Info(fmt.Sprintf("the %s is now %s", slot, name))
	if slot == memory.SlotPlanner {
		r.Planner = SlotOf(chain)
	}
	r.callers[slot].renew(ctx)
	r.step(hero.Swap{Slot: slot, To: SlotOf(chain)})
	return nil
}

func (r *reader) brainNames() []string {
	return append([]string{brain.Policy}, world.Sorted(r.Brains)...)
}
