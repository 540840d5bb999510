package builtin

import "github.com/glint/glint/internal/ir"

// A Call is what overload resolution knows about a call.
type Call struct {
	Template *ir.Type // the template argument, or nil
	Args     []*ir.Type
	Const    bool // every argument is a const-expression, so they may stay abstract
}

// A Match is the overload that a call resolves to.
type Match struct {
	Params [MaxParams]*ir.Type // what each argument converts to
	Result *ir.Type            // nil if there is none
	Const  uint8               // bit i is set if argument i must be a const-expression

	params [MaxParams]*param
}

// Name returns the name of parameter i.
func (m *Match) Name(i int) string { return m.params[i].name }

// Resolve returns the overload that the call selects, if there is one. It
// allocates only to add the pointer type of a buffer view to types. Whether a
// view may have the template argument as its store type is left to the caller.
func (f *Func) Resolve(types *ir.Types, call Call) (m Match, ok bool) {
	if f.Template != (call.Template != nil) {
		return m, false
	}
	// No call fits two overloads of the table, so ranks only have to choose T.
	for i := range overloads[f.Op] {
		o := &overloads[f.Op][i]
		b := binding{o: o, t: o.t}
		if !b.bindAll(&call, &m) {
			continue
		}
		t := best(b.t)
		for i, arg := range call.Args {
			form := m.params[i].form
			m.Params[i] = paramType(form, t, arg, call.Template)
			if form&constant != 0 {
				m.Const |= 1 << i
			}
		}
		m.Result = b.resultType(types, t, m.Params[0], call.Template)
		return m, true
	}
	return m, false
}

// A binding holds what the arguments so far say about an overload's type parameters.
type binding struct {
	o       *overload
	t       ir.ScalarSet
	n       uint32
	texture *ir.Texture
}

// bindAll reports whether the call fits, and records the parameter of each argument.
func (b *binding) bindAll(call *Call, m *Match) bool {
	if !call.Const {
		b.t &^= abstracts
	}
	n := 0
	for i := range b.o.params {
		p := &b.o.params[i]
		if !p.form.appliesTo(b.texture) {
			continue
		}
		if n == len(call.Args) {
			return p.form&ifFlat != 0
		}
		if !b.bind(p.form, call.Args[n], call.Template) {
			return false
		}
		m.params[n] = p
		n++
	}
	return n == len(call.Args)
}

// bind reports whether arg fits the form, and if so narrows the type parameters.
func (b *binding) bind(f form, arg, template *ir.Type) bool {
	switch f.shape() {
	case matrix, square:
		return arg.Kind == ir.KindMatrix && (f.shape() == matrix || arg.Count == arg.Rows()) && b.narrow(arg.Scalar.ConvertsTo())
	case texture:
		if arg.Kind != ir.KindTexture || !b.o.textures.has(&arg.Texture) || !b.narrow(arg.Texture.Sampled.ConvertsTo()) {
			return false
		}
		b.texture = &arg.Texture
		return true
	case sampler:
		return arg == ir.Sampler
	case samplerComparison:
		return arg == ir.SamplerComparison
	case sameSize:
		return bitcastSource(arg, template) != nil
	case atomicPointer, arrayPointer, bufferPointer, workgroupPointer:
		return arg.Kind == ir.KindPointer && b.bindPointer(f, arg)
	}
	if !arg.IsScalarOrVector() {
		return false
	}
	if f.shape() == vecN && b.n == 0 && arg.Count >= b.o.minN {
		b.n = arg.Count
	}
	if arg.Count != f.width(b.n, b.texture) || arg.Scalar.ConvertsTo()&allowed[f.component()] == 0 {
		return false
	}
	return f.component() != tT || b.narrow(arg.Scalar.ConvertsTo())
}

func (b *binding) bindPointer(f form, p *ir.Type) bool {
	switch elem := p.Elem; f {
	case atomicPointer:
		return elem.Kind == ir.KindAtomic && p.Access == ir.ReadWrite && b.narrow(elem.Scalar.ConvertsTo())
	case arrayPointer:
		return elem.Kind == ir.KindArray && elem.Is(ir.RuntimeSized)
	case bufferPointer:
		return elem.Kind == ir.KindBuffer
	default:
		return p.Space == ir.SpaceWorkgroup && (elem.Is(ir.Constructible) || elem.Kind == ir.KindAtomic)
	}
}

func (b *binding) narrow(to ir.ScalarSet) bool {
	if b.t&to == 0 {
		return false
	}
	b.t &= to
	return true
}

// bitcastSource returns the type from which arg is cast to the type to, or nil.
func bitcastSource(arg, to *ir.Type) *ir.Type {
	numeric := func(t *ir.Type) bool {
		return t != nil && t.IsScalarOrVector() && t.Scalar != ir.ScalarBool
	}
	if !numeric(arg) || !numeric(to) {
		return nil
	}
	if arg.Scalar == ir.ScalarAbstractInt && to == arg.WithScalar(ir.ScalarU32) {
		return arg
	}
	sources := arg.Scalar.ConvertsTo() &^ abstracts
	if arg.Scalar.IsAbstract() && !to.Scalar.IsWide() {
		sources &^= ir.Wide // or plain WGSL would gain bitcast<vec2u>(1)
	}
	for _, s := range &byRank {
		if from := arg.WithScalar(s); sources.Has(s) && from.Size == to.Size {
			return from
		}
	}
	return nil
}

// paramType returns the type that arg converts to, once T is known to be t.
func paramType(f form, t ir.Scalar, arg, template *ir.Type) *ir.Type {
	switch c := f.component(); {
	case f == sameSize:
		return bitcastSource(arg, template)
	case !arg.Is(ir.Abstract):
		return arg
	case c == tT:
		return arg.WithScalar(t)
	case c == exponent && t.IsAbstract():
		return arg
	default:
		return arg.WithScalar(best(allowed[c] &^ abstracts))
	}
}

func (b *binding) resultType(types *ir.Types, t ir.Scalar, first, template *ir.Type) *ir.Type {
	switch f := b.o.result; f {
	case void:
		return nil
	case transposed:
		return ir.Matrix(t, first.Rows(), first.Count)
	case frexpResult:
		return ir.FrexpResult(first)
	case modfResult:
		return ir.ModfResult(first)
	case exchangeResult:
		return ir.ExchangeResult(t)
	case pointee:
		if first.Elem.Kind == ir.KindAtomic {
			return first.Elem.Elem
		}
		return first.Elem
	case cast:
		return template
	case view:
		return types.Pointer(first.Space, template, first.Access)
	default:
		if f.component() != tT {
			t = best(allowed[f.component()])
		}
		return ir.Vector(t, f.width(b.n, b.texture))
	}
}
