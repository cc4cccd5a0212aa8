package pathing

// buckets exceeds the most that an estimate can grow in one step: the dearest
// cell, plus one step away from the goal.
const buckets = 512

// bucketQueue is a priority queue for small whole priorities that never fall
// below the last one popped. Equal priorities leave newest first, which makes
// A* run straight at its goal across open ground.
type bucketQueue struct {
	heads   [buckets]int32 // an index into entries, plus one
	entries []entry
	low     int
	size    int
}

type entry struct {
	node node
	next int32
}

func (q *bucketQueue) reset(low int) {
	clear(q.heads[:])
	q.entries, q.low, q.size = q.entries[:0], low, 0
}

func (q *bucketQueue) push(n node, priority int) {
	head := &q.heads[priority&(buckets-1)]
	q.entries = append(q.entries, entry{n, *head})
	*head = int32(len(q.entries))
	q.size++
}

func (q *bucketQueue) pop() node {
	for q.heads[q.low&(buckets-1)] == 0 {
		q.low++
	}
	head := &q.heads[q.low&(buckets-1)]
	e := q.entries[*head-1]
	*head = e.next
	q.size--
	return e.node
}
