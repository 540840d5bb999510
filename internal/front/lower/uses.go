package lower

import (
	"slices"

	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// usesOf keeps those of the named declarations that outlive compilation.
func (l *Lowerer) usesOf(named []order.Use) ir.Uses {
	for _, use := range named {
		index := l.info.Decls[use.Decl].Index
		switch l.tree.Decls[use.Decl].Kind {
		case syntax.VarDecl:
			l.uses = append(l.uses, ir.Use{Kind: ir.UseGlobal, Index: index})
		case syntax.OverrideDecl:
			l.uses = append(l.uses, ir.Use{Kind: ir.UseOverride, Index: index})
		case syntax.FuncDecl:
			l.uses = append(l.uses, ir.Use{Kind: ir.UseFunction, Index: index})
		case syntax.AliasDecl:
			if len(l.module.Aliases[index].Uses) > 0 {
				l.uses = append(l.uses, ir.Use{Kind: ir.UseAlias, Index: index})
			}
		}
	}
	return cut(&l.uses)
}

// handle names the origin of a texture or sampler.
func (l *Lowerer) handle(v ir.Value) ir.Use {
	in := &l.b.Insts[v]
	if in.Op == ir.OpParam {
		return ir.Use{Kind: ir.UseParam, Index: in.Aux}
	}
	return ir.Use{Kind: ir.UseGlobal, Index: in.Aux}
}

func (l *Lowerer) noteSampling(v ir.Value) {
	args := l.b.TextureArgs(v)
	l.samples = append(l.samples, ir.Sample{Texture: l.handle(args.Texture), Sampler: l.handle(args.Sampler)})
}

// spareSamples is how many samples the calls of a module may take over, beyond
// one for each byte of its source. Without a bound, a chain of calls that pass on
// one texture to many samplers would be quadratic.
const spareSamples = 1 << 20

// noteCall takes over the callee's samples that depend on its parameters.
func (l *Lowerer) noteCall(call ir.Value) {
	samples := l.module.Functions[l.b.Insts[call].Aux].Samples
	if len(samples) == 0 || l.sampleBudget < 0 || !slices.ContainsFunc(l.b.Args(call), func(v ir.Value) bool { return l.b.Type(v).IsHandle() }) {
		return
	}
	l.sampleBudget -= len(samples)
	if l.sampleBudget < 0 {
		l.errs.Errorf(l.b.Insts[call].Span, "the module passes too many pairs of a texture and a sampler through calls").
			Helpf("name the variables in the function that samples them")
		return
	}
	resolve := func(u ir.Use) ir.Use {
		if u.Kind == ir.UseParam {
			return l.handle(l.b.Arg(call, int(u.Index)))
		}
		return u
	}
	for _, s := range samples {
		if s.Texture.Kind == ir.UseParam || s.Sampler.Kind == ir.UseParam {
			l.samples = append(l.samples, ir.Sample{Texture: resolve(s.Texture), Sampler: resolve(s.Sampler)})
		}
	}
}
