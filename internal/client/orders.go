package client

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// order checks what the user asks, and passes it to the Hero.
func (r *reader) order(ctx context.Context, o Order) error {
	given := 0
	for _, set := range [...]bool{o.Mission != nil, o.Go != nil, o.Mode != "", o.Nudge != "", o.Act != nil, o.Slot != ""} {
		given += rank(set)
	}
	switch {
	case given != 1:
		return errors.New("give exactly one of mission, go, mode, nudge, act and slot")
	case o.Slot != "":
		return r.swap(ctx, o.Slot, o.Brain)
	case o.Mode != "" && o.Mode != ModePlaying && o.Mode != ModePaused && o.Mode != ModeManual:
		return fmt.Errorf("the mode is %s, %s or %s", ModePlaying, ModePaused, ModeManual)
	case o.Nudge != "" && !o.Nudge.Valid():
		return errors.New("nudge north, south, east or west")
	case o.Act != nil && (o.Act.Do == "" || utf8.RuneCountInString(o.Act.Say) > world.MaxSay):
		return fmt.Errorf("an act needs \"do\", and says at most %d characters", world.MaxSay)
	case r.hero.mem == nil && o.Mode == "" && o.Mission == nil:
		return errors.New("the hero has not entered a world yet")
	case o.Mission != nil:
		if err := CheckMission(*o.Mission, r.hero.cfg.Planner); err != nil {
			return err
		}
	}
	r.step(o.Command)
	return nil
}

func (r *reader) swap(ctx context.Context, slot, name string) error {
	roster, known := r.Brains[name]
	if _, isSlot := r.Slots[slot]; !isSlot {
		return fmt.Errorf("the slot is %s or %s", memory.SlotPlanner, memory.SlotReflex)
	} else if !known && name != brain.Rules {
		return fmt.Errorf("no brain called %q is configured; use one of %q", name, r.brainNames())
	}
	r.Slots[slot], r.swapped = name, true
	r.Log.Info(fmt.Sprintf("the %s is now %s", slot, name))
	r.callers[slot].renew(ctx)
	r.step(Swap{slot, SlotOf(roster)})
	return nil
}

func (r *reader) brainNames() []string {
	return append([]string{brain.Rules}, world.Sorted(r.Brains)...)
}
