package client_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module, recorded = "github.com/errant/errant", "testdata/api.txt"

var update = flag.Bool("update", false, "add new names to "+recorded)

func goTool(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd, said := exec.CommandContext(t.Context(), "go", args...), new(strings.Builder)
	cmd.Dir, cmd.Stderr = dir, said
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, out, said)
	}
	return string(out)
}

// promises has a line for each exported name, field and method. An interface has one line, since a new method would break its implementers.
func promises(pkg *types.Package) (lines []string) {
	short := func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module+"/") }
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		line := types.ObjectString(object, short)
		switch object := object.(type) {
		case *types.Const:
			line += " = " + object.Val().String()
		case *types.TypeName:
			if fields, ok := object.Type().Underlying().(*types.Struct); ok {
				line = fmt.Sprintf("type %s.%s struct, comparable: %t", pkg.Name(), name, types.Comparable(fields))
				for i := range fields.NumFields() {
					if f := fields.Field(i); f.Exported() {
						lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s.%s %s %s", pkg.Name(), name, f.Name(), types.TypeString(f.Type(), short), fields.Tag(i))))
					}
				}
			}
			for method := range object.Type().(*types.Named).Methods() {
				if method.Exported() {
					lines = append(lines, types.ObjectString(method, short))
				}
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func TestTheAPIIsTheRecordedOne(t *testing.T) {
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(goTool(t, ".", "list", "-export", "-f", "{{.Export}}", path)))
	})
	var now []string
	for _, name := range []string{"brain", "client", "world", "worldparse"} {
		pkg, err := imports.Import(module + "/" + name)
		if err != nil {
			t.Fatal(err)
		}
		now = append(now, promises(pkg)...)
	}
	text, err := os.ReadFile(recorded)
	if err != nil {
		t.Fatal(err)
	}
	var before []string
	for line := range strings.Lines(string(text)) {
		before = append(before, strings.TrimSpace(line))
		if !slices.Contains(now, strings.TrimSpace(line)) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	for _, line := range now {
		if strings.Contains(line, "internal/") {
			t.Errorf("an internal type shows: %s", line)
		} else if !slices.Contains(before, line) && !*update {
			t.Errorf("this would be a promise for every later release; if it is meant, run go test ./client -update: %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(recorded, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheExamplesRunInAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds two programs")
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	for example, wants := range map[string][]string{"embed": {"stone pick", "brave", "done"}, "orchard": {"Won: true"}} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, "examples", example))); err != nil {
			t.Fatal(err)
		}
		goTool(t, dir, "mod", "init", "example.com/mine")
		goTool(t, dir, "work", "init", ".", root)
		out := goTool(t, dir, "run", ".")
		for _, want := range wants {
			if !strings.Contains(out, want) {
				t.Errorf("%s did not print %q:\n%s", example, want, out)
			}
		}
	}
}
