package config

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// maxLag is the most ticks of lag that an evaluation simulates.
const maxLag = 30

// Span is the whole numbers from Least to Most.
type Span struct{ Least, Most int }

var lag = codec[Span]{"ticks", parseLag, formatLag}

func parseLag(text string) (Span, error) {
	from, to, ranged := strings.Cut(text, "-")
	if !ranged {
		to = from
	}
	least, errLeast := strconv.Atoi(strings.TrimSpace(from))
	most, errMost := strconv.Atoi(strings.TrimSpace(to))
	if cmp.Or(errLeast, errMost) != nil || least > most || most > maxLag {
		return Span{}, fmt.Errorf("give ticks from 0 to %d, such as 2, or a range such as 1-3", maxLag)
	}
	return Span{least, most}, nil
}

func formatLag(s Span) string {
	if s.Least == s.Most {
		return strconv.Itoa(s.Most)
	}
	return fmt.Sprintf("%d-%d", s.Least, s.Most)
}
