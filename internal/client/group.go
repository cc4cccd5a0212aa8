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

func (g *group) start(work func()) {
	g.wg.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.once.Do(func() { g.crash = fmt.Errorf("%w: %v\n%s", ErrCrashed, cause, debug.Stack()) })
				g.stop()
			}
		}()
		work()
	})
}

func (g *group) wait() error {
	g.wg.Wait()
	return g.crash
}
