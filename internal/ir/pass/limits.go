package pass

import (
	"fmt"

	"github.com/glint/glint/internal/ir"
)

// A driver inlines every call, and gives every invocation its own copy of each
// variable. A few lines of WGSL can so ask it for more than any machine has, and it
// then ends the process. These limits refuse such a shader first.
const (
	// maxInlined bounds the instructions of a stage once its calls are inlined.
	maxInlined = 1 << 19
	// wordWeight is how many instructions each word of a large value counts as, where
	// the driver has to unroll a copy of it. That is about their ratio in compile time.
	wordWeight = 32
	// maxMemory bounds the bytes of function and private memory of one invocation.
	maxMemory = 128 << 10
)

// A cost is what a driver makes of some code. Its sums saturate at ir.MaxSize.
type cost struct{ instructions, memory uint64 }

func (c *cost) add(d cost) {
	c.instructions = min(c.instructions+d.instructions, ir.MaxSize)
	c.memory = min(c.memory+d.memory, ir.MaxSize)
}

// copying returns the cost of moving a whole t at once.
func copying(t *ir.Type) cost {
	if !isLarge(t) {
		return cost{}
	}
	return cost{instructions: t.Size / 4 * wordWeight}
}

// holding returns the cost of a variable of type t, which is unset or else filled at once.
func holding(t *ir.Type, unset bool) cost {
	if !t.Is(ir.HasArray) {
		return cost{} // It lives in registers, and only while it is needed.
	}
	c := cost{memory: t.Size}
	if !unset {
		c.add(copying(t))
	}
	return c
}

// checkLimits takes a stage that has been through its passes.
func checkLimits(s *ir.Stage) error {
	switch c := costOf(s); {
	case c.memory > maxMemory:
		return fmt.Errorf("each invocation needs %d bytes for its arrays, and the limit is %d: keep large ones in a storage buffer", c.memory, maxMemory)
	case c.instructions > maxInlined:
		return fmt.Errorf("with its calls inlined and its copies of arrays unrolled the shader has %d instructions, and the limit is %d", c.instructions, maxInlined)
	default:
		return nil
	}
}

// An accountant works out the cost of a stage.
type accountant struct {
	*ir.Stage
	callees []cost              // by index into Functions
	once    cost                // what the stage pays however often a function is inlined
	tables  map[*ir.Const]bool  // the constants in once, by their first element
	members map[*ir.Type]uint64 // what countMembers has found
}

func costOf(s *ir.Stage) cost {
	a := accountant{Stage: s, callees: make([]cost, len(s.Functions)), tables: map[*ir.Const]bool{}, members: map[*ir.Type]uint64{}}
	for _, index := range s.Reach.Globals {
		if g := &s.Globals[index]; g.Space == ir.SpacePrivate {
			a.once.add(holding(g.Type, s.Initializer(g).IsZero() && a.startsUnset(g.Type)))
		}
	}
	for _, index := range s.Reach.Functions {
		a.callees[index] = a.function(s.Functions[index])
	}
	a.once.add(a.callees[s.Entry.Function])
	return a.once
}

// startsUnset is false for naga, which zeroes every variable itself.
func (a *accountant) startsUnset(t *ir.Type) bool { return a.Consumer.Naga == 0 && StartsUnset(t) }

func (a *accountant) function(f *ir.Function) cost {
	c := cost{instructions: uint64(len(f.Insts))}
	indexed := map[ir.Value]bool{}
	for v := range ir.Value(len(f.Insts)) {
		in := &f.Insts[v]
		c.add(a.spelling(in.Type))
		switch in.Op {
		case ir.OpCall:
			c.add(a.callees[in.Aux])
			c.add(handingOn(f, v))
		case ir.OpReturn, ir.OpConstruct:
			c.add(handingOn(f, v))
		case ir.OpVar:
			c.add(holding(in.Type.Elem, len(f.Args(v)) == 0 && a.startsUnset(in.Type.Elem)))
		case ir.OpLoad:
			c.add(copying(in.Type))
		case ir.OpStore:
			c.add(copying(f.Type(f.Arg(v, 1))))
		case ir.OpIndex:
			// A value must be put in a variable to be indexed at run time.
			whole := f.Named(f.Arg(v, 0))
			if isLarge(f.Type(whole)) && !indexed[whole] && !a.Const(&f.Body, f.Arg(v, 1)).Valid() {
				indexed[whole] = true
				c.add(a.home(f, whole))
			}
		}
	}
	return c
}

// handingOn returns the cost of the large operands of v, which a driver handles
// word by word but need not keep in memory.
func handingOn(f *ir.Function, v ir.Value) (c cost) {
	for _, arg := range f.Args(v) {
		if t := f.Type(arg); isLarge(t) {
			c.add(cost{instructions: t.Size / 4})
		}
	}
	return c
}

// spelling returns the cost of going through the type of a result, which may be nil.
// Structures that each hold two of the last have exponentially many members.
func (a *accountant) spelling(t *ir.Type) cost {
	const free = 1 << 14                // as many members as one structure can have
	if t == nil || t.Space.FromHost() { // A pointer into a buffer is only an offset.
		return cost{}
	}
	return cost{instructions: max(a.countMembers(t), free) - free}
}

// countMembers counts those of t and of each type within it.
func (a *accountant) countMembers(t *ir.Type) uint64 {
	for t.Elem != nil {
		t = t.Elem
	}
	if t.Kind != ir.KindStruct {
		return 0
	}
	count, known := a.members[t]
	if !known {
		for _, m := range t.Members {
			count = min(count+1+a.countMembers(m.Type), ir.MaxSize)
		}
		a.members[t] = count
	}
	return count
}

// home returns the cost to f of putting a value in a variable. A constant has one
// for the whole stage, though naga spells it out again in each function.
func (a *accountant) home(f *ir.Function, v ir.Value) cost {
	c := a.Const(&f.Body, v)
	if len(c.Elems) == 0 {
		return holding(f.Type(v), false)
	}
	if !a.tables[&c.Elems[0]] {
		a.tables[&c.Elems[0]] = true
		a.once.add(holding(c.Type, false))
	}
	if a.Consumer.Naga != 0 {
		return cost{instructions: c.Type.Size / 4}
	}
	return cost{}
}
