package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// table prints rows in columns of fixed width, so that rows which come later line up.
type table struct {
	out    io.Writer
	format string
}

// head prints the titles once. The format has a %v for each.
func (t *table) head(format string, titles ...any) {
	if t.format == "" {
		t.format = format
		t.row(titles...)
	}
}

func (t *table) row(cells ...any) {
	for i, cell := range cells {
		cells[i] = world.Printable(fmt.Sprint(cell))
	}
	fmt.Fprintln(t.out, strings.TrimRight(fmt.Sprintf(t.format, cells...), " "))
}

func times(n int) string {
	if n <= 1 {
		return ""
	}
	return " x" + strconv.Itoa(n)
}

// printRooms marks the hero's room with @, an exit that is only guessed with ~, one that has yet to be explored with ?, and one that has refused it with x.
func printRooms(t *table, rooms []memory.RoomListing) {
	t.head("%-7v %-40v %6v  %v", "ID", "TITLE", "VISITS", "EXITS")
	for _, r := range rooms {
		var exits []string
		for _, w := range r.Exits {
			to := cmp.Or(w.To, "~"+w.Guess)
			if w.Barred {
				to = "x"
			} else if to == "~" {
				to = "?"
			}
			exits = append(exits, string(w.Direction)+" "+to)
		}
		if r.Here {
			r.ID += " @"
		}
		t.row(r.ID, cmp.Or(r.Title, "(dark)"), r.Visits, strings.Join(exits, ", "))
	}
}

func printEvents(t *table, events []memory.Event) {
	t.head("%7v  %-10v  %-14v  %v", "TICK", "KIND", "WHO", "TEXT")
	for _, e := range events {
		t.row(e.Tick, e.Kind, cmp.Or(e.Name, e.From), e.Text+times(e.Count))
	}
}

func printActions(t *table, actions []memory.Action) {
	t.head("%7v  %5v  %-7v  %-32v  %-9v %v", "TICK", "TOOK", "BY", "GOAL, OR ACT", "OUTCOME", "WHY")
	for _, a := range actions {
		what := a.What + times(a.Count)
		if a.Kind == memory.KindAct {
			what = "  " + what
		}
		t.row(a.Tick, a.Last-a.Tick, a.By, what, cmp.Or(a.Outcome, "running"), a.Why)
	}
}

func printShortages(t *table, shortages []memory.Shortage) {
	t.head("%7v  %-20v  %-24v  %-8v  %v", "TICK", "MISSING", "FOR", "FOUND BY", "MADE GOOD")
	for _, s := range shortages {
		good := "not yet"
		if s.MadeGood != nil {
			good = "at tick " + strconv.Itoa(*s.MadeGood)
		}
		t.row(s.Tick, fmt.Sprint(s.Count, " ", s.Item), s.For, s.Found, good)
	}
}

func printCells(t *table, cells []memory.Cell) {
	t.head("%6v  %6v  %-20v  %9v  %-12v  %v", "X", "Y", "TILE", "LAST SEEN", "AREA", "DOES")
	for _, c := range cells {
		t.row(c.X, c.Y, c.Tile, c.Seen, c.Area, c.Does)
	}
}

// decisionPrinter prints the master prompt only when it differs from the last.
type decisionPrinter struct {
	brief  bool
	system string
}

func (p *decisionPrinter) print(t *table, decisions []memory.Decision) {
	t.head("%7v  %-7v  %-20v  %-26v  %7v  %v", "TICK", "SLOT", "BY", "CHOICE", "TOOK", "OUTCOME")
	for _, d := range decisions {
		by, took := d.By, ""
		if d.StandsIn != "" {
			by += " (for " + d.StandsIn + ")"
		}
		if d.Prompt != "" {
			took = (time.Duration(d.Millis) * time.Millisecond).String()
		}
		t.row(d.Tick, d.Slot, by, d.Choice, took, strings.TrimSuffix(cmp.Or(d.Outcome, "running")+": "+d.Error, ": "))
		if d.Prompt == "" || p.brief {
			continue
		}
		if d.System != p.system && d.System != "" {
			p.system = d.System
			quote(t.out, "master prompt", d.System)
		}
		quote(t.out, strings.TrimSuffix("sent to "+cmp.Or(d.Model, d.By)+", continuing "+d.Chain, ", continuing "), d.Prompt)
		quote(t.out, fmt.Sprintf("answered (%d tokens in, %d out)", d.TokensIn, d.TokensOut), d.Answer)
		if d.Spread != nil {
			quote(t.out, fmt.Sprintf("weighed (order spread %.3f)", *d.Spread), odds(d))
		}
	}
}

// odds lists a System-1 model's probabilities, its side answers, and what was cut to fit it.
func odds(d memory.Decision) (text string) {
	for _, o := range d.Options {
		if o.P != nil {
			text += fmt.Sprintf("%5.1f%%  %s\n", 100**o.P, o.ID)
		}
	}
	for _, id := range world.Sorted(d.Side) {
		text += fmt.Sprintf("%s %.2f\n", id, d.Side[id])
	}
	return text + strings.Join(d.Cuts, "\n")
}

func quote(w io.Writer, title, text string) {
	fmt.Fprintf(w, "         %s:\n", world.Printable(title))
	for line := range strings.Lines(text) {
		fmt.Fprintf(w, "         | %s\n", world.Printable(strings.TrimSuffix(line, "\n")))
	}
}
