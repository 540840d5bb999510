package lower

import (
	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A place is the left side of an assignment.
type place struct {
	pointer ir.Value
	typ     *ir.Type
	lanes   []uint32 // of a swizzle: the components behind pointer that it names
	span    ir.Span
}

// assign lowers =, op=, ++ and --. The left side is evaluated first, and only once.
func (l *Lowerer) assign(s *syntax.Stmt) {
	if s.X == 0 {
		if l.info.Exprs[s.Y].Stage != check.Const { // a constant does nothing, and may be abstract
			l.expr(s.Y)
		}
		return
	}
	p := l.place(s.X)
	if s.Kind == syntax.AssignStmt {
		l.store(&p, l.value(s.Y), s.Span)
		return
	}
	old := l.load(&p)
	var operand ir.Value
	if s.Kind == syntax.IncDecStmt {
		operand = l.b.EmitConst(ir.IntConst(p.typ, 1), s.Span)
	} else {
		operand = l.value(s.Y)
	}
	l.store(&p, l.b.Emit(check.BinaryOp(s.Op), p.typ, 0, s.Span, old, operand), s.Span)
}

func (l *Lowerer) place(id syntax.ExprID) place {
	e := &l.info.Exprs[id]
	p := place{typ: e.Type, span: l.tree.Exprs[id].Span}
	if e.IsRef() {
		p.pointer = l.expr(id)
		return p
	}
	target := l.info.SwizzleTarget(l.tree, id)
	p.pointer = l.expr(target.Vector)
	switch {
	case target.Index != 0:
		lanes := ir.Const{Type: ir.Vector(ir.ScalarU32, uint32(len(target.Lanes)))}
		for _, lane := range target.Lanes {
			lanes.Elems = append(lanes.Elems, ir.IntConst(ir.U32, int64(lane)))
		}
		lane := l.b.Emit(ir.OpIndex, ir.U32, 0, p.span, l.b.EmitConst(lanes, p.span), l.value(target.Index))
		p.pointer = l.b.Emit(ir.OpIndex, l.componentOf(p.pointer), 0, p.span, p.pointer, lane)
	case len(target.Lanes) == 1:
		p.pointer = l.b.Emit(ir.OpMember, l.componentOf(p.pointer), target.Lanes[0], p.span, p.pointer)
	default:
		p.lanes = target.Lanes
	}
	return p
}

// componentOf returns the type of a pointer to a component of the vector behind pointer.
func (l *Lowerer) componentOf(pointer ir.Value) *ir.Type {
	t := l.b.Type(pointer)
	return l.module.Types.Pointer(t.Space, t.Elem.Elem, t.Access)
}

func (l *Lowerer) load(p *place) ir.Value {
	v := l.b.Emit(ir.OpLoad, l.b.Type(p.pointer).Elem, 0, p.span, p.pointer)
	if p.lanes == nil {
		return v
	}
	var swizzle uint32
	for i, lane := range p.lanes {
		swizzle |= lane << (2 * i)
	}
	return l.b.Emit(ir.OpSwizzle, p.typ, swizzle, p.span, v)
}

func (l *Lowerer) store(p *place, v ir.Value, span ir.Span) {
	if p.lanes == nil {
		l.b.Emit(ir.OpStore, nil, 0, span, p.pointer, v)
		return
	}
	for i, lane := range p.lanes {
		to := l.b.Emit(ir.OpMember, l.componentOf(p.pointer), lane, p.span, p.pointer)
		l.b.Emit(ir.OpStore, nil, 0, span, to, l.b.Emit(ir.OpMember, p.typ.Elem, uint32(i), span, v))
	}
}
