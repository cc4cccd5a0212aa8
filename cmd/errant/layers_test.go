package main

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// documentedLayers numbers the packages under internal by the table in the docs, from the top.
func documentedLayers(t *testing.T) map[string]int {
	t.Helper()
	doc, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(doc), "\n| features ")
	table, _, _ = strings.Cut("| features "+table, "\n\n")
	layers, layer, name := map[string]int{}, 0, regexp.MustCompile("`([a-z/]+)`")
	for row := range strings.Lines(table) {
		cells := strings.Split(row, "|")
		if strings.TrimSpace(cells[1]) != "" {
			layer++
		}
		for _, found := range name.FindAllStringSubmatch(cells[2], -1) {
			layers[found[1]] = layer
		}
	}
	return layers
}

func TestAPackageImportsNoLayerAboveItsOwn(t *testing.T) {
	t.Parallel()
	const internal = "github.com/errant/errant/internal/"
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, internal+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layers := documentedLayers(t)
	layerOf := func(pkg string) int {
		for pkg = strings.TrimPrefix(pkg, internal); pkg != "." && layers[pkg] == 0; {
			pkg = path.Dir(pkg)
		}
		return layers[pkg]
	}
	for line := range strings.Lines(string(listing)) {
		pkg, imports, _ := strings.Cut(line, " ")
		if strings.Contains(path.Base(pkg), "test") {
			continue
		} else if layerOf(pkg) == 0 {
			t.Errorf("docs/architecture.md has no layer for %s", pkg)
		}
		for other := range strings.FieldsSeq(imports) {
			if strings.HasPrefix(other, internal) && layerOf(other) < layerOf(pkg) {
				t.Errorf("%s imports %s", pkg, other)
			}
		}
	}
}
