package bind

import (
	"iter"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// Trusted reports whether g is free of syntax errors. In one that is not, a name
// that means nothing is most likely their doing.
func Trusted(t *syntax.Tree, g *syntax.Global) bool {
	d := &t.Decls[g.Decl]
	return d.Kind != syntax.BadDecl && !d.Damaged
}

// Redeclared reports that id has the name of an earlier declaration in the same scope.
func Redeclared(t *syntax.Tree, errs *diag.List, id, earlier syntax.DeclID) {
	d := &t.Decls[id]
	first := &t.Decls[earlier]
	if d.Kind == syntax.BadDecl || first.Kind == syntax.BadDecl {
		return // what was taken for its name may be its type, as in 'const float a'
	}
	where := "in this scope"
	if d.Kind == syntax.MemberDecl {
		where = "in this structure"
	} else if !d.Local {
		where = "at module scope"
	}
	name := t.Name(d.Name)
	e := errs.Errorf(d.NameSpan, "'%s' is already declared %s", name, where).
		Notef(first.NameSpan, "'%s' was first declared here", name)
	here, there := t.Source.FileAt(d.NameSpan.Start), t.Source.FileAt(first.NameSpan.Start)
	if here.Name == there.Name && here.Span != there.Span {
		e.Helpf("the file '%s' is given more than once", here.Name)
	}
}

// Undeclared reports that the identifier id, which lies within g, names nothing.
// The globals are the names that its module scope has.
func Undeclared(t *syntax.Tree, errs *diag.List, g *syntax.Global, id syntax.ExprID, globals iter.Seq[string]) *diag.Diagnostic {
	sym := t.Exprs[id].Sym
	span := t.NameSpan(id)
	name := t.Name(sym)
	if errs.Full() || t.MayBeLost(name) {
		return &diag.Diagnostic{}
	}
	d := errs.Errorf(span, "'%s' is not declared", name)
	for _, local := range t.Decls[g.Locals.First:g.Locals.End] {
		switch {
		case !local.Local || local.Name != sym:
			continue
		case local.ScopeEnd <= span.Start:
			return d.Notef(local.NameSpan, "this '%s' is out of scope after its block", name)
		default:
			return d.Notef(local.NameSpan, "this '%s' is in scope only after its declaration", name)
		}
	}
	if wgsl := syntax.ForeignType(name); wgsl != "" {
		d.Fix = diag.Fix{Span: span, Text: wgsl}
		return d.Helpf("WGSL calls this type '%s'", wgsl)
	}
	if t.DebugOp(sym) != ir.OpInvalid {
		return d.Helpf("glint has it as an extension: add 'enable glint_debug;' at the top of the file")
	}
	if help := foreignNames[name]; help != "" {
		return d.Helpf("%s", help)
	}
	// Of names that are equally near, the one from the innermost scope is suggested.
	return d.Respell(name, func(yield func(string) bool) {
		for local := range LocalsAt(t, g, span.Start) {
			if !yield(t.Name(t.Decls[local].Name)) {
				return
			}
		}
		for global := range globals {
			if !yield(global) {
				return
			}
		}
		syntax.PredeclaredNames()(yield)
	})
}

// LocalsAt yields the parameters and local declarations of g whose scope holds an
// offset, the innermost first.
func LocalsAt(t *syntax.Tree, g *syntax.Global, offset uint32) iter.Seq[syntax.DeclID] {
	return func(yield func(syntax.DeclID) bool) {
		for id := g.Locals.End - 1; id >= g.Locals.First; id-- {
			d := &t.Decls[id]
			if d.Local && d.Name != 0 && ScopeStart(&t.Decls[g.Decl], d) <= offset && offset < d.ScopeEnd && !yield(id) {
				return
			}
		}
	}
}

// foreignNames has the cure for names from GLSL, HLSL and early drafts of WGSL.
var foreignNames = map[string]string{
	"barrier":               "write 'workgroupBarrier'",
	"dFdx":                  "write 'dpdx'",
	"dFdy":                  "write 'dpdy'",
	"ddx":                   "write 'dpdx'",
	"ddy":                   "write 'dpdy'",
	"double":                "write 'f32', or 'f64' after 'enable glint_f64;'",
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
