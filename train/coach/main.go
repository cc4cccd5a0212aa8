// Coach learns a game from what comes of its own moves, and writes rows that teach the same to a System-1 model.
//
// It reads only the words that such a model is shown. The rows go to standard output, in the form that errant export writes.
//
//	go run ./train/coach -game pacman -state pacman.gob -seeds 10000 -games 500 > rows.jsonl
package main

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/errant/errant/internal/atomicfile"
)

// practiceSeed is that of the first game that a coach learns from. The rest follow it.
const practiceSeed = 100_000

// A coach scores the options of a move, and learns from how games have gone.
type coach interface {
	// weigh fills in a move's scores and its worth, and returns the odds at which to try its options.
	weigh(m *move) []float64
	// learn takes in the moves of each game of a round.
	learn(games [][]*move)
	// rounds counts those that it has learned from.
	rounds() int
}

func main() {
	name := flag.String("game", "", "pacman or tinvale")
	state := flag.String("state", "", "the `file` that keeps what has been learned, and from which it goes on")
	first := flag.Uint64("seeds", 10_000, "the seed of the first game that is written as rows")
	count := flag.Int("games", 100, "how many games are written")
	pupil := flag.String("pupil", "", "the `folder` of a model that plays those games, in place of the coach")
	flag.Parse()
	s, known := syllabuses[*name]
	if !known || *state == "" {
		log.Fatal("give -game pacman or -game tinvale, and a file with -state")
	}
	debug.SetGCPercent(800) // The games make much garbage and keep little.
	c, out := s.newCoach(), bufio.NewWriter(os.Stdout)
	err := s.practise(c, *state)
	if err == nil {
		err = errors.Join(s.teach(c, *pupil, *first, *count, out), out.Flush())
	}
	if err != nil {
		log.Fatal(err)
	}
}

// practise plays and learns the rounds that a file does not already hold.
func (s *syllabus) practise(c coach, file string) error {
	if saved, err := os.ReadFile(file); err == nil {
		if err := gob.NewDecoder(bytes.NewReader(saved)).Decode(c); err != nil {
			return fmt.Errorf("%s: %w; delete it to start again", file, err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	const saveEvery = 5
	var results tally
	for c.rounds() < s.rounds {
		played, err := playAll(gamesPerRound, func(i int) *game {
			return &game{syllabus: s, coach: c, seed: uint64(practiceSeed + c.rounds()*gamesPerRound + i)}
		})
		if err != nil {
			return err
		}
		moves := make([][]*move, len(played))
		for i, g := range played {
			moves[i] = g.moves
			results.add(g)
		}
		c.learn(moves)
		if c.rounds()%saveEvery == 0 || c.rounds() == s.rounds {
			log.Printf("round %d of %d: %v", c.rounds(), s.rounds, results)
			results = tally{}
			var saved bytes.Buffer
			if err := gob.NewEncoder(&saved).Encode(c); err != nil {
				return err
			}
			if err := atomicfile.WriteFile(file, saved.Bytes()); err != nil {
				return err
			}
		}
	}
	return nil
}

// teach writes the rows of some games. They are played by the model in the pupil's folder, or if that is empty by the coach.
func (s *syllabus) teach(c coach, pupil string, first uint64, count int, out io.Writer) error {
	var results tally
	for done := 0; done < count; done += gamesPerRound {
		played, err := playAll(min(gamesPerRound, count-done), func(i int) *game {
			return &game{syllabus: s, coach: c, seed: first + uint64(done+i), lesson: &lesson{folder: pupil}}
		})
		if err != nil {
			return err
		}
		for _, g := range played {
			results.add(g)
			if err := g.writeRows(out); err != nil {
				return err
			}
		}
	}
	log.Printf("wrote %d games: %v", count, results)
	return nil
}

// playAll plays some games, on all the processors.
func playAll(count int, newGame func(i int) *game) ([]*game, error) {
	played, errs := make([]*game, count), make([]error, count)
	var wg sync.WaitGroup
	var next atomic.Int64
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				played[i] = newGame(i)
				errs[i] = played[i].play()
			}
		})
	}
	wg.Wait()
	return played, errors.Join(errs...)
}

// tally sums up games.
type tally struct{ games, finished, deaths, ticks, score float64 }

func (t *tally) add(g *game) {
	t.games++
	if g.episode.Finished {
		t.finished++
	}
	t.deaths += float64(g.episode.Deaths)
	t.ticks += float64(g.episode.Ticks)
	t.score += float64(g.episode.Score)
}

func (t tally) String() string {
	return fmt.Sprintf("%.1f%% finished, with %.2f deaths, %.0f ticks and a score of %.0f",
		100*t.finished/t.games, t.deaths/t.games, t.ticks/t.games, t.score/t.games)
}
