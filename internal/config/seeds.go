package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxSeeds is the most episodes in one evaluation.
const maxSeeds = 100_000

// parseSeeds reads a list such as "1,5,10-12". A range includes both ends, and a seed that comes again is played once.
func parseSeeds(text string) ([]uint64, error) {
	var seeds []uint64
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case errFirst != nil || errLast != nil || last < first:
			return nil, fmt.Errorf("%q is not a seed or a rising range; give 7, 1-100 or 1,5,10-12", part)
		case last-first >= uint64(maxSeeds-len(seeds)):
			return nil, fmt.Errorf("that is more than the limit of %d seeds", maxSeeds)
		}
		for i := range last - first + 1 {
			seeds = append(seeds, first+i)
		}
	}
	listed := make(map[uint64]bool, len(seeds))
	return slices.DeleteFunc(seeds, func(seed uint64) (again bool) {
		again, listed[seed] = listed[seed], true
		return again
	}), nil
}
