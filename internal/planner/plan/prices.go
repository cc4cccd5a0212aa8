package plan

import "slices"

// dearest caps the ticks of a price, which a deep rulebook would otherwise multiply without end.
const dearest = 1_000_000

// price is about what a good costs: the first one with all its walks and tools, and the ticks of each further one.
type price struct {
	first   Cost
	further int
}

// priceless is that of a good that there is no way to.
var priceless = price{first: Cost{Doubt: hopeless}}

// of is the cost of n, which is at least one.
func (p price) of(n int) Cost {
	return Cost{p.first.Doubt, int(min(int64(p.first.Ticks)+int64(n-1)*int64(p.further), dearest))}
}

// market is what prices are worked out from. Its slices are indexed like the graph's.
type market struct {
	*graph
	// outright is the price of each good by any way but a rule.
	outright []price
	refused  []bool
}

// prices estimates every good at once, in time that grows only a little faster than the rulebook.
//
// It is Knuth's generalisation of Dijkstra's algorithm: goods are settled cheapest first, and a rule is priced once all its
// inputs are settled. So the cheapest way to a good never leads through that good, whatever cycles the rulebook has.
// A price counts an input as often as it is used, and so is only a guide to the order in which a Builder tries sources.
type prices struct {
	market
	// held is what the bag has of each good. A price is that of one more.
	held  []int
	goods []price
	// rank numbers the goods from 1, in the order in which they were settled.
	rank []int32
	// worth tells which rules undo others. It is nil if none can.
	worth *prices
}

func newPrices(m market, held []int, worth *prices) *prices {
	p := &prices{market: m, held: held, goods: slices.Clone(m.outright), rank: make([]int32, len(m.goods)), worth: worth}
	s := settlement{prices: p, waiting: make([]int32, len(m.rules)), queue: make(quotes, 0, len(m.goods))}
	s.run()
	return p
}

// undoes reports whether a rule gets a good back out of something dearer that can be made from it. Done freely, that would
// have the hero take apart what it has just made.
func (p *prices) undoes(r *rule, out int) bool {
	goods := p.graph.goods
	return p.worth != nil && slices.ContainsFunc(r.inputs, func(in share) bool {
		return !in.lasting && goods[in.good].ring == goods[out].ring && p.worth.cheaper(out, in.good)
	})
}

// cheaper compares two goods. Where both prices have been capped, the order of settling still tells.
func (p *prices) cheaper(a, b int) bool {
	x, y := p.goods[a].first, p.goods[b].first
	return x.Less(y) || x == y && x.Ticks == dearest && p.rank[a] < p.rank[b]
}

// by is the price of one of a rule's outputs, by that rule.
func (p *prices) by(r *rule, out share) price {
	first, batch := Ticks(r.ticks), int64(r.ticks)
	for _, in := range r.inputs {
		if lacking := in.n - p.held[in.good]; lacking > 0 {
			first = first.Add(p.goods[in.good].of(lacking))
			first = Cost{min(first.Doubt, hopeless-1), min(first.Ticks, dearest)}
		}
		if !in.lasting {
			batch += int64(in.n) * int64(p.goods[in.good].further)
		}
	}
	if p.undoes(r, out.good) {
		first.Doubt = min(first.Doubt+Doubtful, hopeless-1)
	}
	return price{first, int(min(batch/int64(out.n), dearest))}
}

// settlement is the state of working out one set of prices.
type settlement struct {
	*prices
	// waiting counts the inputs of each rule that are neither held nor settled.
	waiting []int32
	settled int32
	queue   quotes
}

func (s *settlement) run() {
	for good, p := range s.goods {
		if p != priceless {
			s.queue.put(good, p.first)
		}
	}
	for i := range s.rules {
		for _, in := range s.rules[i].inputs {
			if in.n > s.held[in.good] {
				s.waiting[i]++
			}
		}
		s.fire(i)
	}
	s.drain()
	// What is left comes only of itself, or of rules that are refused. All that a plan can do is search for it.
	for good := range s.goods {
		s.offer(good, price{first: forlornSearch})
	}
	s.drain()
}

func (s *settlement) drain() {
	for len(s.queue) > 0 {
		good := s.queue.take()
		if s.rank[good] > 0 {
			continue
		}
		s.settled++
		s.rank[good] = s.settled
		for _, u := range s.graph.goods[good].uses {
			if s.rules[u.rule].inputs[u.slot].n > s.held[good] {
				s.waiting[u.rule]--
				s.fire(u.rule)
			}
		}
	}
}

// fire offers the outputs of a rule, if it waits for no input.
func (s *settlement) fire(i int) {
	if s.waiting[i] > 0 || s.refused[i] {
		return
	}
	for _, out := range s.rules[i].outputs {
		if s.rank[out.good] == 0 {
			s.offer(out.good, s.by(&s.rules[i], out))
		}
	}
}

func (s *settlement) offer(good int, p price) {
	if s.rank[good] == 0 && p.first.Less(s.goods[good].first) {
		s.goods[good] = p
		s.queue.put(good, p.first)
	}
}
