package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// playInABrowser opens the page of a hero in Tinvale. Time passes only while the test waits for something.
func playInABrowser(t *testing.T, u *user, flags string, width, height int) *browser {
	t.Helper()
	address := u.serveInLockstep("tinvale")
	pace, play := newPacer(t, address, ""), u.start("play --web 127.0.0.1:0 --server "+address+" "+flags)
	play.await("enters tinvale")
	b := openBrowser(t, play.await(pageURL), width, height)
	b.pace = pace
	b.shows("#where", "tick")
	return b
}

// tell types a line in place of whatever the field holds, and sends it.
func (b *browser) tell(line string) {
	b.t.Helper()
	b.enter("#mission-text")
	b.set("#mission-text", line)
	b.keys(kb.Enter)
}

func (b *browser) wantOrders(want string) {
	b.t.Helper()
	b.eventually("the orders were "+want, func() bool { return b.state().Orders == want })
	if got := b.state().Summary.Orders; got != want {
		b.t.Errorf("the summary's orders are %q, want %q", got, want)
	}
}

func TestTypedOrdersInABrowser(t *testing.T) {
	t.Parallel()
	b := playInABrowser(t, newUser(t), "--mission wait", 1280, 800)
	const canonical = "never:fight, keep:wood 2, get:wood 8, go:start, wait"
	b.tell("Never fight, keep 2 wood, get eight wood, then go to start, then wait")
	b.wantOrders(canonical)
	b.fieldHolds("#mission-text", "")
	b.shows("#conversation .reply", "Understood: "+canonical)
	b.shows("#rules .kept", "never:fight")
	b.shows("#rules .kept", "keep:wood 2")

	// The page is given time to show each count before the next tick is played.
	pace := b.pace
	b.eventually("the hero had some wood", func() bool { return b.state().You.Bag["wood"] >= 2 })
	b.pace = nil
	eventually(t, "the checklist showed the count", func() bool {
		return value[bool](b, `document.querySelector("#steps .doing")?.textContent === "get:wood 8%d of 8"`, b.state().You.Bag["wood"])
	})
	b.shows("#steps .todo", "go:start")
	b.pace = pace
	b.shows("#steps .done", "go:start")
	b.shows("#steps .doing", "wait")

	b.tell("gather:tree")
	b.shows("#conversation .trouble", "gather:wood")
	b.holds("the field was marked, and the reason was not shown twice",
		`document.querySelector("#mission-text").ariaInvalid === "true" && !document.querySelector("#refusal").textContent`)
	b.fieldHolds("#mission-text", "gather:tree")
	b.tell("how much wood do you have?")
	b.shows("#conversation .reply", "8 wood")
	if s := b.state(); s.Orders != canonical || s.Summary.ModelCalls != 0 {
		t.Errorf("after a wrong order and a question, the orders are %q, and there were %d calls", s.Orders, s.Summary.ModelCalls)
	}

	b.click("#clear-orders")
	b.wantOrders("")
	b.shows("#checklist", "None.")
}

func TestCompletionInABrowser(t *testing.T) {
	t.Parallel()
	b := playInABrowser(t, newUser(t), "--mission wait", 390, 720)
	b.enter("#mission-text")
	offers := func(first string) {
		t.Helper()
		b.shows("#completions:not([aria-busy]) li:first-child", first)
	}
	b.keys("giv")
	offers("give:ITEM N to PLAYER")
	b.keys(kb.Tab)
	b.fieldHolds("#mission-text", "give:")
	b.keys("woo")
	offers("wood")
	b.keys(kb.ArrowDown + kb.Enter)
	b.fieldHolds("#mission-text", "give:wood")
	b.keys(" 2 to pa")
	offers("Pacer")
	b.click("#completions li")
	b.fieldHolds("#mission-text", "give:wood 2 to Pacer")
	b.keys(kb.Enter)
	b.wantOrders("give:wood 2 to Pacer")
	b.shows("#conversation .done", "give:wood 2 to Pacer")
	b.pane("memory")
	b.click("#tab-players")
	b.shows("#sheet tbody", "2 wood")
}

func TestSpeakingInTheGameFromABrowser(t *testing.T) {
	t.Parallel()
	b := playInABrowser(t, newUser(t), "--mission wait", 1280, 800)
	b.click("#take-over")
	b.shows("#say-form", "Say")
	from := b.still()
	b.enter("#say-text")
	b.keys(kb.Enter + "was that pat?" + kb.ArrowLeft + kb.ArrowUp + kb.Enter) // The letters and arrows are also the hero's keys.
	b.eventually("another player heard it", func() bool {
		return slices.ContainsFunc(b.pace.heard, func(e world.Event) bool { return e.Name == "Brin" && e.Text == "was that pat?" })
	})
	b.fieldHolds("#say-text", "")
	if s := b.state(); s.You.At != from || s.Mode != "manual" {
		t.Errorf("typing took the hero from %v to %v, and its mode is %s", from, s.You.At, s.Mode)
	}
	b.keys(kb.Escape)
	b.holds("the map had the focus", `document.activeElement.id === "map"`)
}

func TestWordsStayTextInABrowser(t *testing.T) {
	t.Parallel()
	markup := func(from string) string { return fmt.Sprintf("<img src=%s onerror=document.title=1>", from) }
	u, server := newUser(t), braintest.New(t, func(braintest.Request) string {
		return braintest.JSON(braintest.Answer{"action": "wait", "reply": markup("model")})
	})
	u.more = server.Getenv
	b := playInABrowser(t, u, "--planner gemini:m --owner Pacer --mission wait", 1280, 800)

	b.tell(fmt.Sprintf("say:%q, wait", markup("page")))
	b.shows("#conversation .owner", markup("page"))
	b.shows("#steps .done", markup("page"))

	b.pace.say(fmt.Sprintf("Brin, say:%q, wait", markup("owner")))
	b.shows("#conversation .owner", "Pacer, in the game say:\""+markup("owner"))
	b.pace.say(markup("game"))
	b.click("#tab-players")
	b.shows("#sheet tbody", markup("game"))

	b.tell("what do you make of the weather?")
	b.shows("#conversation ."+memory.MessageHearsay, markup("model"))
	if value[bool](b, `document.title === "1" || document.images.length > 1`) {
		t.Error("markup was obeyed")
	}
}
