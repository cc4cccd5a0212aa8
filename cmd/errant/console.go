package main

import (
	"fmt"
	"io"
)

// console is what a command may use of its process.
type console struct {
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
