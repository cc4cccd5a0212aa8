// Package needs finds the outside programs and files that some tests use.
package needs

import (
	"os"
	"os/exec"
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
