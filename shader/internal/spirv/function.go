package spirv

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// A function is the state of the function being written.
type function struct {
	f *ir.Function
	// values holds the id of each value. A pointer has one only if it is a root:
	// the others become access chains where they are used.
	values []id
	// homes holds the variable that an array or matrix value is copied to, if it
	// has an index that is not a constant.
	homes      []id
	constructs []construct
	open       bool    // whether the current block still lacks its terminator
	line       ir.Span // the source line that the current block last named
	numLocals  int
}

func (w *writer) writeFunction(f *ir.Function) id {
	w.f = f
	w.numLocals = 0
	w.values, w.homes = zeroed(w.values, len(f.Insts)), zeroed(w.homes, len(f.Insts))
	w.locals = w.locals[:0]
	w.code = slices.Grow(w.code[:0], 4*len(f.Insts))
	result := w.newID()
	w.name(result, f.Name)
	if f == w.stage.Function() {
		void := w.resultID(nil)
		w.functions.add(opFunction, void, result, 0, w.declare(opTypeFunction, 0, void))
		w.readInputs()
		w.declareOutputs()
	} else {
		w.writeSignature(result)
	}
	w.functions.add(opLabel, w.newID())
	w.open = true
	w.line = ir.Span{}

	w.findHomes()
	for v := range ir.Value(len(f.Insts)) {
		if in := &f.Insts[v]; in.Op != ir.OpParam { // which has its id already
			if w.opts.Lines && w.open {
				w.nameLine(in.Span)
			}
			w.values[v] = w.instruction(v, in)
		}
		if home := w.homes[v]; home != 0 {
			w.code.add(opStore, home, w.values[v])
		}
	}
	w.limit("variables in one function", w.numLocals, maxLocals)
	w.functions = append(append(w.functions, w.locals...), w.code...)
	w.functions.add(opFunctionEnd)
	return result
}

func (w *writer) writeSignature(function id) {
	f := w.f
	base := len(w.stack)
	w.limit("parameters in one function", len(f.Params), maxParams)
	w.push(w.resultID(f.Result))
	for i := range f.Params {
		w.push(w.typeID(f.Params[i].Type))
	}
	signature := w.declare(opTypeFunction, 0, w.pop(base)...)
	w.functions.add(opFunction, w.resultID(f.Result), function, 0, signature)
	for i := range f.Params {
		w.values[i] = w.newID()
		w.name(w.values[i], f.Params[i].Name)
		w.functions.add(opFunctionParameter, w.typeID(f.Params[i].Type), w.values[i])
	}
}

func (w *writer) nameLine(span ir.Span) {
	if w.line.Start <= span.Start && span.Start < w.line.End {
		return
	}
	source := w.stage.Module.Source
	at := source.Position(span.Start)
	file, ok := w.fileIDs[at.File]
	if !ok {
		file = w.newID()
		w.fileIDs[at.File] = file
		w.files.addText(opString, []uint32{file}, at.File)
	}
	w.line = source.Line(span.Start)
	w.code.add(opLine, file, uint32(at.Line), uint32(at.Column))
}

// emit adds an instruction that has a result.
func (w *writer) emit(op opcode, t *ir.Type, operands ...id) id {
	return w.emitTyped(op, w.typeID(t), operands...)
}

func (w *writer) emitTyped(op opcode, typ id, operands ...id) id {
	result := w.newID()
	words := append(w.code, header(op, 2+len(operands)), typ, result)
	for _, operand := range operands {
		words = append(words, operand)
	}
	w.code = words
	return result
}

// emitOn emits an instruction whose last operands are the given values.
func (w *writer) emitOn(op opcode, typ id, args []ir.Value, first ...uint32) id {
	result := w.newID()
	words := append(w.code, header(op, 2+len(first)+len(args)), typ, result)
	for _, operand := range first {
		words = append(words, operand)
	}
	for _, arg := range args {
		words = append(words, w.values[arg])
	}
	w.code = words
	return result
}

func (w *writer) instruction(v ir.Value, in *ir.Inst) id {
	args := w.f.Args(v)
	switch in.Op {
	case ir.OpConst:
		if in.Type.InWord() {
			return w.scalar(in.Type, in.Aux)
		}
		return w.constant(w.f.Consts[in.Aux])
	case ir.OpOverride:
		return w.constant(w.stage.Values[in.Aux])
	case ir.OpGlobal:
		if in.Type.IsHandle() {
			return w.emit(opLoad, in.Type, w.globalIDs[in.Aux])
		}
		return w.globalIDs[in.Aux]
	case ir.OpLet:
		return w.values[args[0]]
	case ir.OpVar:
		return w.variable(in, args)
	case ir.OpLoad:
		return w.load(in.Type, args[0])
	case ir.OpStore:
		w.store(args[0], args[1])
		return 0
	case ir.OpIndex, ir.OpMember:
		return w.part(in, args)
	case ir.OpSwizzle:
		from := w.values[args[0]]
		operands := [...]uint32{from, from, in.SwizzleAt(0), in.SwizzleAt(1), in.SwizzleAt(2), in.SwizzleAt(3)}
		return w.emit(opVectorShuffle, in.Type, operands[:2+in.Type.Count]...)
	case ir.OpConstruct:
		if len(args) == 1 && w.f.Type(args[0]) == in.Type {
			return w.values[args[0]]
		}
		w.limit("elements in one value", len(args), maxOperands)
		return w.emitOn(opCompositeConstruct, w.typeID(in.Type), args)
	case ir.OpSplat:
		return w.splat(w.values[args[0]], in.Type)
	case ir.OpConvert:
		return w.convert(w.values[args[0]], w.f.Type(args[0]), in.Type)
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod:
		return w.arithmetic(in, args)
	case ir.OpCall:
		return w.emitOn(opFunctionCall, w.resultID(in.Type), args, w.calleeIDs[in.Aux])
	}
	if in.Op.IsTile() {
		return w.tile(in, args)
	}
	if in.Op.IsControl() {
		w.control(v, in.Op, args)
		return 0
	}
	return w.builtin(v, in, args)
}
