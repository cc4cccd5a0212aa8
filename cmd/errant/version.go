package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
)

// release is set by the linker in a release's build.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// build names this very program, since a clone's version does not change with its code.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	f, err := os.Open(path)
	if err != nil {
		return version()
	}
	defer f.Close()
	sum := sha256.New()
	_, _ = io.Copy(sum, f)
	return fmt.Sprintf("%s %.6x", version(), sum.Sum(nil))
})
