package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/errant/errant/internal/world"
)

// console is what a command may use of its process.
type console struct {
	in       io.Reader
	out, err io.Writer
	getenv   func(string) string
	// args are its command line, without the program's name.
	args []string
}

// pageAnnouncer returns a function that says where the page is: on standard output, unless that is kept for JSON.
func (c console) pageAnnouncer(json bool) func(url string) {
	w := c.out
	if json {
		w = c.err
	}
	return func(url string) { fmt.Fprintln(w, "Watch at", url) }
}

// minuteLayout is how a time is printed.
const minuteLayout = "2006-01-02 15:04"

// say prints one line, in which no name or path can act on the terminal.
func (c console) say(format string, args ...any) {
	fmt.Fprintln(c.out, world.Printable(fmt.Sprintf(format, args...)))
}

// confirm returns nil if the user answers yes. With nobody there, the answer is no.
func (c console) confirm(ctx context.Context, question string) error {
	fmt.Fprint(c.err, world.Printable(question), " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(c.in).ReadString('\n')
		answers <- line
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(answer, "\n") {
		fmt.Fprintln(c.err)
	}
	if word := strings.ToLower(strings.TrimSpace(answer)); word == "y" || word == "yes" {
		return nil
	}
	return errors.New("nothing has changed; to go ahead, answer y or give --yes")
}
