//go:build cgo

package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errant/errant/internal/brain"
)

const (
	librarySetting = "ERRANT_ONNXRUNTIME"
	// leastMinor is the 1.x release whose API the binding asks for.
	leastMinor = 24
	// wheelLimits is for whom pip finds that release.
	wheelLimits = "That needs Python 3.11 or later. For an Intel Mac pip has no such release, so name a build of your own in " + librarySetting + "."
)

var (
	errTooOld   = fmt.Errorf("it is older than 1.%d", leastMinor)
	libraryName = regexp.MustCompile(`^(?:libonnxruntime\.so(?:\.1(?:\.(\d+)\.\d+)?)?|libonnxruntime(?:\.1(?:\.(\d+)\.\d+)?)?\.dylib|onnxruntime\.dll)$`)
)

// findLibrary gives each ONNX Runtime that it can find to start, until one starts.
func findLibrary(setup brain.Setup, start func(path string) error) error {
	python := "python3"
	if runtime.GOOS == "windows" {
		python = "py"
	}
	// With a target, pip needs no rights and no virtual environment, even where the system owns Python.
	fix := fmt.Sprintf(`%s -m pip install --upgrade --no-deps --target "%s" "onnxruntime>=1.%d"`, python, ownRuntime(setup), leastMinor)
	fix += "\n\t" + wheelLimits
	paths, given := candidates(setup), setup.Env(librarySetting)
	if given != "" {
		paths = slices.Values(append(librariesIn(given), given)[:1])
	}
	var refused []string
	for path := range paths {
		err := errTooOld
		if _, missing := os.Stat(path); missing != nil {
			err = errors.Unwrap(missing)
		} else if !namedTooOld(path) {
			path, _ = filepath.Abs(path) // A bare name would be looked for among the system's libraries.
			err = start(path)
		}
		if err == nil {
			return nil
		}
		refused = append(refused, fmt.Sprintf("%s: %v", path, err))
	}
	switch {
	case given != "":
		return fmt.Errorf("%s names no usable ONNX Runtime (%s); correct it, or unset it and run:\n\t%s", librarySetting, refused[0], fix)
	case len(refused) > 0:
		return fmt.Errorf("no usable ONNX Runtime was found (%s); run:\n\t%s", strings.Join(refused[:min(len(refused), 3)], "; "), fix)
	}
	return fmt.Errorf("it needs ONNX Runtime, and none was found; set %s to the library, or run:\n\t%s", librarySetting, fix)
}

func ownRuntime(setup brain.Setup) string { return filepath.Join(setup.Data, "runtime") }

// namedTooOld spares a library that would print a complaint of its own.
func namedTooOld(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	parts := libraryName.FindStringSubmatch(filepath.Base(path))
	if parts == nil {
		return false
	}
	minor, err := strconv.Atoi(parts[1] + parts[2])
	return err == nil && minor < leastMinor
}

func librariesIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range slices.Backward(entries) {
		if libraryName.MatchString(e.Name()) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}

// candidates yields the libraries in the usual places, each once. Python is asked last, since that takes a moment.
func candidates(setup brain.Setup) iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		search := func(dir string) bool {
			for _, path := range librariesIn(dir) {
				target, _ := filepath.EvalSymlinks(path)
				if !seen[target] && !yield(path) {
					return false
				}
				seen[target] = true
			}
			return true
		}
		if !search(filepath.Join(ownRuntime(setup), "onnxruntime", "capi")) {
			return
		}
		for _, dir := range usualDirs(setup) {
			// A relative one would load code from whatever folder the user is in.
			if filepath.IsAbs(dir) && !search(dir) {
				return
			}
		}
		search(pythonsDir(setup))
	}
}

// systemPrefixes are those of Linux and of Homebrew.
var systemPrefixes = []string{"/usr/local", "/usr", "/opt/homebrew", "/home/linuxbrew/.linuxbrew", "/opt/onnxruntime", "/opt/conda"}

func usualDirs(setup brain.Setup) (dirs []string) {
	home := setup.Env("HOME", "USERPROFILE")
	prefixes := []string{setup.Env("VIRTUAL_ENV"), setup.Env("CONDA_PREFIX"), setup.Env("HOMEBREW_PREFIX")}
	if self, err := os.Executable(); err == nil {
		dirs = append(dirs, filepath.Dir(self))
	}
	dirs = slices.Concat(dirs, filepath.SplitList(setup.Env("LD_LIBRARY_PATH")), filepath.SplitList(setup.Env("DYLD_LIBRARY_PATH")))
	for _, bin := range filepath.SplitList(setup.Env("PATH")) {
		prefixes = append(prefixes, filepath.Dir(bin))
	}
	for _, name := range [...]string{".local", "miniforge3", "miniconda3", "anaconda3", "micromamba"} {
		prefixes = append(prefixes, filepath.Join(home, name))
	}
	for _, prefix := range append(prefixes, systemPrefixes...) {
		for _, pattern := range [...]string{
			"lib", "lib64", "lib/*-linux-gnu*", "Library/bin", "lib/python3*/*-packages/onnxruntime/capi", "Lib/site-packages/onnxruntime/capi",
		} {
			found, _ := fs.Glob(os.DirFS(prefix), pattern)
			for _, dir := range found {
				dirs = append(dirs, filepath.Join(prefix, dir))
			}
		}
	}
	return dirs
}

// pythonsDir finds a package that only its interpreter knows the way to, as under pyenv.
func pythonsDir(setup brain.Setup) string {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	for _, bin := range filepath.SplitList(setup.Env("PATH")) {
		for _, name := range [...]string{"python3", "python", "py"} {
			python, err := exec.LookPath(filepath.Join(bin, name))
			if err != nil || !filepath.IsAbs(python) {
				continue
			}
			cmd := exec.CommandContext(ctx, python, "-c", "import sys; del sys.path[0]; import importlib.util as u; print(u.find_spec('onnxruntime').origin)")
			if out, err := cmd.Output(); err == nil {
				return filepath.Join(filepath.Dir(strings.TrimSpace(string(out))), "capi")
			}
			return ""
		}
	}
	return ""
}
