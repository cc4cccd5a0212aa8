package orders

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/errant/errant/internal/planner/skill"
)

// Help lists the ids that Parse reads, a line for each, with what they do.
func Help() string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, s := range skill.All() {
		fmt.Fprintf(table, "  %s\t%s\n", s.Usage(), s.Help)
	}
	_ = table.Flush() // A Builder does not fail.
	return b.String()
}
