//go:build !linux && !darwin

package quota

import "time"

// slept is the sleep that Go's monotonic clock has not counted. On Windows it counts all.
func slept() time.Duration { return 0 }
