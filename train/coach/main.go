// Coach learns Pac-Man from how its own games turn out, and then writes rows of its play for the bundled model to learn from.
//
// It reads the same facts as that model, but as numbers, with a network that is small enough to play tens of thousands of games.
// Nothing of the rules' play reaches it.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/errant/errant/internal/export"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/prompts"
)

const (
	// Its games have the seeds from firstSeed on, and come round again after seeds of them.
	firstSeed, seeds = 100_000, 100_000
	// A round is gamesPerRound games, and a report is made of each roundsPerReport.
	gamesPerRound, roundsPerReport = 48, 25
)

func main() {
	rounds := flag.Int("rounds", 300, "how many rounds of games to learn from")
	games := flag.Int("games", 700, "how many games to write the rows of")
	flag.Parse()
	log.SetFlags(0)
	debug.SetGCPercent(800) // It holds little, and makes much.
	if err := run(*rounds, *games); err != nil {
		log.Fatal("coach: ", err)
	}
}

func run(rounds, games int) error {
	c := newCoach()
	var lives, cleared, score int
	for round := range rounds {
		played, err := playAll(c, round*gamesPerRound, gamesPerRound)
		if err != nil {
			return err
		}
		c.learn(played, 1-float64(round)/float64(rounds))
		for _, g := range played {
			lives, cleared, score = lives+g.deaths, cleared+map[bool]int{true: 1}[g.cleared], score+g.score
		}
		if n := float64(gamesPerRound * roundsPerReport); (round+1)%roundsPerReport == 0 {
			log.Printf("round %d of %d: %.1f%% cleared, %.2f lives lost, score %.0f", round+1, rounds, 100*float64(cleared)/n, float64(lives)/n, float64(score)/n)
			lives, cleared, score = 0, 0, 0
		}
	}
	out := bufio.NewWriter(os.Stdout)
	w := export.Writer{Out: out, Prompts: prompts.Default(), By: []string{kind}}
	for i := range games {
		g, err := play(c, rounds*gamesPerRound+i, true)
		if err != nil {
			return err
		}
		// The direction of a step means nothing, as a model that is also shown letters in their place soon learns.
		w.Style.Neutral = i%8 == 0
		for _, d := range g.decisions {
			if err := w.Write(export.Source{Episode: fmt.Sprint(pacman.Kind.Name, "-", g.seed), Game: pacman.Kind.Name, Seed: &g.seed}, d); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// playAll plays some games at once. They come out the same on any number of cores.
func playAll(c *coach, first, count int) ([]*game, error) {
	played, errs := make([]*game, count), make([]error, count)
	var wg sync.WaitGroup
	for worker := range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for i := worker; i < count; i += runtime.GOMAXPROCS(0) {
				played[i], errs[i] = play(c, first+i, false)
			}
		})
	}
	wg.Wait()
	return played, errors.Join(errs...)
}
