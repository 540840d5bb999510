package check

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A summary is what the checking of a function's callers needs to know of it.
type summary struct {
	decl         syntax.DeclID
	stage        gpu.ShaderStage // of an entry point
	mustUse      bool
	hasPointers  bool                 // among its parameters
	accesses     syntax.Range[uint32] // indexes Checker.accesses
	restrictions [numStages]restriction
}

// funcDecl checks a function, by "Declaring a User-defined Function". All that it
// calls has been checked before it.
func (c *Checker) funcDecl(id syntax.DeclID, d *syntax.Decl) {
	f := &take(&c.functions, 1)[0]
	f.Name = c.declName(id)
	f.Span = d.NameSpan
	f.Params = take(&c.params, d.Fields.Len())
	index := uint32(len(c.Module.Functions))
	c.Module.Functions = append(c.Module.Functions, f)
	c.summaries = append(c.summaries, summary{decl: id})
	s := &c.summaries[index]

	attrs := c.attributes(d.Attrs, onFunction, "a function")
	if mustUse := attrs.get(syntax.SymMustUse); mustUse != nil {
		s.mustUse = true
		if d.Type == 0 {
			c.errs.Errorf(mustUse.Span, "@must_use needs a function that returns a value")
		}
	}
	s.stage = c.entryPoint(&attrs, f, index)
	errors := c.errs.Errors()
	valid := c.signature(f, d, s)
	c.Decls[id] = Decl{Type: f.Result, Index: index}
	if s.stage != 0 && valid && c.errs.Errors() == errors {
		c.entryPorts(f, d, s.stage)
	}

	c.fn = s
	c.flow = flow{}
	mark := len(c.consts)
	// A function with a return type must not be able to reach the end of its body.
	if d.Damaged {
		c.damagedBody(d, s)
	} else if c.block(d.Body)&Next != 0 && d.Type != 0 {
		end := c.tree.Stmts[d.Body].Span.End
		c.errs.Errorf(ir.Span{Start: end - 1, End: end}, "'%s' can reach its end without returning a value", f.Name).
			Notef(c.span(d.Type), "the return type is declared here")
	}
	c.fn = nil
	c.BodyConsts += len(c.consts) - mark
	if !d.Damaged {
		c.summarize(s)
	}
	c.Decls[id].callable = valid
	if s.stage != 0 {
		c.checkRestrictions(s)
	}
}

// damagedBody gives types to what there is of a body with syntax errors, if the
// checker is thorough. To its callers, the function does nothing.
func (c *Checker) damagedBody(d *syntax.Decl, s *summary) {
	if !c.Thorough {
		return
	}
	before := *s
	c.tentatively(func() { c.block(d.Body) })
	*s = before
	for _, use := range c.order.Uses(s.decl) {
		c.Decls[use.Decl].accessed = 0
	}
	for id := d.Fields.First; id < d.Fields.End; id++ {
		c.Decls[id].accessed = 0
		c.Decls[id].views = viewNeed{}
	}
}

// signature fills in a function's parameters and result, and reports whether
// they have valid types.
func (c *Checker) signature(f *ir.Function, d *syntax.Decl, s *summary) bool {
	// Only the parameters and result of an entry point take attributes.
	allowed := onPort
	param, result := "a parameter", "a function's result"
	if s.stage == 0 {
		allowed = 0
		param, result = "a parameter of a function that is no entry point", "the result of a function that is no entry point"
	}
	valid := len(f.Params) <= maxParams
	if !valid {
		c.errs.Errorf(d.NameSpan, "'%s' has %d parameters, but a function can have at most %d", f.Name, len(f.Params), maxParams)
	}
	for i := range f.Params {
		id := d.Fields.First + syntax.DeclID(i)
		p := &c.tree.Decls[id]
		t := c.typeSpec(p.Type)
		switch {
		case t == nil || t.IsHandle():
			// It has had an error, or is a texture or sampler, which can be passed.
		case t.Kind == ir.KindPointer:
			s.hasPointers = true
		case !c.passable(t, p.Type, "a parameter"):
			t = nil
		}
		f.Params[i] = ir.Param{Name: c.declName(id), Type: t, Span: p.NameSpan}
		if p.Attrs.Len() > 0 {
			attrs := c.attributes(p.Attrs, allowed, param)
			f.Params[i].IO = c.portAttributes(&attrs, t)
		}
		c.Decls[id].Type = t
		valid = valid && t != nil
	}
	if d.Type == 0 {
		return valid
	}
	if t := c.typeSpec(d.Type); t != nil && c.passable(t, d.Type, "a function's result") {
		f.Result = t
	}
	if d.ResultAttrs.Len() > 0 {
		attrs := c.attributes(d.ResultAttrs, allowed, result)
		f.ResultIO = c.portAttributes(&attrs, f.Result)
	}
	return valid && f.Result != nil
}

// passable reports whether values of type t can be copied into and out of functions.
func (c *Checker) passable(t *ir.Type, spec syntax.ExprID, what string) bool {
	if !t.Is(ir.Constructible) {
		c.errorf(spec, "%s cannot be of type '%s', because %s", what, t, whyNotConstructible(t))
		return false
	}
	return c.shortArrays(t, c.span(spec))
}

// summarize adds to a function's summary what follows from the module-scope
// declarations that it names.
func (c *Checker) summarize(s *summary) {
	s.accesses.First = uint32(len(c.accesses))
	for _, use := range c.order.Uses(s.decl) {
		d := &c.Decls[use.Decl]
		why := restriction{span: c.span(use.Expr), decl: use.Decl}
		switch {
		case d.callable:
			c.accesses = append(c.accesses, access{index: d.Index})
			if callee := &c.summaries[d.Index]; callee.stage == 0 {
				s.restrict(callee.stages(), why)
			}
		case d.Space != 0 && d.Type != nil:
			if d.accessed != 0 {
				c.accesses = append(c.accesses, access{d.Index, d.accessed})
				d.accessed = 0
			}
			s.restrict(variableStages(d), why)
		}
	}
	s.accesses.End = uint32(len(c.accesses))
}
