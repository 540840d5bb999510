package check

import (
	"github.com/glint/glint/internal/front/builtin"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A call is a call expression whose arguments are valid values.
type call struct {
	id    syntax.ExprID
	args  []syntax.ExprID
	stage Stage // the latest of the arguments'
	mark  int   // where the arguments' values begin in Info.consts
}

// call checks a call expression, and reports whether it is a valid one that
// returns nothing.
func (c *Checker) call(id syntax.ExprID, node *syntax.Expr) (void bool) {
	k := call{id: id, args: c.tree.List(node.Args()), mark: len(c.consts)}
	valid := true
	for _, arg := range k.args {
		e := c.value(arg)
		valid = valid && e.Type != nil
		k.stage = max(k.stage, e.Stage)
	}
	callee := &c.tree.Exprs[node.X]
	p := predeclaredAs(callee)
	kind := c.tree.Decls[callee.Decl()].Kind
	var t *ir.Type
	switch {
	case p != nil && p.function != nil:
		if valid {
			c.builtinCall(&k, p.function, node.X)
		}
	case p != nil && p.tile.op != ir.OpInvalid:
		c.needTiles(node.X)
		if valid {
			c.tileCall(&k, p.tile.op, node.X)
		}
	case kind == syntax.FuncDecl:
		if c.untemplated(node.X) && valid {
			c.userCall(&k, callee.Decl())
		}
	// A vector, matrix or array constructor may leave its type to its arguments.
	case p != nil && callee.Args() == 0 && (p.rows != 0 || callee.Sym == syntax.SymArray):
		if valid {
			t = c.inferredType(&k, p)
		}
	case p != nil && p.isType() || kind == syntax.StructDecl || kind == syntax.AliasDecl:
		t = c.typeSpec(node.X)
	case c.namesDebug(callee):
		if c.untemplated(node.X) && valid {
			c.debugCall(&k, c.tree.DebugOp(callee.Sym))
		}
	default:
		c.misused(node.X, aFunction)
	}
	if t != nil && valid {
		c.construct(&k, t)
	}
	return c.Exprs[id].Type == nil && c.Exprs[id].Op != ir.OpInvalid
}

// callStatement checks a call whose result, if any, is dropped. By "Function Call
// Statement", that is an error if the callee is @must_use, as every constructor
// and most builtins are.
func (c *Checker) callStatement(id syntax.ExprID) {
	c.call(id, &c.tree.Exprs[id])
	e := &c.Exprs[id]
	if e.Type == nil { // it has no result, or has had an error
		return
	}
	mustUse := true
	if e.Op == ir.OpCall {
		mustUse = c.summaries[e.Aux].mustUse
	} else if e.Op.IsBuiltin() {
		mustUse = builtin.Of(e.Op).MustUse
	}
	if mustUse {
		c.errorf(id, "the result of '%s' must be used", c.tree.CalleeName(id)).Helpf("to drop it, write _ = %s;", c.quote(id))
	}
}

// userCall checks a call of a declared function, by "Function Calls" and
// "Restrictions on Functions". It is never a const-expression, and no entry point
// can be called.
func (c *Checker) userCall(k *call, decl syntax.DeclID) {
	d := &c.Decls[decl]
	if !d.callable { // its signature has an error, or the call is part of a cycle
		return
	}
	f := c.Module.Functions[d.Index]
	switch {
	case c.fn == nil:
		c.errorf(k.id, "function '%s' cannot be called outside a function's body", f.Name).
			Helpf("only built-in functions can be part of a const-expression")
		return
	case c.summaries[d.Index].stage != 0:
		c.noteDecl(c.errorf(k.id, "cannot call '%s', which is an entry point", f.Name), decl)
		return
	case len(k.args) != len(f.Params):
		c.noteDecl(c.errorf(k.id, "'%s' takes %s, found %d", f.Name, counted(len(f.Params), "argument"), len(k.args)), decl)
		return
	}
	// Each argument must convert to its parameter's type.
	valid := true
	pointers := false
	for i, arg := range k.args {
		param := &f.Params[i]
		if !c.coerce(arg, param.Type) && !narrowsBuffer(c.Exprs[arg].Type, param.Type) {
			c.mismatch(arg, param.Type, "argument '%s' of '%s'", param.Name, f.Name).Notef(param.Span, "'%s' is declared here", param.Name)
		}
		valid = valid && c.Exprs[arg].Type != nil
		pointers = pointers || param.Type.Kind == ir.KindPointer
	}
	if !valid {
		return
	}
	if pointers {
		c.pointerArguments(k, decl)
	}
	c.Exprs[k.id].set(f.Result, ir.OpCall, d.Index, Runtime)
}

// builtinCall checks a call of a built-in function. "Overload Resolution" picks
// the overload, and the arguments are then converted to its parameters.
func (c *Checker) builtinCall(k *call, f *builtin.Func, callee syntax.ExprID) {
	request := builtin.Call{Const: k.stage == Const}
	if f.Template {
		args := c.templateArgs(callee, 1, 1, "u32")
		if args == nil {
			return
		}
		request.Template = c.typeSpec(args[0])
		if request.Template == nil {
			return
		}
	} else if !c.untemplated(callee) {
		return
	}
	if f.Subgroups {
		c.need(ir.EnableSubgroups, c.span(callee), f.Op.String())
	}
	c.argTypes = c.argTypes[:0]
	for _, arg := range k.args {
		c.argTypes = append(c.argTypes, c.Exprs[arg].Type)
	}
	request.Args = c.argTypes
	match, ok := f.Resolve(c.types, request)
	if !ok {
		c.reportOverloads(k, f, request)
		return
	}
	for i, arg := range k.args {
		if !c.materialize(arg, match.Params[i]) {
			return
		}
		// Some parameters, such as a texel offset, take only const-expressions.
		if match.Const>>i&1 != 0 && c.Exprs[arg].Stage != Const {
			c.requireStage(arg, Const, "argument '"+match.Name(i)+"' of '"+f.Op.String()+"'")
			return
		}
	}
	if !f.Const {
		k.stage = Runtime
		if !c.runtimeBuiltin(k, f, match.Result) {
			return
		}
	}
	c.operation(k.id, k.mark, f.Op, match.Result, k.stage, k.args...)
}

// runtimeBuiltin records what a builtin that is not const needs and does, and
// reports whether the call is valid.
func (c *Checker) runtimeBuiltin(k *call, f *builtin.Func, result *ir.Type) bool {
	if c.fn == nil {
		c.errorf(k.id, "'%s' cannot be called outside a function's body", f.Op)
		return false
	}
	c.fn.restrict(f.Stages, restriction{span: c.span(k.id), op: f.Op})
	how := ir.ReadWrite
	switch {
	case f.Op == ir.OpBufferView || f.Op == ir.OpBufferArrayView:
		return c.bufferView(k, f.Op, result)
	case f.Op == ir.OpAtomicLoad || f.Op == ir.OpWorkgroupUniformLoad:
		how = ir.Read
	case f.Op == ir.OpAtomicStore:
		how = ir.Write
	case !f.Op.IsAtomic():
		return true
	}
	pointer := c.Exprs[k.args[0]].Type
	c.recordAccess(k.args[0], pointer.Space, pointer.Access, how)
	return true
}
