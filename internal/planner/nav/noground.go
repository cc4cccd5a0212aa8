package nav

import (
	"errors"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

var errNoGround = errors.New("a room has no ground to work")

// noGround answers for a map that has no cells: the hero is at every place of its room, and there is nothing to build on,
// dig, work or step around. The methods are documented on [Grid]'s parts.
type noGround struct{}

func (noGround) InReach(world.Pos) bool                       { return true }
func (noGround) Connected(world.Pos) bool                     { return true }
func (noGround) Sees(world.Pos) bool                          { return true }
func (noGround) Apart(_, _ world.Pos) int                     { return 0 }
func (noGround) SiteAt(world.Pos) Site                        { return Site{} }
func (noGround) Trail(at world.Pos, _ world.Dir) world.Pos    { return at }
func (noGround) StepToward(world.Pos) (world.Dir, bool)       { return "", false }
func (noGround) ToPlace(*Trip, world.Pos) (world.Act, error)  { return world.Act{}, ErrDone }
func (noGround) ToCell(*Trip, world.Pos) (world.Act, error)   { return world.Act{}, ErrDone }
func (noGround) Approach(*Trip, world.Pos) (world.Act, error) { return world.Act{}, ErrChanged }
func (noGround) Chase(*Trip, world.Pos) (world.Act, error)    { return world.Act{}, ErrChanged }
func (noGround) Shadow(*Trip, world.Pos, world.Dir) world.Act { return wait }
func (noGround) Attend(*Trip, world.Pos, int) world.Act       { return wait }

func (noGround) Occupied(world.Pos) bool                { return false }
func (noGround) Walled(world.Pos) bool                  { return false }
func (noGround) Wallable(world.Pos) bool                { return false }
func (noGround) Perilous(world.Pos) bool                { return false }
func (noGround) BordersUnknown(world.Pos) bool          { return false }
func (noGround) Has(world.Pos, string) bool             { return false }
func (noGround) Ground(world.Pos) *world.Kind           { return new(world.Kind) }
func (noGround) Surroundings(int) *pathing.Finder       { return new(pathing.Finder) }
func (noGround) Landmarks() []string                    { return nil }
func (noGround) Gaps(world.Pos) []world.Pos             { return nil }
func (noGround) Loophole() (world.Pos, bool)            { return world.Pos{}, false }
func (noGround) Sheltered() bool                        { return false }
func (noGround) Breaches(world.Act) bool                { return false }
func (noGround) Nook() (Nook, bool)                     { return Nook{}, false }
func (noGround) OutfitFor(*Trip) (Outfit, bool)         { return Outfit{}, false }
func (noGround) Workshops(world.Recipe) []Workshop      { return nil }
func (noGround) Fixtures() []Fixture                    { return nil }
func (noGround) Using(Fixture) Passage                  { return Passage{} }
func (noGround) TillToward(world.Pos) (Passage, bool)   { return Passage{}, false }
func (noGround) Lead(func(string) bool) (Passage, bool) { return Passage{}, false }

func (noGround) Plot(bool, func(world.Pos) bool) (Adjacent, bool) { return Adjacent{}, false }
func (noGround) PlotFor(string, *memory.Zone) (world.Pos, bool)   { return world.Pos{}, false }
func (noGround) ToPlot(*Trip, func(world.Pos) bool) (world.Act, error) {
	return world.Act{}, errNoGround
}
func (noGround) BuildOn(*Trip, world.Pos, string) (world.Act, error) { return world.Act{}, errNoGround }
func (noGround) Close(*Trip, Nook) (world.Act, error)                { return world.Act{}, errNoGround }
func (noGround) Apply(*Trip, world.Pos, Attempt) (world.Act, error)  { return world.Act{}, errNoGround }
func (noGround) Probe(*Trip, world.Pos, Attempt) (world.Act, error)  { return world.Act{}, errNoGround }
func (noGround) Tunnel(*Trip, world.Pos, world.Dir, int) (world.Act, error) {
	return world.Act{}, errNoGround
}
func (noGround) PlotIn(*Trip, memory.Zone) (*Adjacent, world.Act, error) {
	return nil, world.Act{}, errNoGround
}

func (noGround) Aim(act world.Act) world.Act             { return act }
func (noGround) StepOff(act world.Act) (world.Act, bool) { return act, false }
func (noGround) LetBy() world.Act                        { return wait }
func (noGround) Escape() (world.Act, bool)               { return wait, false }
func (noGround) Moved(world.Act) bool                    { return false }
func (noGround) Forsake(*Trip) bool                      { return false }
func (noGround) RefusedWork(world.Pos) bool              { return false }
func (noGround) OverBudget() bool                        { return false }
func (noGround) Shuttling() bool                         { return false }
func (noGround) WayOpened() bool                         { return false }
func (noGround) LoopsBroken() int                        { return 0 }
func (noGround) Abandon(*Trip)                           {}
func (noGround) Accepted(world.Pos)                      {}
func (noGround) RefusedBuilding(world.Pos)               {}
func (noGround) CancelEscape()                           {}
func (noGround) Stumbled()                               {}
func (noGround) Rejoin()                                 {}
func (noGround) TakeBearings()                           {}
