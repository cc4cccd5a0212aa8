package missions

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/world"
)

// Report is what a Comparison came to. Its last row is the control.
type Report struct {
	eval.Method
	// Complete is false if the run was stopped before its last episode.
	Complete bool      `json:"complete"`
	Rows     []Row     `json:"rows"`
	Episodes []Episode `json:"episodes"`
}

// Row is how one pair of brains did.
type Row struct {
	Name string `json:"name"`
	// Given is orders, sentences or nothing.
	Given  string `json:"given"`
	Played int    `json:"played"`
	// Passed is a share of the episodes. Calls and MedianCalls are of [Episode.Calls], and ModelCalls is the sum of all calls.
	Passed      eval.Estimate `json:"passed"`
	Calls       eval.Estimate `json:"calls"`
	MedianCalls int           `json:"median_calls"`
	ModelCalls  int           `json:"model_calls"`
	// Asked counts the episodes that failed with a question to the owner, and Unasked those that failed without one.
	Asked   int `json:"asked"`
	Unasked int `json:"unasked"`

	episodes []Episode
}

func newRow(e entrant, episodes []Episode) Row {
	row := Row{Name: e.name, Given: e.form, Played: len(episodes), episodes: episodes}
	passed, calls := make([]float64, len(episodes)), make([]float64, len(episodes))
	for i, e := range episodes {
		switch {
		case e.Passed:
			passed[i] = 1
		case e.Asked:
			row.Asked++
		default:
			row.Unasked++
		}
		calls[i] = float64(e.Calls)
		row.ModelCalls += e.ModelCalls
	}
	row.Passed, row.Calls = eval.Share(passed), eval.Mean(calls)
	if row.Calls.Low != nil {
		*row.Calls.Low = max(*row.Calls.Low, 0)
	}
	if len(calls) > 0 {
		slices.Sort(calls)
		row.MedianCalls = int(calls[len(calls)/2])
	}
	return row
}

// Print writes the rows, then the missions that each brain failed, and those that the control passed.
func (r Report) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n%s\n\nMissions, with 95%% intervals\n", world.Printable(r.Command), r.Method)
	fmt.Fprintln(w, "BRAIN\tGIVEN\tEPISODES\tPASSED\tCALLS\tMEDIAN CALLS\tALL CALLS")
	for _, row := range r.Rows {
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s\t%d\t%d\n", world.Printable(row.Name), row.Given, row.Played,
			describe(row.Passed, 100, "%"), describe(row.Calls, 1, ""), row.MedianCalls, row.ModelCalls)
	}
	for _, row := range r.Rows {
		row.printExceptions(w)
	}
	if !r.Complete {
		fmt.Fprintln(w, "\nThe run was stopped early.")
	}
	return w.Flush()
}

func describe(e eval.Estimate, scale float64, unit string) string {
	text := fmt.Sprintf("%.1f%s", scale*e.Mean, unit)
	if e.Low == nil || *e.Low == *e.High {
		return text
	}
	return fmt.Sprintf("%s (%.1f–%.1f)", text, scale**e.Low, scale**e.High)
}

// printExceptions gives the seeds of each mission that went the wrong way, and for a brain, what happened on the first.
func (row Row) printExceptions(w io.Writer) {
	control := row.Given == asNothing
	left := slices.DeleteFunc(slices.Clone(row.episodes), func(e Episode) bool { return e.Passed != control })
	switch {
	case len(left) == 0:
	case control:
		fmt.Fprintln(w, "\nPassed with no mission")
	default:
		fmt.Fprintf(w, "\nFailed by %s\n", world.Printable(row.Name))
		if row.Given == asSentences {
			fmt.Fprintf(w, "It asked what was meant in %d of these, and did not in %d.\n", row.Asked, row.Unasked)
		}
	}
	for len(left) > 0 {
		first := left[0]
		var seeds []string
		for ; len(left) > 0 && left[0].Mission == first.Mission; left = left[1:] {
			seeds = append(seeds, strconv.FormatUint(left[0].Seed, 10))
		}
		fmt.Fprintf(w, "%s --seeds %s\n", world.Printable(first.Mission), strings.Join(seeds, ","))
		if control {
			continue
		}
		account := strings.TrimSuffix(first.Status+": "+first.Why, ": ")
		for _, line := range [][2]string{{"given", first.Given}, {"orders", first.Orders}, {"judge", first.Failure}, {"hero", account}} {
			if line[1] != "" {
				fmt.Fprintf(w, "  %s\t%s\n", line[0], world.Printable(line[1]))
			}
		}
	}
}
