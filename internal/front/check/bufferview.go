package check

import (
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// narrowsBuffer reports whether an argument that points to a fixed-size buffer
// converts to a parameter that points to a smaller or runtime-sized one.
func narrowsBuffer(arg, param *ir.Type) bool {
	if arg.Kind != ir.KindPointer || param.Kind != ir.KindPointer || arg.Space != param.Space || arg.Access != param.Access {
		return false
	}
	from, to := arg.Elem, param.Elem
	return from.Kind == ir.KindBuffer && to.Kind == ir.KindBuffer &&
		(to.Is(ir.RuntimeSized) || 0 < to.Count && to.Count < from.Count)
}

// bufferView checks the type that a call of bufferView or bufferArrayView views
// a buffer as.
func (c *Checker) bufferView(k *call, op ir.Op, result *ir.Type) bool {
	t := result.Elem
	var reason string
	switch {
	case t.Kind == ir.KindBuffer:
		reason = "it is a buffer itself"
	case !t.Is(ir.HostShareable):
		reason = "it is not host-shareable"
	case t.Is(ir.HasAtomic):
		reason = "it holds an atomic"
	case op == ir.OpBufferArrayView && !t.Is(ir.RuntimeSized):
		reason = "'bufferArrayView' needs a runtime-sized type"
	case result.Space != ir.SpaceStorage && !c.shortArrays(t, c.span(k.id)):
		return false
	default:
		if !c.unevaluated {
			c.addViews(k.args[0], c.needOf(k, t))
		}
		return true
	}
	c.errorf(k.id, "cannot view a buffer as '%s': %s", t, reason)
	return false
}

// A viewNeed is the size of buffer that some views need.
type viewNeed struct {
	typeSize uint32 // the greatest MinTypeSize
	end      uint32 // the greatest end, counting an offset or size that is not constant as 0
}

func (c *Checker) needOf(k *call, t *ir.Type) viewNeed {
	size := t.MinSize()
	known := func(i int) uint64 {
		if i >= len(k.args) || c.Exprs[k.args[i]].Stage != Const {
			return 0
		}
		return uint64(max(c.Value(&c.Exprs[k.args[i]]).Int(), 0))
	}
	return viewNeed{uint32(size), uint32(min(known(1)+max(size, known(2)), maxTypeSize))}
}

// addViews records a need of the buffer under a pointer. If that is a parameter,
// the callers answer for it.
func (c *Checker) addViews(pointer syntax.ExprID, need viewNeed) {
	id := c.root(pointer)
	root := &c.Decls[id]
	root.views = viewNeed{max(root.views.typeSize, need.typeSize), max(root.views.end, need.end)}
	if !c.tree.Decls[id].Local && root.Type.Is(ir.RuntimeSized) {
		c.Module.Globals[root.Index].ViewSize = uint64(root.views.typeSize)
	}
}

// bufferArgument checks that an argument's buffer holds what the callee views.
func (c *Checker) bufferArgument(arg syntax.ExprID, param syntax.DeclID) {
	need := c.Decls[param].views
	if size := c.Exprs[arg].Type.Elem.Count; size != 0 && size < need.end {
		c.noteDecl(c.errs.Errorf(c.span(arg), "the buffer has %d bytes, but the views of parameter '%s' need %d", size, c.declName(param), need.end), param)
		return
	}
	c.addViews(arg, need)
}
