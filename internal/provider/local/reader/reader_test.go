package reader

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/errant/errant/internal/brain"
)

type check struct {
	Words []brain.Word
	P     float64
}

// checks are what PyTorch made of some sentences, when the model was trained.
func checks(t testing.TB) (all []check) {
	data, err := os.ReadFile("bundled/checks.json")
	if err != nil || json.Unmarshal(data, &all) != nil || len(all) < 5 {
		t.Fatal("there are no checks", err)
	}
	return all
}

func TestItMatchesPyTorch(t *testing.T) {
	for _, c := range checks(t) {
		if got := (Bundled{}).Parse(c.Words); math.Abs(got[0].P-c.P) > 1e-4 {
			t.Errorf("%v has %v, for %v", c.Words, got[0], c.P)
		}
	}
}

func TestItMendsSlipsAndLeavesWordsAlone(t *testing.T) {
	for typed, want := range map[string]string{"folow": "follow", "gahter": "gather", "nevr": "never", "fiev": "five", "food": "food", "hollow": "hollow", "zorblax": "zorblax", "é": "é"} {
		if got, _ := (Bundled{}).Respell(typed); got != want {
			t.Errorf("%s becomes %s", typed, got)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := load(); err != nil {
			b.Fatal(err)
		}
	}
}
