//go:build linux || darwin

package quota

import (
	"time"

	"golang.org/x/sys/unix"
)

// slept is how long the machine has been asleep since it started.
func slept() time.Duration {
	var all, awake unix.Timespec
	if unix.ClockGettime(sleeplessClock, &all) != nil || unix.ClockGettime(wakingClock, &awake) != nil {
		return 0
	}
	return time.Duration(all.Nano() - awake.Nano())
}
