package check

// A callWalk lists the functions that some functions reach. Its cost is that of
// what it lists, so many small walks over a large module stay cheap.
type callWalk struct {
	checker *Checker
	reached []uint32 // indexes into Module.Functions, callees first
	seen    []bool
	path    []callStep
}

type callStep struct {
	function uint32
	rest     []access // those not yet followed
}

func (c *Checker) newCallWalk() callWalk {
	return callWalk{checker: c, seen: make([]bool, len(c.summaries))}
}

// reset empties the list.
func (w *callWalk) reset() {
	for _, f := range w.reached {
		w.seen[f] = false
	}
	w.reached = w.reached[:0]
}

// add lists root and all that it calls.
func (w *callWalk) add(root uint32) {
	w.enter(root)
	for len(w.path) > 0 {
		top := &w.path[len(w.path)-1]
		if len(top.rest) == 0 {
			w.reached = append(w.reached, top.function)
			w.path = w.path[:len(w.path)-1]
			continue
		}
		next := top.rest[0]
		top.rest = top.rest[1:]
		if next.how == 0 { // a call
			w.enter(next.index)
		}
	}
}

func (w *callWalk) enter(f uint32) {
	if !w.seen[f] {
		w.seen[f] = true
		w.path = append(w.path, callStep{f, w.checker.accessesOf(f)})
	}
}

func (c *Checker) accessesOf(function uint32) []access {
	r := c.summaries[function].accesses
	return c.accesses[r.First:r.End]
}
