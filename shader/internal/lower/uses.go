package lower

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader/internal/order"
	"github.com/glint/glint/shader/internal/syntax"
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
			l.uses = append(l.uses, l.aliasUses[use.Decl]...)
		}
	}
	return cut(&l.uses)
}

// alias records the overrides that size an aliased type.
func (l *Lowerer) alias(id syntax.DeclID, named []order.Use) {
	if uses := l.usesOf(named); len(uses) > 0 {
		if l.aliasUses == nil {
			l.aliasUses = make(map[syntax.DeclID]ir.Uses)
		}
		l.aliasUses[id] = uses
	}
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

// noteCall takes over the callee's samples that depend on its parameters.
func (l *Lowerer) noteCall(call ir.Value) {
	resolve := func(u ir.Use) ir.Use {
		if u.Kind == ir.UseParam {
			return l.handle(l.b.Arg(call, int(u.Index)))
		}
		return u
	}
	for _, s := range l.module.Functions[l.b.Insts[call].Aux].Samples {
		if s.Texture.Kind == ir.UseParam || s.Sampler.Kind == ir.UseParam {
			l.samples = append(l.samples, ir.Sample{Texture: resolve(s.Texture), Sampler: resolve(s.Sampler)})
		}
	}
}
