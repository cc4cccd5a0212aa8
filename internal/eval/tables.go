package eval

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/errant/errant/internal/world"

	"github.com/errant/errant/internal/brain"
)

// table is part of a report, worded for the terminal and the web page alike.
type table struct {
	Title string
	Heads []string
	Rows  [][]cell
}

type cell struct{ Value, Interval string }

// name says which brains a row has, leaving out a slot that holds the built-in policy in every row.
func (r Report) name(row Row) string {
	switch {
	case !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Planner != "rules" }):
		return row.Reflex
	case !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Reflex != "rules" }):
		return row.Planner
	}
	return row.Planner + " + " + row.Reflex
}

func (r Report) figureTable(title string, figures []figure, apart bool) table {
	t := table{Title: title, Heads: []string{"brain", "episodes"}}
	for _, f := range figures {
		t.Heads = append(t.Heads, f.title)
	}
	for i, row := range r.Rows {
		estimates, n := row.Figures, row.Played
		if apart {
			estimates, n = row.Difference, row.Pairs
		}
		cells := []cell{{Value: r.name(row)}, {Value: strconv.Itoa(n)}}
		for _, f := range figures {
			c := cell{Value: "-"}
			if n > 0 {
				c.Value, c.Interval = f.parts(estimates[f.id], apart)
			}
			cells = append(cells, c)
		}
		if i > 0 || !apart {
			t.Rows = append(t.Rows, cells)
		}
	}
	return t
}

func (r Report) tables() []table {
	tables := []table{
		r.figureTable("Play, with 95% intervals", playFigures(r.arcade), false),
		r.figureTable("Who decided, and what a decision took", costFigures, false),
	}
	if len(r.Rows) > 1 {
		tables = append(tables, r.figureTable("Less "+r.name(r.Rows[0])+", seed by seed", playFigures(r.arcade), true))
	}
	if r.arcade {
		return tables
	}
	t := table{Title: "Episodes that reached each milestone, and the tick by which half had", Heads: []string{"milestone"}}
	t.Rows = make([][]cell, len(r.Milestones)+1)
	for _, row := range r.Rows {
		t.Heads = append(t.Heads, r.name(row))
		for i, m := range append(slices.Clone(row.Milestones), row.All) {
			c := cell{Value: strconv.Itoa(m.Reached)}
			if m.Median != nil {
				c.Interval = "tick " + strconv.Itoa(*m.Median)
			}
			if len(t.Rows[i]) == 0 {
				t.Rows[i] = []cell{{Value: m.ID}}
			}
			t.Rows[i] = append(t.Rows[i], c)
		}
	}
	return append(tables, t)
}

// notes are what a reader must know before trusting the tables.
func (r Report) notes() (notes []string) {
	if !r.Complete {
		notes = append(notes, "The run was stopped early. The same command goes on from here.")
	}
	for _, row := range r.Rows {
		name := r.name(row)
		if len(row.Models) > 0 {
			notes = append(notes, fmt.Sprintf("%s made %d calls. Answers came from %s.", name, row.Calls, Shares(row.Models)))
		}
		if len(row.Models) > 1 && (row.Planner == brain.Policy || row.Reflex == brain.Policy) {
			notes = append(notes, fmt.Sprintf("%s mixes %d models; name one, to measure it alone.", name, len(row.Models)))
		}
		if row.Cuts > 0 {
			notes = append(notes, fmt.Sprintf("%s had %d questions cut to fit it.", name, row.Cuts))
		}
		if n := len(row.TrainedOn); n > 0 {
			notes = append(notes, fmt.Sprintf("%s was trained on %d of these seeds, the first being %d, so its figures may flatter it.", name, n, row.TrainedOn[0]))
		}
	}
	return notes
}

// String sums up how the models were asked, and by what.
func (m Method) String() string {
	count := func(n int) string { return strings.Replace(" "+strconv.Itoa(n), " 0", " all", 1) }
	return fmt.Sprintf("wording %s, labels %s, rotations%s, shortlist%s, build %s", m.Wording, m.Labels, count(m.Rotations), count(m.Shortlist), m.Build)
}

// Print writes the report as text.
func (r Report) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n%s\n", world.Printable(r.Command), r.Method)
	for _, t := range r.tables() {
		fmt.Fprintf(w, "\n%s\n%s\n", world.Printable(t.Title), strings.ToUpper(strings.Join(t.Heads, "\t")))
		for _, cells := range t.Rows {
			texts := make([]string, len(cells))
			for i, c := range cells {
				texts[i] = world.Printable(strings.TrimSuffix(c.Value+" ("+c.Interval+")", " ()"))
			}
			fmt.Fprintln(w, strings.Join(texts, "\t"))
		}
	}
	for i, note := range r.notes() {
		fmt.Fprintln(w, "\n"[min(i, 1):]+world.Printable(note))
	}
	return w.Flush()
}
