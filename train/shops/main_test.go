package main

import (
	"strings"
	"testing"
)

func TestTheRowsHaveBuyingAndSelling(t *testing.T) {
	var rows strings.Builder
	if err := writeRows(&rows, 6); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"buy:loaf":"`, `"sell:loot":"`, "sells food", `"by":"random","teacher":"rules"`} {
		if !strings.Contains(rows.String(), want) {
			t.Errorf("no row has %s", want)
		}
	}
}
