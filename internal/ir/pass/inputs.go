package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// This file holds the means by which passes change the inputs of an entry point.

// A slot identifies an input, by built-in value or else by location.
type slot struct {
	builtin  ir.Builtin
	location uint32
}

func slotOf(io ir.IO) slot { return slot{io.Builtin, io.Location} }

// inputs holds the value of each input.
type inputs map[slot]ir.Value

func (in inputs) of(b ir.Builtin) ir.Value     { return in[slot{builtin: b}] }
func (in inputs) set(b ir.Builtin, v ir.Value) { in[slot{builtin: b}] = v }

var vec3u = ir.Vector(ir.ScalarU32, 3)

func builtinPort(b ir.Builtin, t *ir.Type) ir.Port {
	return ir.Port{Name: b.String(), Type: t, IO: ir.IO{Builtin: b}}
}

// takesInput reports whether the entry point takes a built-in value.
func (r *rewriter) takesInput(b ir.Builtin) bool {
	for _, p := range r.stage.Function().Params {
		if p.IO.Builtin == b || memberWith(p.Type, b) >= 0 {
			return true
		}
	}
	return false
}

// memberWith returns the index of the member of t that is the built-in value b, or -1.
func memberWith(t *ir.Type, b ir.Builtin) int {
	return slices.IndexFunc(t.Members, func(m ir.Member) bool { return m.IO.Builtin == b })
}

// inputsWithout returns the entry point's inputs, but for some built-in values.
func (r *rewriter) inputsWithout(builtins ...ir.Builtin) []ir.Port {
	return slices.DeleteFunc(r.stage.Function().Inputs(), func(p ir.Port) bool { return slices.Contains(builtins, p.Builtin) })
}

// input returns a built-in value of type t to a prologue, which must not have
// emitted anything yet. It adds a parameter if the entry point has none for it.
func (r *rewriter) input(b ir.Builtin, t *ir.Type) ir.Value {
	for i, p := range r.out.Params {
		if p.IO.Builtin == b {
			return ir.Value(i)
		}
		if member := memberWith(p.Type, b); member >= 0 {
			return r.access(ir.Value(i), partAt(uint32(member)))
		}
	}
	return r.param(ir.Param{Name: b.String(), Type: t, IO: ir.IO{Builtin: b}})
}

// redeclareInputs rewrites the entry point with a parameter for each of ports,
// which may repeat. adjust may then change or add to what the old body sees of them.
func (r *rewriter) redeclareInputs(ports []ir.Port, adjust func(inputs)) {
	entry := r.stage.Function()
	r.begin(entry)
	values := inputs{}
	for _, p := range ports {
		if _, declared := values[slotOf(p.IO)]; !declared {
			values[slotOf(p.IO)] = r.param(ir.Param{Name: p.Name, Type: p.Type, IO: p.IO})
		}
	}
	adjust(values)
	for i, p := range entry.Params {
		if p.Type.Kind != ir.KindStruct {
			r.values[i] = values[slotOf(p.IO)]
			continue
		}
		members := make([]ir.Value, len(p.Type.Members))
		for j, m := range p.Type.Members {
			members[j] = values[slotOf(m.IO)]
		}
		r.values[i] = r.emit(ir.OpConstruct, p.Type, 0, members...)
	}
	r.stage.Functions[r.stage.Entry.Function] = r.finish()
}

// triple returns a constant vec3<u32>.
func (r *rewriter) triple(xyz [3]uint32) ir.Value {
	c := ir.Const{Type: vec3u}
	for _, n := range xyz {
		c.Elems = append(c.Elems, ir.IntConst(ir.U32, int64(n)))
	}
	return r.constant(c)
}
