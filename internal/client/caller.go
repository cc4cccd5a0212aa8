package client

import (
	"context"
	"time"

	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/quota"
)

// caller is the goroutine that waits for one slot's brain. The Hero has at
// most one question out in each slot, so a send on calls never blocks.
type caller struct {
	calls chan call
	// ctx is for the calls to the brain now in the slot, and cancel ends it. The reader owns both.
	ctx    context.Context
	cancel func()
	// undelivered is the answer that the end of the run overtook.
	undelivered *hero.Answer
}

type call struct {
	hero.Question
	// ctx ends if the brain is swapped out.
	ctx     context.Context
	chain   *quota.FallbackChain
	watched bool
	// awaitLimit is true in lockstep, where the game waits for the minute's limit too.
	awaitLimit bool
}

// renew gives up on the question that is out, if there is one.
func (c *caller) renew(run context.Context) {
	if c.cancel != nil {
		c.cancel()
	}
	c.ctx, c.cancel = context.WithCancel(run)
}

func (c *caller) run(ctx context.Context, answers chan<- hero.Answer) {
	for {
		select {
		case <-ctx.Done():
			return
		case call := <-c.calls:
			if call.awaitLimit {
				call.chain.AwaitMinute(call.ctx, call.watched)
			}
			answer := hero.Answer{ID: call.ID, Result: call.chain.Ask(call.ctx, call.chain.Now, call.watched, call.Question.Question)}
			select {
			case answers <- answer:
			case <-ctx.Done():
				c.undelivered = &answer
				return
			}
		}
	}
}

// refresh keeps the chains abreast of what other heroes and processes have used.
func refresh(ctx context.Context, chains map[string]*quota.FallbackChain) {
	ticker := time.NewTicker(5 * time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			for _, chain := range chains {
				chain.Refresh(chain.Now())
			}
		}
	}
}
