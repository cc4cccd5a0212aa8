package orders

import (
	"fmt"
	"strings"

	"github.com/errant/errant/internal/planner/skill"
)

// Help lists the ids that Parse reads, a line for each, with what they do.
func Help() string {
	width := 0
	for _, s := range skill.All() {
		width = max(width, len(s.Usage()))
	}
	var b strings.Builder
	for _, s := range skill.All() {
		fmt.Fprintf(&b, "  %-*s  %s\n", width, s.Usage(), s.Help)
	}
	return b.String()
}
