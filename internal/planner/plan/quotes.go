package plan

// quotes is a binary heap of goods, cheapest first. Comparing numbers is much quicker than
// calling through heap.Interface, so each holds a doubt, then ticks, and then the good.
type quotes []uint64

const goodBits, tickBits = 26, 26

func (q *quotes) put(good int, c Cost) {
	h := append(*q, uint64(c.Doubt)<<(goodBits+tickBits)|uint64(min(c.Ticks, dearest))<<goodBits|uint64(good))
	for i := len(h) - 1; i > 0 && h[i] < h[(i-1)/2]; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
	*q = h
}

func (q *quotes) take() (good int) {
	h, last := *q, len(*q)-1
	good = int(h[0] & (1<<goodBits - 1))
	h[0], h = h[last], h[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h[child+1] < h[child] {
			child++
		}
		if h[i] <= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	*q = h
	return good
}
