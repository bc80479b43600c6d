package tournament

import "slices"

const noVertex = -1

// A matching is a perfect matching of a graph: every vertex is paired with a mate. It can be changed to include a
// chosen pair, if any perfect matching includes that pair. It uses Edmonds's blossom algorithm to stay perfect.
type matching struct {
	// adjacent reports whether there is an edge between two different vertices, so that they can be paired.
	adjacent func(a, b int) bool
	mate     []int
	// fixed marks the vertices whose mates are final.
	fixed []bool
}

// newPerfectMatching returns a perfect matching of the graph, or nil if there is none.
func newPerfectMatching(vertices int, adjacent func(a, b int) bool) *matching {
	m := &matching{adjacent: adjacent, mate: slices.Repeat([]int{noVertex}, vertices), fixed: make([]bool, vertices)}
	for v := range vertices {
		if m.mate[v] == noVertex && !m.augment(v) {
			return nil
		}
	}
	return m
}

// unfixed returns the vertices that are not fixed, in ascending order.
func (m *matching) unfixed() (vertices []int) {
	for v, fixed := range m.fixed {
		if !fixed {
			vertices = append(vertices, v)
		}
	}
	return vertices
}

// fix permanently pairs v with the first vertex in choices that still allows a perfect matching, and returns that
// vertex. The choices must be unfixed. The current mate of v always qualifies.
func (m *matching) fix(v int, choices []int) int {
	for _, w := range choices {
		if w == m.mate[v] {
			break
		}
		if w != v && m.adjacent(v, w) && m.exchange(v, w) {
			break
		}
	}
	m.fixed[v], m.fixed[m.mate[v]] = true, true
	return m.mate[v]
}

// exchange pairs v with w if the matching can be made perfect again for their former mates, and reports whether it did.
func (m *matching) exchange(v, w int) bool {
	oldMateV, oldMateW := m.mate[v], m.mate[w]
	m.pair(v, w)
	m.mate[oldMateV], m.mate[oldMateW] = noVertex, noVertex
	m.fixed[v], m.fixed[w] = true, true
	found := m.augment(oldMateV)
	m.fixed[v], m.fixed[w] = false, false
	if !found {
		m.pair(v, oldMateV)
		m.pair(w, oldMateW)
	}
	return found
}

func (m *matching) pair(v, w int) { m.mate[v], m.mate[w] = w, v }

// A tree is an alternating tree. Its root is an unmatched vertex, and the edges of each path from the root alternate
// between unmatched and matched.
type tree struct {
	mate []int
	// parent maps a vertex to its predecessor along an unmatched edge.
	parent []int
	// base maps a vertex to the base of its blossom (a cycle of odd length), which represents the whole blossom.
	base []int
	// outer marks the vertices from which a path can be extended. queue holds the outer vertices not yet visited.
	outer []bool
	queue []int
}

// augment searches for an augmenting path from the unmatched vertex root, and reports whether it found one. If so, root
// gets a mate, and every vertex that had a mate still has one.
func (m *matching) augment(root int) bool {
	n := len(m.mate)
	t := tree{mate: m.mate, parent: slices.Repeat([]int{noVertex}, n), base: make([]int, n), outer: make([]bool, n)}
	for v := range n {
		t.base[v] = v
	}
	t.reach(root)
	unfixed := m.unfixed()
	for len(t.queue) > 0 {
		v := t.queue[0]
		t.queue = t.queue[1:]
		for _, w := range unfixed {
			switch {
			case t.base[v] == t.base[w] || m.mate[v] == w || !m.adjacent(v, w):
			case t.outer[w]:
				t.shrink(v, w)
			case t.parent[w] != noVertex:
			case m.mate[w] != noVertex:
				t.parent[w] = v
				t.reach(m.mate[w])
			default:
				t.parent[w] = v
				for w != noVertex { // Swap the matched and unmatched edges on the path back to the root.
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

// shrink contracts the cycle that is closed by the edge between the outer vertices v and w into a blossom.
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

// commonBase returns the base at which the paths from the outer vertices v and w to the root meet.
func (t *tree) commonBase(v, w int) int {
	onPath := make([]bool, len(t.base))
	for v = t.base[v]; t.mate[v] != noVertex; v = t.base[t.parent[t.mate[v]]] {
		onPath[v] = true
	}
	onPath[v] = true
	w = t.base[w]
	for !onPath[w] {
		w = t.base[t.parent[t.mate[w]]]
	}
	return w
}
