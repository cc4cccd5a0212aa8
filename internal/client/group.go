package client

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
)

// ErrCrashed is the error of a run that a bug has ended.
var ErrCrashed = errors.New("the hero crashed, which is a bug in Errant")

// pluginPanic is the value of a panic that is not Errant's.
type pluginPanic struct {
	who   string
	cause any
}

// Blame is deferred around a call to a program's own brain or game, so that a panic in it is not taken for Errant's.
func Blame(who string) {
	if cause := recover(); cause != nil {
		panic(pluginPanic{who, cause})
	}
}

func crashOf(cause any) error {
	if p, ok := cause.(pluginPanic); ok {
		return fmt.Errorf("%s panicked: %v\n%s", p.who, p.cause, debug.Stack())
	}
	return fmt.Errorf("%w: %v\n%s", ErrCrashed, cause, debug.Stack())
}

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
				g.once.Do(func() { g.crash = crashOf(cause) })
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
