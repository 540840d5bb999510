package pass

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// Downlevel readies a stage to be written as WGSL for a compiler that lacks
// some of the language. Unlike the WGSL writer, it may change the stage's
// interface:
//
//   - Buffer views, uniforms without extended alignment, and immediates with f16
//     become arrays of words. Such a uniform's size is rounded up to 16 bytes.
//   - An external texture becomes a texture_2d<f32>.
//   - A workgroup becomes one-dimensional if the shader asks for its place in a subgroup.
//
// It also spells out what such a compiler gets wrong: zeroed workgroup memory,
// discard as demotion, and builtins at the edges of their domains.
func Downlevel(s *ir.Stage) (*ir.Stage, error) {
	var p Runner
	s, err := p.run(s, Options{PackedDot: true}, named("pointers", "words", "builtins", "discard", "workgroup"))
	if err != nil {
		return nil, err
	}
	r := &p.r
	r.active = 0
	r.redeclareInputs()
	r.internalizeTextures()
	return s, nil
}

func isExternal(t *ir.Type) bool {
	return t != nil && t.Kind == ir.KindTexture && t.Texture.Class == ir.TextureExternal
}

var (
	externalPasses   = []pass{{name: "external", rule: loadBaseLevel}}
	externalInterest = [ir.NumOps]passSet{ir.OpGlobal: 1, ir.OpTextureLoad: 1}
)

func (r *rewriter) internalizeTextures() {
	plain := r.stage.Types.Texture(ir.Texture{Class: ir.TextureSampled, Dim: gpu.View2D, Sampled: ir.ScalarF32})
	found := false
	for _, index := range r.stage.Reach.Globals {
		if g := &r.stage.Globals[index]; isExternal(g.Type) {
			g.Type, found = plain, true
		}
	}
	if !found {
		return
	}
	r.passes, r.interest, r.active = externalPasses, &externalInterest, 1
	for _, index := range r.stage.Reach.Functions {
		f := r.stage.Functions[index]
		r.begin(f)
		for i, p := range f.Params {
			if isExternal(p.Type) {
				p.Type = plain
			}
			r.values[i] = r.param(p)
		}
		r.stage.Functions[index] = r.finish()
	}
}

// loadBaseLevel gives a former external texture its new type, and its loads a level.
func loadBaseLevel(r *rewriter, in inst) ir.Value {
	switch {
	case isExternal(in.typ):
		in.typ = r.stage.Globals[in.aux].Type
	case in.op == ir.OpTextureLoad && isExternal(r.src.Type(r.src.Arg(r.at, 0))):
		return r.emit(in.op, in.typ, in.aux, in.args[0], in.args[1], r.u32(0))
	}
	return r.keep(in)
}

// inputs holds the built-in values of a compute shader.
type inputs map[ir.Builtin]ir.Value

// redeclareInputs gives a compute shader one parameter for each built-in value,
// since zeroWorkgroup may have repeated one, and flattens its workgroup if need be.
func (r *rewriter) redeclareInputs() {
	if r.stage.Entry.Stage != gpu.StageCompute {
		return
	}
	entry, shape := r.stage.Function(), r.stage.Workgroup
	ports := entry.Inputs()
	flatten := shape[1]*shape[2] > 1 && slices.ContainsFunc(ports, func(p ir.Port) bool {
		return p.Builtin == ir.BuiltinSubgroupInvocationID || p.Builtin == ir.BuiltinSubgroupID
	})
	if flatten {
		vec3 := ir.Vector(ir.ScalarU32, 3)
		ports = append(ports, ir.Port{Type: ir.U32, IO: ir.IO{Builtin: ir.BuiltinLocalInvocationIndex}},
			ir.Port{Type: vec3, IO: ir.IO{Builtin: ir.BuiltinWorkgroupID}}, ir.Port{Type: vec3, IO: ir.IO{Builtin: ir.BuiltinNumWorkgroups}})
	}
	r.begin(entry)
	values := inputs{}
	for _, p := range ports {
		if _, declared := values[p.Builtin]; !declared {
			values[p.Builtin] = r.param(ir.Param{Name: p.Builtin.String(), Type: p.Type, IO: p.IO})
		}
	}
	if flatten {
		r.flattenWorkgroup(values)
	}
	for i, p := range entry.Params {
		r.values[i] = values[p.IO.Builtin]
		if p.Type.Kind == ir.KindStruct {
			members := make([]ir.Value, len(p.Type.Members))
			for j, m := range p.Type.Members {
				members[j] = values[m.IO.Builtin]
			}
			r.values[i] = r.emit(ir.OpConstruct, p.Type, 0, members...)
		}
	}
	r.stage.Functions[r.stage.Entry.Function] = r.finish()
}

// flattenWorkgroup lays the invocations in one row, and replaces the values that
// depend on the workgroup's shape.
func (r *rewriter) flattenWorkgroup(values inputs) {
	shape, vec3 := r.stage.Workgroup, ir.Vector(ir.ScalarU32, 3)
	r.stage.Workgroup = [3]uint32{invocations(r.stage), 1, 1}
	vector := func(x, y, z uint32) ir.Value { return r.emit(ir.OpConstruct, vec3, 0, r.u32(x), r.u32(y), r.u32(z)) }
	size, index := vector(shape[0], shape[1], shape[2]), r.widen(values[ir.BuiltinLocalInvocationIndex], vec3)
	local := r.op(ir.OpMod, r.op(ir.OpDiv, index, vector(1, shape[0], shape[0]*shape[1])), size)
	global := r.op(ir.OpAdd, r.op(ir.OpMul, values[ir.BuiltinWorkgroupID], size), local)
	grid := r.op(ir.OpMul, values[ir.BuiltinNumWorkgroups], size)
	linear := r.access(global, partAt(2))
	for _, axis := range []uint32{1, 0} {
		linear = r.op(ir.OpAdd, r.op(ir.OpMul, linear, r.access(grid, partAt(axis))), r.access(global, partAt(axis)))
	}
	values[ir.BuiltinLocalInvocationID], values[ir.BuiltinGlobalInvocationID] = local, global
	values[ir.BuiltinGlobalInvocationIndex] = linear
}
