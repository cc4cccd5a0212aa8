package missions

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// mostlyPercent is the share of ticks on which a "mostly" clause must hold.
const mostlyPercent = 90

// The kinds of clause. The first two are goals, which must be reached in order.
const (
	reach   = "reach"   // comes true
	by      = "by"      // comes true by a tick
	always  = "always"  // holds on every tick
	mostly  = "mostly"  // holds on most ticks after the last goal
	every   = "every"   // is never false for more than so many ticks
	finally = "finally" // holds on the last tick
	refuses = "refuses" // the hero says that the mission cannot be done
)

// clause is one line of a judge.
type clause struct {
	condition
	kind, line string
	// ticks is the number after "by" or "every".
	ticks int
	// held counts the ticks on which it held, out of those that it was tested on. Last is the latest of them.
	held, tested, last int
}

// judge decides one episode.
type judge struct {
	// goals are those not yet reached, and rules the clauses that last until the episode ends.
	goals, rules []*clause
	// wantsRefusal is true until the hero has said that an impossible mission is so.
	wantsRefusal bool
}

func (j *judge) add(s *stage, line string) (err error) {
	kind, rest, _ := strings.Cut(line, " ")
	c := &clause{kind: kind, line: line}
	switch {
	case line == refuses:
		j.wantsRefusal = true
		return nil
	case kind == by || kind == every:
		var number string
		number, rest, _ = strings.Cut(rest, " ")
		c.ticks, err = count(number)
		if err != nil {
			return err
		}
	case !slices.Contains([]string{reach, always, mostly, finally}, kind):
		return errors.New(`begin with reach, by N, always, mostly, every N or finally, or write only "refuses"`)
	}
	c.condition, err = parseCondition(s, rest)
	if kind == reach || kind == by {
		j.goals = append(j.goals, c)
	} else {
		j.rules = append(j.rules, c)
	}
	return err
}

// watch looks at the state after a tick. Its error is a failure that no later tick could undo.
func (j *judge) watch(tick int, refused bool) error {
	j.wantsRefusal = j.wantsRefusal && !refused
	for len(j.goals) > 0 && j.goals[0].holds() {
		j.goals = j.goals[1:]
	}
	if i := slices.IndexFunc(j.goals, func(c *clause) bool { return c.kind == by && tick >= c.ticks }); i >= 0 {
		return j.goals[0].failure()
	}
	for _, c := range j.rules {
		if c.kind == finally || c.kind == mostly && len(j.goals) > 0 {
			continue
		}
		c.tested++
		switch {
		case c.holds():
			c.held, c.last = c.held+1, tick
		case c.kind == always, c.kind == every && tick-c.last > c.ticks:
			return c.failure()
		}
	}
	return nil
}

// satisfied reports whether the episode has passed, whatever more ticks would bring.
func (j *judge) satisfied() bool { return len(j.goals)+len(j.rules) == 0 && !j.wantsRefusal }

// verdict is nil if an episode that watch has not failed passes on ending now.
func (j *judge) verdict() error {
	if len(j.goals) > 0 {
		return j.goals[0].failure()
	}
	if j.wantsRefusal {
		return errors.New("the hero did not say that it cannot be done")
	}
	for _, c := range j.rules {
		switch {
		case c.kind == finally && !c.holds():
			return c.failure()
		case c.kind == mostly && 100*c.held < mostlyPercent*c.tested:
			return fmt.Errorf("%q held on %d%% of the ticks", c.line, 100*c.held/c.tested)
		}
	}
	return nil
}

func (c *clause) failure() error { return fmt.Errorf("%q failed: %s", c.line, c.readings()) }
