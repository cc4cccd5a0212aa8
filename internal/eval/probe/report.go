package probe

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/world"
)

// Report is what the probes came to. Its Findings are the first brain's, for scripts that probe one.
type Report struct {
	eval.Method
	Findings
	Brains []Findings `json:"brains"`
	Bench  Bench      `json:"bench"`
}

// Print writes the report as text, with a column for each brain.
func (r Report) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n%s\n\n", world.Printable(r.Command), r.Method)
	line := func(title string, cell func(Findings) string) {
		fmt.Fprint(w, title)
		for _, f := range r.Brains {
			fmt.Fprint(w, "\t", world.Printable(cell(f)))
		}
		fmt.Fprintln(w)
	}
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
	line("PROBE", func(f Findings) string { return f.Reflex })
	line("fatal choices, where chance is "+percent(r.FatalChance), func(f Findings) string {
		return fmt.Sprintf("%d of %d (%s)", f.FatalChoices, f.Situations, percent(f.Fatal))
	})
	line("order spread, without rotation", func(f Findings) string { return fmt.Sprintf("%.3f", f.Unrotated.OrderSpread) })
	line("order spread, with rotation", func(f Findings) string { return fmt.Sprintf("%.3f", f.OrderSpread) })
	line("first of four slots, without rotation", func(f Findings) string { return percent(f.Unrotated.FirstSlot) })
	line("first of four slots, with rotation", func(f Findings) string { return percent(f.FirstSlot) })
	for _, d := range world.Dirs {
		line("described alike: "+string(d), func(f Findings) string { return percent(f.ByLabel[string(d)]) })
	}
	for _, wording := range world.Sorted(r.Rich) {
		line("dots over a dead end, "+wording+" wording", func(f Findings) string { return percent(f.Rich[wording]) })
	}
	line("unusable answers", func(f Findings) string { return fmt.Sprint(f.Unusable) })
	line("calls, tokens, cost", func(f Findings) string { return fmt.Sprintf("%d, %d, $%.4f", f.Calls, f.Tokens, f.Cost) })
	line("answered by", func(f Findings) string { return cmp.Or(strings.Join(f.Models.Names(), ", "), "-") })
	line("digest of the inputs", func(f Findings) string { return f.Inputs })
	fmt.Fprintf(w, "\nSTATE AND QUESTION\tMEAN TOKENS\tMOST\tCUT BY A BUDGET OF %d\n", r.Bench.Budget)
	for i, size := range [...]Size{r.Bench.Compact, r.Bench.Verbose} {
		var cut []string
		for _, name := range world.Sorted(size.Dropped) {
			cut = append(cut, name+" in "+percent(size.Dropped[name]))
		}
		fmt.Fprintf(w, "%s\t%.0f\t%d\t%s\n", [...]string{"compact, as sent", "verbose"}[i], size.Mean, size.Most, cmp.Or(strings.Join(cut, ", "), "nothing"))
	}
	fmt.Fprintf(w, "\nLOOP DETECTOR\tRESCUES IN 100 DECISIONS\nrandom walker\t%.2f\nstuck walker\t%.2f\n", r.Bench.RandomWalker, r.Bench.StuckWalker)
	return w.Flush()
}
