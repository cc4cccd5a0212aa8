package provider

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
)

// KeyWarnings has a warning for each key that some brains would send to more than one server, unless all of them name it.
func KeyWarnings(setup brain.Setup, choices []brain.Choice) (warnings []string) {
	hosts, unasked := map[string][]string{}, map[string]bool{}
	for _, choice := range choices {
		if !choice.Provider.Served() {
			continue
		}
		instance, err := choice.Provider.New(choice.Spec, setup)
		if name := instance.Key.Name; err == nil && instance.Key.Value != "" {
			hosts[name], unasked[name] = append(hosts[name], instance.Host), unasked[name] || choice.KeyName == ""
		}
	}
	for _, name := range slices.Sorted(maps.Keys(hosts)) {
		if all := slices.Compact(slices.Sorted(slices.Values(hosts[name]))); len(all) > 1 && unasked[name] {
			warnings = append(warnings, fmt.Sprintf("%s would be sent to several hosts: %s; end a brain with +key=VARIABLE or +key=none to give it its own, "+
				"or name its service, as in groq:MODEL", name, strings.Join(all, " and ")))
		}
	}
	return warnings
}
