package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/errant/errant/internal/release"
)

// build names this very program, since a clone's version does not change with its code.
var build = sync.OnceValue(func() string {
	path, _ := os.Executable()
	f, err := os.Open(path)
	if err != nil {
		return release.Version()
	}
	defer f.Close()
	sum := sha256.New()
	_, _ = io.Copy(sum, f)
	return fmt.Sprintf("%s %.6x", release.Version(), sum.Sum(nil))
})
