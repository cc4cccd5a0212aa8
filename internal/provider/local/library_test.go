//go:build cgo

package local

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
)

func TestTheRuntimeIsLookedForWhereItIsUsuallyInstalled(t *testing.T) {
	root, system := t.TempDir(), systemPrefixes
	systemPrefixes = []string{filepath.Join(root, "usr")}
	defer func() { systemPrefixes = system }()
	libraries := []string{
		"data/runtime/onnxruntime/capi/libonnxruntime.so.1.31.1",
		"venv/lib/python3.13/site-packages/onnxruntime/capi/libonnxruntime.so.1.24.2",
		"conda/lib/libonnxruntime.so",
		"brew/lib/libonnxruntime.1.25.0.dylib",
		"home/.local/lib/python3.11/site-packages/onnxruntime/capi/onnxruntime.dll",
		"usr/lib/x86_64-linux-gnu/libonnxruntime.so.1",
	}
	for _, name := range append([]string{"usr/lib/libonnxruntime.so.1.16.3", "usr/lib/libonnxruntime_providers_shared.so"}, libraries...) {
		path := filepath.Join(root, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if os.WriteFile(path, nil, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	search := func(given string) (tried []string, err error) {
		env := map[string]string{"VIRTUAL_ENV": "venv", "CONDA_PREFIX": "conda", "PATH": "brew/bin", "HOME": "home", librarySetting: given}
		setup := brain.Setup{Data: filepath.Join(root, "data"), Getenv: func(name string) string {
			if env[name] == "" {
				return ""
			}
			return filepath.Join(root, env[name])
		}}
		err = findLibrary(setup, func(path string) error {
			rel, _ := filepath.Rel(root, path)
			tried = append(tried, filepath.ToSlash(rel))
			return errTooOld
		})
		return tried, err
	}
	if tried, err := search(""); !slices.Equal(tried, libraries) || !strings.Contains(err.Error(), "pip install") || !strings.Contains(err.Error(), "Python 3.11") {
		t.Errorf("it tried %q, and said %v", tried, err)
	}
	for given, want := range map[string][]string{"conda/lib": libraries[2:3], libraries[3]: libraries[3:4], "nowhere": nil, "usr/lib": nil} {
		if tried, err := search(given); !slices.Equal(tried, want) || !strings.Contains(err.Error(), librarySetting+" names no usable") {
			t.Errorf("given %s, it tried %q, and said %v", given, tried, err)
		}
	}
}
