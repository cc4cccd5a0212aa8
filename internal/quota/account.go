package quota

import (
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // A quota's day is Pacific, whatever zones the machine has.

	"github.com/errant/errant/internal/brain"
)

// limits adds the arithmetic of a quota to a provider's figures.
type limits brain.Limits

// Account is one model's use. Every hero that shares a Ledger shares it.
type Account struct {
	// Day is the start of the day that the counts are for.
	Day   time.Time `json:"day"`
	Calls int       `json:"calls"`
	// Replies and Eager count the calls made to answer speech, and ahead of the pace for somebody watching.
	Replies   int     `json:"replies"`
	Eager     int     `json:"eager"`
	TokensIn  int     `json:"tokens_in"`
	TokensOut int     `json:"tokens_out"`
	Cost      float64 `json:"cost"`

	// Recent holds the times of the last minute's requests.
	Recent    []time.Time `json:"recent"`
	Last      time.Time   `json:"last"`
	LastReply time.Time   `json:"last_reply"`
	// Until and Why are a pause that the server ordered.
	Until time.Time `json:"until"`
	Why   string    `json:"why"`

	// Dialect is how the server was found to take requests, at the time Learnt.
	Dialect brain.Dialect `json:"dialect,omitzero"`
	Learnt  time.Time     `json:"learnt,omitzero"`
}

// Ledger keeps accounts.
type Ledger interface {
	// Update lets change edit a model's account, with no other Update in between.
	Update(model string, change func(*Account)) error
}

// MemoryLedger is a Ledger for one process. The zero value is ready.
type MemoryLedger struct {
	mu       sync.Mutex
	accounts map[string]*Account
}

// Update implements Ledger.
func (l *MemoryLedger) Update(model string, change func(*Account)) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.accounts == nil {
		l.accounts = map[string]*Account{}
	}
	if l.accounts[model] == nil {
		l.accounts[model] = &Account{}
	}
	change(l.accounts[model])
	return nil
}

const (
	// window is a minute, and a margin for a request that is slow to arrive.
	window     = 61 * time.Second
	longestDay = 25 * time.Hour
	// maxRecent bounds the times that an account holds. A higher limit is kept by spacing alone.
	maxRecent = 240
	// unpaced is how many calls of a day are never held back.
	unpaced = 50
	// A twentieth of a day's calls is kept for the user's instructions, and a tenth at most goes on replies.
	reserveShare = 20
	replyShare   = 10
)

var pacific = sync.OnceValue(func() *time.Location {
	zone, err := time.LoadLocation("America/Los_Angeles")
	if err != nil {
		return time.FixedZone("Pacific", -8*60*60)
	}
	return zone
})

// DayStart is the last midnight Pacific time, when Gemini's quotas are documented to reset.
func DayStart(now time.Time) time.Time {
	y, m, d := now.In(pacific()).Date()
	return time.Date(y, m, d, 0, 0, 0, 0, pacific())
}

func (a *Account) dayEnd() time.Time { return a.Day.In(pacific()).AddDate(0, 0, 1) }

// on returns the account as it stands at a time. A clock that goes back starts no new day.
func (a Account) on(now time.Time) Account {
	if !now.Before(a.dayEnd()) {
		a.Day, a.Calls, a.Replies, a.Eager, a.TokensIn, a.TokensOut, a.Cost = DayStart(now), 0, 0, 0, 0, 0, 0
	}
	if a.Day.After(now.Add(longestDay)) {
		a.Day = DayStart(now) // It was counted by a clock that was far ahead. The counts stand for today.
	}
	if a.Until.After(now.Add(longestDay)) {
		a.Until = a.dayEnd()
	}
	if a.Last.After(now.Add(window)) {
		// Those calls were made by a clock that has since gone back. They count as just made.
		a.Last, a.LastReply, a.Recent = now, now, slices.Repeat([]time.Time{now}, len(a.Recent))
	}
	for len(a.Recent) > 0 && now.Sub(a.Recent[0]) >= window {
		a.Recent = a.Recent[1:]
	}
	return a
}

