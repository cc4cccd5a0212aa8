package config

import (
	"slices"
	"strings"
)

// Schema is what one command takes.
type Schema struct {
	settings []Setting
	// checks run in order, and a later one may use what an earlier one has parsed.
	checks []check
}

type check func(*Config) error

// The schemas of the commands.
var (
	PlaySchema = &Schema{
		slices.Concat(nameSettings, heroSettings, dataSettings, pageSettings("; off for none"), jsonSettings("print the summary as JSON")),
		[]check{checkPage, checkName, checkServerOrWorld, checkBrains, checkLiveBrains},
	}
	FleetSchema = &Schema{
		slices.Concat(dataSettings, pageSettings("; off for none"), jsonSettings("print the summaries as a JSON array")),
		[]check{checkPage},
	}
	ServeSchema = &Schema{
		slices.Concat(worldSettings, variantSettings, listenSettings, dataSettings),
		[]check{checkListen, checkWorld},
	}
	InspectSchema = &Schema{
		slices.Concat(storedHeroSettings, dataSettings, inspectSettings, jsonSettings("print JSON")),
		nil,
	}
	ReplaySchema = &Schema{
		slices.Concat(storedHeroSettings, replaySettings, dataSettings, pageSettings("")),
		[]check{checkPage, checkReplayPage},
	}
	DoctorSchema = &Schema{
		slices.Concat(
			serverSettings("play briefly on the server at this `URL`, and check it in place of the set-up"),
			mudSettings, nameSettings, doctorSettings, dataSettings, jsonSettings("print the checks as JSON"),
		),
		[]check{checkDoctorBrains, checkDoctorServer},
	}
	EvalSchema = &Schema{
		slices.Concat(comparisonSettings, reportSettings, jsonSettings("print the report as JSON")),
		[]check{checkWorld, checkEpisodes, checkBrains},
	}
	EvalMissionsSchema = &Schema{
		slices.Concat(
			suiteSettings, seedSettings, plannerSettings(asCandidates), reflexSettings(asCandidates), modelSettings,
			paceSettings, dataSettings, jsonSettings("print the report as JSON"),
		),
		[]check{checkWorld, checkEpisodes, checkBrains},
	}
	ProbeSchema = &Schema{
		slices.Concat(reflexSettings(asCandidates), modelSettings, dataSettings, jsonSettings("print the report as JSON")),
		[]check{checkBrains},
	}
	ExportSchema = &Schema{
		slices.Concat(exportSettings, storedHeroSettings, exportWorldSettings, comparisonSettings),
		[]check{checkExportFilters, checkExportPlays, checkBrains, checkExportSource},
	}
	ListHeroesSchema = &Schema{slices.Concat(dataSettings, jsonSettings("print a JSON array")), nil}
	ChangeHeroSchema = &Schema{slices.Concat(dataSettings, yesSettings), nil}
	PullSchema       = &Schema{dataSettings, nil}
)

// fleetMember is the schema of one hero in a fleet's file.
var fleetMember = &Schema{
	slices.SortedFunc(slices.Values(heroSettings), func(a, b Setting) int { return strings.Compare(a.Name, b.Name) }),
	[]check{checkName, checkServerOrWorld, checkBrains, checkLiveBrains},
}

// heroSettings are what play and a fleet's hero share.
var heroSettings = slices.Concat(
	serverSettings("play on the server at this `URL` (tcp://, ws://, wss://, crossfire://, mud:// or muds://), and not in a bundled world"),
	crossfireSettings, mudSettings, worldSettings, variantSettings,
	plannerSettings(asStandBys), reflexSettings(asStandBys), modelSettings, goalSettings, liveSettings,
)

// comparisonSettings are what eval and export share: which episodes to play, and with which brains.
var comparisonSettings = slices.Concat(
	seedSettings, episodeSettings, variantSettings, hintSettings,
	plannerSettings(asCandidates), reflexSettings(asCandidates), modelSettings, goalSettings, paceSettings, dataSettings,
)

func (s *Schema) find(name string) (Setting, bool) {
	i := slices.IndexFunc(s.settings, func(s Setting) bool { return s.Name == name })
	if i < 0 {
		return Setting{}, false
	}
	return s.settings[i], true
}
