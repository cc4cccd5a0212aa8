// Package pathing finds ways across a map that is endless, partly unknown and
// perhaps wrapped.
//
// A [Finder] reads a [Grid] one page at a time, so its memory follows the
// ground that a search touches and not the size of the map. [Finder.Route] is
// A*, [Finder.Flood] is a breadth-first flood, and [Finder.Spread] is a flood by cost.
package pathing

import (
	"iter"

	"github.com/errant/errant/internal/world"
)

// Side is the width and height of a page.
const (
	Side     = 1 << sideBits
	sideBits = 4
	pageBits = 2 * sideBits
	pageSize = Side * Side
)

// Blocked is the cost of a cell that cannot be entered.
const Blocked = 0

// Costs holds the cost of entering each cell of a page, row by row.
type Costs [pageSize]uint8

// Grid is a map to search.
type Grid interface {
	// Fill writes every cost of the page whose north-west cell is origin.
	// Both coordinates of origin are multiples of Side.
	Fill(origin world.Pos, costs *Costs)
}

// Finder holds scratch memory that searches reuse, so that a warm Finder does
// not allocate. The zero Finder is ready. Each search makes the results of the
// last one stale. It is not safe for concurrent use.
type Finder struct {
	grid  Grid
	wrap  world.Wrap
	index map[world.Pos]int32
	pages []*page // the first len(index) are in use

	// Work counts the cells that all its searches have visited.
	Work int
	// Squeeze allows a diagonal step between two blocked cells. In a route it costs one more than entering its cell.
	// Any other diagonal is two plain steps, which a walker may cut short.
	Squeeze bool

	open    bucketQueue
	path    []world.Pos
	flooded []node
}

// node is a page's number followed by a cell's number within it.
type node int32

type page struct {
	origin world.Pos
	// inner is the last column and row that need no wrapping to be left.
	inner  world.Pos
	beside [4]int32 // neighbouring pages by direction, plus one; zero if not looked up
	costs  Costs
	marks  [pageSize]uint8
	spent  [pageSize]int32 // cost from the start, plus one; zero if not reached
}

// The bits of a cell's mark. The low two hold the direction of the step into it,
// which with markDiagonal went on along the next direction too.
const (
	markWay      = 3
	markDiagonal = 1 << 2
	markClosed   = 1 << 3
	markGoal     = 1 << 4
)

var offsets = [4]world.Pos{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}

func (f *Finder) reset(grid Grid, wrap world.Wrap) {
	if f.index == nil {
		f.index = map[world.Pos]int32{}
	}
	clear(f.index)
	f.grid, f.wrap = grid, wrap
}

func originOf(p world.Pos) world.Pos { return world.Pos{X: p.X &^ (Side - 1), Y: p.Y &^ (Side - 1)} }

func cellOf(p world.Pos) node { return node(p.Y&(Side-1)<<sideBits | p.X&(Side-1)) }

// node returns the node of a normal position, and loads its page if need be.
func (f *Finder) node(p world.Pos) node {
	origin := originOf(p)
	i, ok := f.index[origin]
	if !ok {
		i = int32(len(f.index))
		f.index[origin] = i
		if int(i) == len(f.pages) {
			f.pages = append(f.pages, new(page))
		}
		pg := f.pages[i]
		*pg = page{origin: origin, inner: world.Pos{X: lastInside(origin.X, f.wrap[0]), Y: lastInside(origin.Y, f.wrap[1])}}
		f.grid.Fill(origin, &pg.costs)
	}
	return node(i)<<pageBits | cellOf(p)
}

func lastInside(origin, size int) int {
	if size <= 0 {
		return Side - 1
	}
	return min(Side, size-origin) - 1
}

func (f *Finder) at(n node) (*page, uint8) { return f.pages[n>>pageBits], uint8(n) }

func (f *Finder) pos(n node) world.Pos {
	pg, c := f.at(n)
	return world.Pos{X: pg.origin.X + int(c&(Side-1)), Y: pg.origin.Y + int(c>>sideBits)}
}

// neighbours returns the nodes beside n, in the order of offsets.
func (f *Finder) neighbours(n node) [4]node {
	pg, c := f.at(n)
	x, y := int(c&(Side-1)), int(c>>sideBits)
	near := [4]node{n - Side, n + 1, n + Side, n - 1}
	if y == 0 {
		near[0] = f.across(n, 0)
	}
	if x == pg.inner.X {
		near[1] = f.across(n, 1)
	}
	if y == pg.inner.Y {
		near[2] = f.across(n, 2)
	}
	if x == 0 {
		near[3] = f.across(n, 3)
	}
	return near
}

// squeezes yields the diagonal neighbours of n that lie between two blocked cells, each with its mark.
func (f *Finder) squeezes(n node) iter.Seq2[node, uint8] {
	return func(yield func(node, uint8) bool) {
		near := f.neighbours(n)
		blocked := func(way int) bool { return f.pages[near[way%4]>>pageBits].costs[uint8(near[way%4])] == Blocked }
		for way := range near {
			if blocked(way) && blocked(way+1) && !yield(f.neighbours(near[way])[(way+1)%4], uint8(way)|markDiagonal) {
				return
			}
		}
	}
}

// across steps over the edge of n's page.
func (f *Finder) across(n node, way int) node {
	pg, _ := f.at(n)
	p := f.wrap.Norm(f.pos(n).Add(offsets[way]))
	if pg.beside[way] == 0 {
		pg.beside[way] = int32(f.node(p)>>pageBits) + 1
	}
	return node(pg.beside[way]-1)<<pageBits | cellOf(p)
}
