package quota

import "golang.org/x/sys/unix"

// The first of these clocks runs on while the machine sleeps, and the second, which is Go's, stops.
const sleeplessClock, wakingClock = unix.CLOCK_BOOTTIME, unix.CLOCK_MONOTONIC
