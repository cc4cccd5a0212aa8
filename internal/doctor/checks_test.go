package doctor

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/config/configtest"
)

func TestABrainThatIsNotSetUpFailsOnlyIfItIsRequired(t *testing.T) {
	talker, judge := braintest.New(t, braintest.Sensible), braintest.NewSystemOne(t, braintest.Wary)
	getenv := func(name string) string {
		if name == "GEMINI_API_KEY" {
			return ""
		}
		return talker.Getenv(name) + judge.Getenv(name)
	}
	for planner, want := range map[string]Verdict{"rules": Note, "gemini": Fail} {
		cfg := configtest.New(t, config.DoctorSchema, func(c *config.Config) {
			c.Getenv, c.Data, c.Doctor.Planner = getenv, filepath.Join(c.Data, "not", "yet"), planner
		})
		var passedOn []Check
		result := Run(t.Context(), cfg, func(c Check) { passedOn = append(passedOn, c) })
		if folder, gemini := result.Checks[0], result.Checks[1]; folder.Verdict != OK || gemini.Verdict != want || !slices.Equal(passedOn, result.Checks) {
			t.Errorf("with %s it found %+v", planner, result.Checks)
		}
		if _, err := os.Stat(cfg.Data); err == nil {
			t.Error("it made the data folder")
		}
	}
}
