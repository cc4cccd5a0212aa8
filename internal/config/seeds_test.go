package config

import (
	"slices"
	"testing"
)

func TestParseSeeds(t *testing.T) {
	if seeds, err := parseSeeds("7, 10-12, 11"); err != nil || !slices.Equal(seeds, []uint64{7, 10, 11, 12}) {
		t.Errorf("got %v and %v", seeds, err)
	}
	for _, text := range []string{"", "5-1", "a", "1-", "-1", "0-18446744073709551615"} {
		if _, err := parseSeeds(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
