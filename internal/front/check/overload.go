package check

import (
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/builtin"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// How many overloads, and types of arguments, an error lists.
const (
	maxCandidates = 4
	maxArgTypes   = 12
)

func (c *Checker) reportOverloads(k *call, f *builtin.Func, request builtin.Call) {
	var types []string
	for _, t := range request.Args[:min(len(request.Args), maxArgTypes)] {
		types = append(types, t.String())
	}
	if more := len(request.Args) - len(types); more > 0 {
		types = append(types, "and "+counted(more, "more argument"))
	}
	name := f.Op.String()
	if request.Template != nil {
		name += "<" + request.Template.String() + ">"
	}
	d := c.errorf(k.id, "no overload of '%s' takes (%s)", name, strings.Join(types, ", "))
	candidates := f.Candidates(request)
	heading := "the closest overloads are:"
	if len(candidates) == 1 {
		heading = "it is declared as:"
	}
	d.Notef(ir.Span{}, "%s\n%s", heading, strings.Join(candidates[:min(len(candidates), maxCandidates)], "\n"))
	c.helpOneArgument(d, k, f, request)
}

// helpOneArgument looks for a change to a single argument that would make a call
// valid: a conversion, a splat, or an operator that makes or follows a pointer.
func (c *Checker) helpOneArgument(d *diag.Diagnostic, k *call, f *builtin.Func, request builtin.Call) {
	if len(k.args) > len(c.operands) {
		return
	}
	for i, arg := range slices.Backward(k.args) {
		e := &c.Exprs[arg]
		for _, t := range c.nearTypes(e, request.Args) {
			request.Args[i] = t
			_, ok := f.Resolve(c.types, request)
			switch {
			case !ok:
				continue
			case t.Kind == ir.KindPointer:
				d.Helpf("take its address with &%s", c.quote(arg))
			default:
				c.helpConvert(d, arg, e.Type, t)
			}
			return
		}
		request.Args[i] = e.Type
	}
}

// nearTypes lists the types that an argument is one step away from, given those
// of all the arguments.
func (c *Checker) nearTypes(e *Expr, args []*ir.Type) []*ir.Type {
	var types []*ir.Type
	if e.IsRef() {
		types = append(types, c.types.Pointer(e.Space, e.Type, e.Access))
	}
	switch t := e.Type; t.Kind {
	case ir.KindPointer:
		types = append(types, t.Elem)
	case ir.KindScalar, ir.KindVector:
		for _, s := range []ir.Scalar{ir.ScalarF32, ir.ScalarI32, ir.ScalarU32} {
			types = append(types, t.WithScalar(s))
		}
		for _, other := range args {
			if other.Kind == ir.KindVector && c.converts(t, other.Elem) {
				types = append(types, c.types.Concrete(other))
			}
		}
	}
	return types
}
