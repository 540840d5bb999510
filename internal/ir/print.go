package ir

import (
	"fmt"
	"strings"
)

// String lists the module, for people and for snapshot tests. The form is not a
// promise.
func (m *Module) String() string {
	p := printer{module: m, globals: m.Globals, functions: m.Functions}
	for _, s := range m.Structs {
		p.structure(s.Type)
	}
	for _, o := range m.Overrides {
		p.printf("override %s: %s @id(%d)%s\n", o.Name, o.Type, o.ID, initializer(o.Init))
	}
	for i := range m.Globals {
		p.global(&m.Globals[i])
	}
	if len(m.Init.Insts) > 0 {
		p.printf("\ninit\n")
		p.body(&m.Init)
	}
	for _, f := range m.Functions {
		p.function(f)
	}
	for _, e := range m.EntryPoints {
		p.printf("\nentry %s %s", e.Stage, m.Functions[e.Function].Name)
		for _, v := range e.Workgroup {
			if v != NoValue {
				p.printf(" init%%%d", v)
			}
		}
		p.printf("\n")
	}
	return p.String()
}

// String lists what the stage reaches, with overrides applied.
func (s *Stage) String() string {
	p := printer{module: s.Module, stage: s, globals: s.Globals, functions: s.Functions}
	p.printf("entry %s %s", s.Entry.Stage, s.Function().Name)
	if s.Workgroup[0] != 0 {
		p.printf(" %v", s.Workgroup)
	}
	p.printf("\n")
	for _, g := range s.Reach.Globals {
		p.global(&s.Globals[g])
	}
	for _, f := range s.Reach.Functions {
		p.function(s.Functions[f])
	}
	return p.String()
}

type printer struct {
	strings.Builder
	module    *Module
	stage     *Stage // or nil
	globals   []Global
	functions []*Function
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func initializer(v Value) string {
	if v == NoValue {
		return ""
	}
	return fmt.Sprintf(" = init%%%d", v)
}

func (p *printer) structure(t *Type) {
	p.printf("struct %s size %d align %d\n", t.Name, t.Size, t.Align)
	for _, m := range t.Members {
		p.printf("  %d %s: %s%s\n", m.Offset, m.Name, m.Type, m.IO.suffix())
	}
}

func (io IO) suffix() string {
	switch {
	case io.Builtin != NoBuiltin:
		return fmt.Sprintf(" @builtin(%s)", io.Builtin)
	case io.HasLocation:
		return fmt.Sprintf(" @location(%d)", io.Location)
	default:
		return ""
	}
}

func (p *printer) global(g *Global) {
	p.printf("var<%s, %s> %s: %s", g.Space, g.Access, g.Name, g.Type)
	if g.IsResource() {
		p.printf(" @group(%d) @binding(%d)", g.Group, g.Binding)
	}
	if p.stage != nil && g.Init != NoValue {
		p.printf(" = %s\n", p.stage.Initializer(g))
		return
	}
	p.printf("%s\n", initializer(g.Init))
}

func (p *printer) function(f *Function) {
	params := make([]string, len(f.Params))
	for i, param := range f.Params {
		params[i] = fmt.Sprintf("%s: %s%s", param.Name, param.Type, param.IO.suffix())
	}
	p.printf("\nfn %s(%s)", f.Name, strings.Join(params, ", "))
	if f.Result != nil {
		p.printf(" -> %s%s", f.Result, f.ResultIO.suffix())
	}
	p.printf("\n")
	p.body(&f.Body)
}

func (p *printer) body(b *Body) {
	depth := 1
	for i := range b.Insts {
		in, v := &b.Insts[i], Value(i)
		indent := depth
		switch in.Op {
		case OpIf, OpLoop, OpSwitch:
			depth++
		case OpEnd:
			depth--
			indent--
		case OpElse, OpContinuing, OpCase:
			indent--
		}
		p.WriteString(strings.Repeat("  ", max(indent, 0)))
		if in.Type != nil {
			p.printf("%%%d: %s = ", v, in.Type)
		}
		p.WriteString(in.Op.String())
		if aux := p.aux(b, v); aux != "" {
			p.printf(" %s", aux)
		}
		for _, arg := range b.Args(v) {
			p.printf(" %%%d", arg)
		}
		p.printf("\n")
	}
}

func (p *printer) aux(b *Body, v Value) string {
	switch in := &b.Insts[v]; in.Op {
	case OpConst:
		return b.Const(v).String()
	case OpOverride:
		if p.stage != nil {
			return p.stage.Const(b, v).String()
		}
		if b == &p.module.Init {
			return p.module.Overrides[in.Aux].Name
		}
		return fmt.Sprintf("init%%%d", in.Aux)
	case OpGlobal:
		return p.globals[in.Aux].Name
	case OpCall:
		return p.functions[in.Aux].Name
	case OpLet, OpVar:
		return b.Names[in.Aux]
	case OpParam, OpMember:
		return fmt.Sprint(in.Aux)
	case OpSwizzle:
		letters := make([]byte, in.Type.Count)
		for i := range in.Type.Count {
			letters[i] = "xyzw"[in.SwizzleAt(i)]
		}
		return string(letters)
	case OpCase:
		if b.Cases[in.Aux].Default {
			return fmt.Sprint(b.Cases[in.Aux].Values, " default")
		}
		return fmt.Sprint(b.Cases[in.Aux].Values)
	default:
		return ""
	}
}
