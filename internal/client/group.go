package client

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
)

// ErrCrashed is the error of a run that a bug has ended.
var ErrCrashed = errors.New("the hero crashed, which is a bug in Errant")

// group is the goroutines of one hero. A panic in one stops them all, and nothing else in the process.
type group struct {
	stop  func()
	wg    sync.WaitGroup
	once  sync.Once
	crash error
}

func (c *group) start(work func()) {
	c.wg.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				c.once.Do(func() { c.crash = fmt.Errorf("%w: %v\n%s", ErrCrashed, cause, debug.Stack()) })
				c.stop()
			}
		}()
		work()
	})
}

func (c *group) wait() error {
	c.wg.Wait()
	return c.crash
}
