package plan

import "slices"

// prices returns the estimates for the bag as it is. They are worked out when first needed, which is never for an item with one source.
func (c *catalog) prices() *prices {
	if c.priced != nil {
		return c.priced
	}
	m := c.market()
	held := make([]int, len(m.goods))
	for item, n := range c.mem.You.Bag {
		if good, known := m.numbers[entryKey{true, item}]; known {
			held[good] = n
		}
	}
	c.priced = newPrices(m, held, c.valuation.of(m))
	return c.priced
}

// valuation is the prices for an empty bag, with each walk at the least that it has been, rounded down to a multiple of roughTicks.
// They soon settle, and so the hero's idea of which way round a cycle of recipes is forward does not depend on where it stands.
type valuation struct{ *prices }

const roughTicks = 64

// of returns the prices in a market, or nil if it has no cycle.
func (v *valuation) of(m market) *prices {
	if !m.cyclic {
		return nil
	}
	m.outright = slices.Clone(m.outright)
	for i := range m.outright {
		m.outright[i].first.Ticks -= m.outright[i].first.Ticks % roughTicks
		if v.prices != nil && v.outright[i].first.Less(m.outright[i].first) {
			m.outright[i] = v.outright[i]
		}
	}
	if v.prices == nil || !slices.Equal(v.outright, m.outright) || !slices.Equal(v.refused, m.refused) {
		v.prices = newPrices(m, make([]int, len(m.goods)), nil)
	}
	return v.prices
}

// market gathers what the hero knows now of each good and each rule.
func (c *catalog) market() market {
	g := c.graph
	m := market{graph: g, outright: slices.Repeat([]price{priceless}, len(g.goods)), refused: make([]bool, len(g.rules))}
	offer := func(item string, p price) {
		if good, known := g.numbers[entryKey{true, item}]; known && p.first.Less(m.outright[good].first) {
			m.outright[good] = p
		}
	}
	for i := range g.rules {
		r := &g.rules[i]
		m.refused[i] = c.refused(r.craftKey, r.act)
	}
	for i := range g.goods {
		switch good := &g.goods[i]; {
		case !good.isItem:
			m.outright[i] = price{first: c.reach(good.name)}
		case len(good.ways)+len(good.drops) == 0:
			m.outright[i] = price{first: forlornSearch}
		}
		for _, d := range g.goods[i].drops {
			if p := c.huntPrice(d); p.first.Less(m.outright[i].first) {
				m.outright[i] = p
			}
		}
	}
	loot, traders := c.holders()
	for _, t := range loot {
		for _, item := range t.Items.Names() {
			offer(item, price{first: Ticks(t.Cost + 1)})
		}
	}
	for _, t := range traders {
		for _, o := range t.Offers {
			for _, item := range o.Get.Names() {
				offer(item, price{Ticks(t.Cost + hagglingTicks), 1})
			}
		}
	}
	return m
}

// reach is the cost of getting to a tile that is not built for the purpose.
func (c *catalog) reach(tile string) Cost {
	if site, known := c.locator.NearestAnywhere(tile); known {
		return Ticks(site.Cost)
	}
	return c.searchCost(tile)
}

// huntPrice is that of an item that a kind of creature drops. It leaves out any weapon.
func (c *catalog) huntPrice(d drop) price {
	p := price{further: reluctance / d.n}
	if prey := c.ofKind(d.kind); len(prey) > 0 {
		p.first = Ticks(prey[0].Steps + reluctance)
	} else {
		p.first = c.searchCost(d.kind).Add(Ticks(reluctance))
	}
	return p
}
