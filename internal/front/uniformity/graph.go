package uniformity

import (
	"slices"

	"github.com/glint/glint/internal/front/syntax"
)

// A node stands for the claim that a value, or control flow at some point, is
// uniform. It indexes graph.nodes.
type node uint32

// uniform is the claim that is always true. No edge leads to it.
const uniform node = 0

// A nodeKind says what a node stands for, and so what a note about it says.
type nodeKind uint8

const (
	plain    nodeKind = iota // no note
	selected                 // no note; its link indexes graph.selections, which stands for its edges

	condition  // control flow that depends on expr
	definition // the value that expr assigns to, or initializes, decl
	written    // what the call expr leaves in decl
	returned   // the value of the call expr

	// What a function is given.
	start    // control flow on entry
	argument // the value of the parameter decl
	pointee  // what the pointer parameter decl points to on entry

	// Requirements; those of a user's function have a link.
	uniformCall     // that the call expr be in uniform control flow
	uniformArgument // that the argument expr be uniform

	// Sources of non-uniformity.
	input        // the entry point's parameter decl
	memory       // what expr loads from writable memory
	builtinValue // the value of the call expr
	calleeSource // the source link, within the function that expr calls
)

func (k nodeKind) isSource() bool { return k >= input }

type nodeData struct {
	kind  nodeKind
	seen  uint32 // the last search to reach it
	edges uint32 // the first, in graph.edges
	from  node   // its predecessor on a path from a requirement
	link  node   // the node of a callee that it stands for
	expr  syntax.ExprID
	decl  syntax.DeclID
}

type edge struct {
	to   node
	next uint32
}

// A graph holds the nodes of all functions, so that a path can be explained
// across calls. No edge joins two functions.
type graph struct {
	nodes  []nodeData
	edges  []edge
	queue  []node
	search uint32

	sites      []site
	inputs     []node // of the sites
	selections []selection
}

func (g *graph) reset() {
	g.nodes = append(g.nodes[:0], nodeData{})
	g.edges = append(g.edges[:0], edge{})
	g.sites = g.sites[:0]
	g.inputs = g.inputs[:0]
	g.selections = g.selections[:0]
	g.search = 0
}

// push is append that doubles even a large slice, which halves the copying. It
// works in place, which spares a write barrier unless the slice moves.
func push[T any](s *[]T, v T) {
	if len(*s) == cap(*s) {
		*s = slices.Grow(*s, len(*s))
	}
	*s = append(*s, v)
}

// add makes a node that depends on another.
func (g *graph) add(data nodeData, on node) node {
	n := node(len(g.nodes))
	push(&g.nodes, data)
	g.connect(n, on)
	return n
}

func (g *graph) connect(from, to node) {
	if to != uniform && to != from {
		push(&g.edges, edge{to, g.nodes[from].edges})
		g.nodes[from].edges = uint32(len(g.edges) - 1)
	}
}

// both returns the claim that x and y hold.
func (g *graph) both(x, y node) node {
	switch {
	case y == uniform || x == y:
		return x
	case x == uniform:
		return y
	}
	n := g.add(nodeData{}, x)
	g.connect(n, y)
	return n
}

// merge is both for the values that two paths give a variable. Where branches are
// nested, one is mostly made from the other, and then it needs no new node.
func (g *graph) merge(x, y node) node {
	switch {
	case g.leadsStraight(x, y):
		return x
	case g.leadsStraight(y, x):
		return y
	}
	return g.both(x, y)
}

// leadsStraight reports whether from has no note, and one of its two newest edges
// leads to to.
func (g *graph) leadsStraight(from, to node) bool {
	n := &g.nodes[from]
	e := g.edges[n.edges]
	return n.kind == plain && n.edges != 0 && (e.to == to || e.next != 0 && g.edges[e.next].to == to)
}

// reach returns the nodes that root leads to and that the current search has not
// seen, nearest first. The slice is valid until the next call. If trace is set,
// it records the paths.
func (g *graph) reach(root node, trace bool) []node {
	g.queue = g.queue[:0]
	if root == uniform {
		return nil
	}
	g.nodes[root].seen = g.search
	g.queue = append(g.queue, root)
	for i := 0; i < len(g.queue); i++ {
		from := g.queue[i]
		for e := g.nodes[from].edges; e != 0; e = g.edges[e].next {
			g.visit(from, g.edges[e].to, trace)
		}
		if n := &g.nodes[from]; n.kind == selected {
			for to := range g.take(&g.selections[n.link]) {
				g.visit(from, to, trace)
			}
		}
	}
	return g.queue
}

func (g *graph) visit(from, to node, trace bool) {
	if n := &g.nodes[to]; n.seen != g.search {
		n.seen = g.search
		if trace {
			n.from = from
		}
		g.queue = append(g.queue, to)
	}
}