// spent reports whether the day's calls are all gone.
func (l limits) spent(a *Account) bool { return l.Daily > 0 && a.Calls >= l.Daily }

// spacing is the least time between requests. At half the even pace, a burst
// cannot use a whole minute's requests and leave the rest of it silent.
func (l limits) spacing() time.Duration {
	if l.RPM == 0 {
		return 0
	}
	if l.RPM > maxRecent {
		return window / time.Duration(l.RPM)
	}
	return time.Minute / time.Duration(2*l.RPM)
}

// clear reports whether the minute's limit allows a request.
func (l limits) clear(a *Account, now time.Time) bool {
	return l.RPM == 0 || len(a.Recent) < l.RPM && now.Sub(a.Last) >= l.spacing()
}

// usable is how many of the day's calls are left outside the reserve.
func (l limits) usable(a *Account) int {
	return l.Daily - min(l.Daily/reserveShare, max(l.Daily-unpaced, 0)) - a.Calls
}

// pace is the time that must pass between calls for the allowance to last the
// day. It is zero while the model has used less than its share of the day so far.
func (l limits) pace(a *Account, now time.Time) time.Duration {
	if l.Daily == 0 || a.Calls < unpaced {
		return 0
	}
	left, usable := a.dayEnd().Sub(now), l.usable(a)
	if usable <= 0 {
		return 48 * time.Hour
	}
	if share := float64(usable+a.Calls-unpaced) * float64(left) / float64(a.dayEnd().Sub(a.Day)); float64(usable) > share+1 {
		return 0
	}
	return left / time.Duration(usable)
}

// allows reports whether the day's allowance has a call for a purpose, and
// whether it would be an eager one.
func (l limits) allows(a *Account, now time.Time, purpose brain.Purpose, watched bool) (ok, eager bool) {
	switch {
	case l.spent(a):
		return false, false
	case purpose == brain.ForUser:
		return true, false
	case purpose == brain.ForReply:
		gap := replyShare * 2 * l.spacing()
		if l.Daily > 0 && a.Replies >= l.Daily/replyShare/2 {
			// The second half of the replies is spread over what is left of the day.
			gap = max(gap, a.dayEnd().Sub(now)/time.Duration(max(l.Daily/replyShare-a.Replies, 0)+1))
		}
		return now.Sub(a.LastReply) >= gap && (l.Daily == 0 || a.Replies < l.Daily/replyShare && l.usable(a) > 0), false
	case now.Sub(a.Last) >= l.pace(a, now):
		return true, false
	}
	// While the eager calls are fewer than those left, they are under half of what there was.
	return watched && a.Eager+1 < l.usable(a), true
}

func (a *Account) charge(now time.Time, purpose brain.Purpose, eager bool) {
	a.Calls++
	a.Last, a.Recent = now, append(slices.Clip(a.Recent[max(len(a.Recent)-maxRecent, 0):]), now)
	if purpose == brain.ForReply {
		a.Replies++
		a.LastReply = now
	}
	if eager {
		a.Eager++
	}
}

func (a *Account) use(u brain.Usage, cost float64) {
	a.TokensIn, a.TokensOut, a.Cost = a.TokensIn+u.In, a.TokensOut+u.Out, a.Cost+cost
}

// nextReset is when to try a model that has said its day is spent. The hour is
// disputed, so it is the sooner of midnight Pacific and midnight UTC. If that
// was within the last hours and did not help, it is an hour from now.
func nextReset(now time.Time) time.Time {
	utc, local := now.UTC().Truncate(24*time.Hour), DayStart(now)
	if min(now.Sub(utc), now.Sub(local)) < 3*time.Hour {
		return now.Add(time.Hour)
	}
	return slices.MinFunc([]time.Time{utc.Add(24 * time.Hour), local.AddDate(0, 0, 1)}, time.Time.Compare)
}
