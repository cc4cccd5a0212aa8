// Package testenv finds the outside programs and files that some tests use.
package testenv

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Program returns the path in the environment variable env, or else the first
// of names on the PATH. If there is none, see Missing.
func Program(t testing.TB, install, env string, names ...string) string {
	t.Helper()
	if path := os.Getenv(env); path != "" {
		return path
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, install+", or set "+env)
	return ""
}

// Missing skips the test with a line that says what to do. Under CI=true it fails.
func Missing(t testing.TB, remedy string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("to run this test, " + remedy)
	}
	t.Skip("to run this test, " + remedy)
}

// Python returns an interpreter that has some modules: the one in ERRANT_PYTHON, or else python3.
func Python(t testing.TB, requirements string, modules ...string) string {
	t.Helper()
	python := Program(t, "install Python 3", "ERRANT_PYTHON", "python3", "python")
	const check = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))"
	if exec.CommandContext(t.Context(), python, append([]string{"-c", check}, modules...)...).Run() != nil {
		Missing(t, "pip install -r "+requirements+", or set ERRANT_PYTHON to a Python that has it")
	}
	return python
}

// Folder returns the one in the environment variable env, which a command makes.
func Folder(t testing.TB, env, command string) string {
	t.Helper()
	if os.Getenv(env) == "" {
		Missing(t, "run \""+command+"\" and set "+env+" to DIR")
	}
	return os.Getenv(env)
}

// Runtime takes the outcome of making a local brain from a sound folder, which fails only for want of ONNX Runtime or cgo.
func Runtime(t testing.TB, err error) {
	t.Helper()
	if err != nil && !strings.Contains(err.Error(), "ONNX Runtime") {
		t.Fatal(err)
	} else if err != nil {
		Missing(t, "install ONNX Runtime (pip install onnxruntime), and build with cgo")
	}
}
