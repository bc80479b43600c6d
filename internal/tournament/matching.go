package tournament

import "slices"

const nobody = -1

// A matching pairs off all the vertices of a graph, and can be made to hold a chosen
// pair if any such pairing does. It is kept whole by Edmonds's blossom algorithm.
type matching struct {
	// joined says whether two different vertices may be a pair.
	joined func(a, b int) bool
	mate   []int
	// fixed marks the vertices whose mates are final.
	fixed []bool
}

// newPerfectMatching returns nil if the vertices cannot all be paired.
func newPerfectMatching(vertices int, joined func(a, b int) bool) *matching {
	m := &matching{joined: joined, mate: slices.Repeat([]int{nobody}, vertices), fixed: make([]bool, vertices)}
	for v := range vertices {
		if m.mate[v] == nobody && !m.augment(v) {
			return nil
		}
	}
	return m
}

// open returns the vertices that are not fixed, in order.
func (m *matching) open() (vertices []int) {
	for v, fixed := range m.fixed {
		if !fixed {
			vertices = append(vertices, v)
		}
	}
	return vertices
}

// fix pairs a vertex for good with the first of some open ones that leaves a mate for
// all the rest, and returns that one. Its present mate always would.
func (m *matching) fix(v int, choices []int) int {
	for _, w := range choices {
		if w != v && w != m.mate[v] && m.joined(v, w) && m.exchange(v, w) || w == m.mate[v] {
			break
		}
	}
	m.fixed[v], m.fixed[m.mate[v]] = true, true
	return m.mate[v]
}

// exchange makes two vertices a pair, if the mates that they leave can be paired again.
func (m *matching) exchange(v, w int) bool {
	leftByV, leftByW := m.mate[v], m.mate[w]
	m.pair(v, w)
	m.mate[leftByV], m.mate[leftByW] = nobody, nobody
	m.fixed[v], m.fixed[w] = true, true
	found := m.augment(leftByV)
	m.fixed[v], m.fixed[w] = false, false
	if !found {
		m.pair(v, leftByV)
		m.pair(w, leftByW)
	}
	return found
}

func (m *matching) pair(v, w int) { m.mate[v], m.mate[w] = w, v }

// A tree holds the paths from one vertex with no mate, whose edges are in and out of the matching by turns.
type tree struct {
	mate []int
	// parent leads back from a vertex by an edge that is not in the matching.
	parent []int
	// base stands for all the vertices of a blossom, which is a cycle of odd length.
	base []int
	// outer marks the vertices from which a path may go on, and queue holds those still to be tried.
	outer []bool
	queue []int
}

// augment finds a mate for a vertex without leaving any other alone, if that can be done.
func (m *matching) augment(root int) bool {
	n := len(m.mate)
	t := tree{mate: m.mate, parent: slices.Repeat([]int{nobody}, n), base: make([]int, n), outer: make([]bool, n)}
	for v := range n {
		t.base[v] = v
	}
	t.reach(root)
	open := m.open()
	for len(t.queue) > 0 {
		v := t.queue[0]
		t.queue = t.queue[1:]
		for _, w := range open {
			switch {
			case t.base[v] == t.base[w] || m.mate[v] == w || !m.joined(v, w):
			case t.outer[w]:
				t.shrink(v, w)
			case t.parent[w] != nobody:
			case m.mate[w] != nobody:
				t.parent[w] = v
				t.reach(m.mate[w])
			default:
				t.parent[w] = v
				for w != nobody { // Each vertex on the path back to the root takes its other neighbour.
					next := m.mate[t.parent[w]]
					m.pair(w, t.parent[w])
					w = next
				}
				return true
			}
		}
	}
	return false
}

func (t *tree) reach(v int) {
	if !t.outer[v] {
		t.outer[v] = true
		t.queue = append(t.queue, v)
	}
}

// shrink makes a blossom of the cycle that an edge between two outer vertices closes.
func (t *tree) shrink(v, w int) {
	base := t.commonBase(v, w)
	inside := make([]bool, len(t.base))
	for _, edge := range [][2]int{{v, w}, {w, v}} {
		for at, from := edge[0], edge[1]; t.base[at] != base; at = t.parent[from] {
			inside[t.base[at]], inside[t.base[t.mate[at]]] = true, true
			t.parent[at] = from
			from = t.mate[at]
		}
	}
	for u := range t.base {
		if inside[t.base[u]] {
			t.base[u] = base
			t.reach(u)
		}
	}
}

// commonBase returns where the paths from two outer vertices to the root meet.
func (t *tree) commonBase(v, w int) int {
	onPath := make([]bool, len(t.base))
	for v = t.base[v]; t.mate[v] != nobody; v = t.base[t.parent[t.mate[v]]] {
		onPath[v] = true
	}
	onPath[v] = true
	w = t.base[w]
	for !onPath[w] {
		w = t.base[t.parent[t.mate[w]]]
	}
	return w
}
