package order

import (
	"iter"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// maxCycleNotes bounds the links of a cycle that get a note.
const maxCycleNotes = 16

// reportCycle reports that each step of cycle names the next, and the last the
// first. Cycles that share an end with one already reported are left out.
func (o *Order) reportCycle(cycle []step) {
	if cycle[0].inCycle || cycle[len(cycle)-1].inCycle {
		return
	}
	first := &o.tree.Decls[cycle[0].decl]
	d := o.errs.Errorf(first.NameSpan, "'%s' depends on itself", o.tree.Name(first.Name))
	if first.Kind == syntax.FuncDecl {
		d.Helpf("WGSL does not allow recursion; use a loop, with an array as its stack if need be")
	}
	for i := range cycle {
		s := &cycle[i]
		s.inCycle = true
		if i < maxCycleNotes-1 || i == len(cycle)-1 {
			e := &o.tree.Exprs[o.uses[s.next-1].Expr]
			d.Notef(e.Span, "'%s' uses '%s' here", o.tree.Name(o.tree.Decls[s.decl].Name), o.tree.Name(e.Sym))
		} else if i == maxCycleNotes-1 {
			d.Notef(ir.Span{}, "the cycle goes on through %d more declarations", len(cycle)-maxCycleNotes)
		}
	}
}

// unknownNames is the set of unknown names seen, each of which is reported once.
type unknownNames map[syntax.Symbol]bool

// add reports whether s is new.
func (u *unknownNames) add(s syntax.Symbol) bool {
	if (*u)[s] {
		return false
	}
	if *u == nil {
		*u = unknownNames{}
	}
	(*u)[s] = true
	return true
}

// reportUnknown reports the identifier e, which lies within g.
func (o *Order) reportUnknown(g *syntax.Global, e *syntax.Expr) {
	name := o.tree.Name(e.Sym)
	span := ir.Span{Start: e.Span.Start, End: e.Span.Start + uint32(len(name))}
	d := o.errs.Errorf(span, "'%s' is not declared", name)
	for id := g.Locals.First; id < g.Locals.End; id++ {
		if local := &o.tree.Decls[id]; local.Local && local.Name == e.Sym {
			if local.ScopeEnd <= span.Start {
				d.Notef(local.NameSpan, "this '%s' is out of scope after its block", name)
			} else {
				d.Notef(local.NameSpan, "this '%s' is in scope only after its declaration", name)
			}
			return
		}
	}
	if wgsl := syntax.ForeignType(name); wgsl != "" {
		d.Helpf("WGSL calls this type '%s'", wgsl)
	} else if d.Help = foreignNames[name]; d.Help == "" {
		d.Suggest(name, o.namesInScope(g, span.Start))
	}
}

// namesInScope yields the names that mean something at an offset within g, the
// nearest first.
func (o *Order) namesInScope(g *syntax.Global, offset uint32) iter.Seq[string] {
	t := o.tree
	return func(yield func(string) bool) {
		for id := g.Locals.End - 1; id >= g.Locals.First; id-- {
			if d := &t.Decls[id]; d.Local && d.Span.End <= offset && offset < d.ScopeEnd && !yield(t.Name(d.Name)) {
				return
			}
		}
		for _, other := range t.Globals {
			if !yield(t.Name(t.Decls[other.Decl].Name)) {
				return
			}
		}
		syntax.PredeclaredNames()(yield)
	}
}

// foreignNames has the cure for names from GLSL, HLSL and early drafts of WGSL.
var foreignNames = map[string]string{
	"barrier":               "write 'workgroupBarrier'",
	"dFdx":                  "write 'dpdx'",
	"dFdy":                  "write 'dpdy'",
	"ddx":                   "write 'dpdx'",
	"ddy":                   "write 'dpdy'",
	"double":                "the widest float in WGSL is 'f32'",
	"f64":                   "the widest float in WGSL is 'f32'",
	"i64":                   "the widest integers in WGSL are 'i32' and 'u32'",
	"u64":                   "the widest integers in WGSL are 'i32' and 'u32'",
	"floatBitsToUint":       "write 'bitcast<u32>'",
	"uintBitsToFloat":       "write 'bitcast<f32>'",
	"frac":                  "write 'fract'",
	"gl_FragColor":          "return the color from the entry point, with '-> @location(0) vec4f'",
	"gl_FragCoord":          "give the entry point a parameter '@builtin(position) position: vec4f'",
	"gl_GlobalInvocationID": "give the entry point a parameter '@builtin(global_invocation_id) id: vec3u'",
	"gl_Position":           "return the position from the entry point, with '-> @builtin(position) vec4f'",
	"imageLoad":             "write 'textureLoad'",
	"imageStore":            "write 'textureStore'",
	"lerp":                  "write 'mix'",
	"mul":                   "multiply matrices and vectors with '*'",
	"push_constant":         "WGSL calls this address space 'immediate'",
	"rsqrt":                 "write 'inverseSqrt'",
	"texelFetch":            "write 'textureLoad'",
	"texture":               "write 'textureSample(texture, sampler, coords)'",
	"texture2D":             "write 'textureSample(texture, sampler, coords)'",
	"void":                  "a function that returns nothing has no '->'",
}
