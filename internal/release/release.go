// Package release names the version of Errant that is running.
package release

import (
	"cmp"
	"runtime/debug"
)

const module = "github.com/errant/errant"

// tag is set by the linker in an archive's build.
var tag string

// Version is Errant's own, in a program that imports it too.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && tag == "" {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" {
				return m.Version
			}
		}
	}
	return cmp.Or(tag, "(devel)")
}
