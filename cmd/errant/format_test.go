package main

import (
	"os"
	"testing"

	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
)

// TestADataFolderOfFormat1OpensWhole holds for every later release. The folder is never regenerated.
func TestADataFolderOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	if err := os.CopyFS(u.data, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	for what, want := range map[string]int{"cells": 498, "events": 11, "actions": 49, "shortages": 4, "decisions": 9} {
		if got := len(decoded[[]any](u.run(0, "inspect --json "+what))); got != want {
			t.Errorf("%d %s, want %d", got, what, want)
		}
	}
	recording, err := record.Open(record.List(store.RecordingsDir(u.data, "Brin"))[0])
	if err != nil || recording.Cut || recording.Frames != 151 {
		t.Errorf("the recording gives %v", err)
	}
	if s := decoded[hero.Summary](u.run(0, "play --tick 0 --ticks 5 --web off --json")); s.World != "tinvale-2-pzvvgs" || s.Milestones["stone_pick"] != 132 {
		t.Errorf("it resumed as %+v", s)
	}
}
