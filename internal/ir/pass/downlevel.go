package pass

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// FixedFunction is what a shader must do in place of the stages around it.
type FixedFunction struct {
	BGRA       []uint32    // the locations of vertex inputs that arrive with red and blue swapped
	DepthRange *[2]float32 // what frag_depth is clamped to, or nil
}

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
func Downlevel(s *ir.Stage, fixed FixedFunction) (*ir.Stage, error) {
	var p Runner
	s, err := p.run(s, Options{PackedDot: true}, named("pointers", "words", "builtins", "discard", "workgroup"))
	if err != nil {
		return nil, err
	}
	r := &p.r
	r.active = 0
	switch {
	case s.Entry.Stage == gpu.StageCompute:
		r.tidyComputeInputs()
	case len(fixed.BGRA) > 0:
		r.swapRedAndBlue(fixed.BGRA)
	case fixed.DepthRange != nil:
		r.clampDepth(*fixed.DepthRange)
	}
	r.internalizeTextures()
	return s, nil
}

func isExternal(t *ir.Type) bool {
	return t != nil && t.Kind == ir.KindTexture && t.Texture.Class == ir.TextureExternal
}

// only makes one rule the only active pass.
func (r *rewriter) only(rule func(*rewriter, inst) ir.Value, ops ...ir.Op) {
	r.passes, r.interest, r.active = []pass{{rule: rule}}, new([ir.NumOps]passSet), 1
	for _, op := range ops {
		r.interest[op] = 1
	}
}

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
	r.only(loadBaseLevel, ir.OpGlobal, ir.OpTextureLoad)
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

// redeclareInputs rewrites the entry point with a parameter for each of ports.
// adjust may then change what the old body sees of them, which is by built-in
// value or location.
func (r *rewriter) redeclareInputs(ports []ir.Port, adjust func(inputs)) {
	entry, values := r.stage.Function(), inputs{}
	r.begin(entry)
	for _, p := range ports {
		if _, declared := values[slotOf(p.IO)]; !declared {
			values[slotOf(p.IO)] = r.param(ir.Param{Name: p.Name, Type: p.Type, IO: p.IO})
		}
	}
	adjust(values)
	for i, p := range entry.Params {
		r.values[i] = values[slotOf(p.IO)]
		if p.Type.Kind == ir.KindStruct {
			members := make([]ir.Value, len(p.Type.Members))
			for j, m := range p.Type.Members {
				members[j] = values[slotOf(m.IO)]
			}
			r.values[i] = r.emit(ir.OpConstruct, p.Type, 0, members...)
		}
	}
	r.stage.Functions[r.stage.Entry.Function] = r.finish()
}

type inputs map[slot]ir.Value

type slot struct {
	builtin  ir.Builtin
	location uint32
}

func slotOf(io ir.IO) slot { return slot{io.Builtin, io.Location} }

// swapRedAndBlue has a vertex shader take whole vectors at some locations, and reorder them.
func (r *rewriter) swapRedAndBlue(locations []uint32) {
	const bgra = 2 | 1<<2 | 0<<4 | 3<<6
	ports := r.stage.Function().Inputs()
	var swapped []ir.Port
	for i, p := range ports {
		if p.HasLocation && slices.Contains(locations, p.Location) {
			swapped, ports[i].Type = append(swapped, p), ir.Vector(p.Type.Scalar, 4)
		}
	}
	r.redeclareInputs(ports, func(values inputs) {
		for _, p := range swapped {
			op := ir.OpSwizzle
			if p.Type.Count == 1 {
				op = ir.OpMember
			}
			values[slotOf(p.IO)] = r.emit(op, p.Type, bgra&(1<<(2*p.Type.Count)-1), values[slotOf(p.IO)])
		}
	})
}

func (r *rewriter) clampDepth(bounds [2]float32) {
	outputs := r.stage.Function().Outputs()
	r.only(func(r *rewriter, in inst) ir.Value {
		parts := make([]ir.Value, len(outputs))
		for i, out := range outputs {
			if parts[i] = in.args[0]; out.Member >= 0 {
				parts[i] = r.access(parts[i], partAt(uint32(out.Member)))
			}
			if out.Builtin == ir.BuiltinFragDepth {
				parts[i] = r.clamp(parts[i], float64(bounds[0]), float64(bounds[1]))
			}
		}
		if result := r.typeOf(in.args[0]); result.Kind == ir.KindStruct {
			parts[0] = r.emit(ir.OpConstruct, result, 0, parts...)
		}
		return r.emit(ir.OpReturn, nil, 0, parts[0])
	}, ir.OpReturn)
	r.redeclareInputs(r.stage.Function().Inputs(), func(inputs) {})
}

// tidyComputeInputs merges the input that zeroWorkgroup may have repeated, and
// flattens the workgroup if need be.
func (r *rewriter) tidyComputeInputs() {
	ports, shape := r.stage.Function().Inputs(), r.stage.Workgroup
	if shape[1]*shape[2] == 1 || !slices.ContainsFunc(ports, func(p ir.Port) bool {
		return p.Builtin == ir.BuiltinSubgroupInvocationID || p.Builtin == ir.BuiltinSubgroupID
	}) {
		r.redeclareInputs(ports, func(inputs) {})
		return
	}
	port := func(b ir.Builtin, components uint32) ir.Port {
		return ir.Port{Name: b.String(), Type: ir.Vector(ir.ScalarU32, components), IO: ir.IO{Builtin: b}}
	}
	ports = append(ports, port(ir.BuiltinLocalInvocationIndex, 1), port(ir.BuiltinWorkgroupID, 3), port(ir.BuiltinNumWorkgroups, 3))
	r.redeclareInputs(ports, r.flattenWorkgroup)
}

// flattenWorkgroup lays the invocations in one row, and replaces the values that
// depend on the workgroup's shape.
func (r *rewriter) flattenWorkgroup(values inputs) {
	shape, vec3 := r.stage.Workgroup, ir.Vector(ir.ScalarU32, 3)
	r.stage.Workgroup = [3]uint32{invocations(r.stage), 1, 1}
	vector := func(x, y, z uint32) ir.Value { return r.emit(ir.OpConstruct, vec3, 0, r.u32(x), r.u32(y), r.u32(z)) }
	size, index := vector(shape[0], shape[1], shape[2]), r.widen(values[slot{builtin: ir.BuiltinLocalInvocationIndex}], vec3)
	local := r.op(ir.OpMod, r.op(ir.OpDiv, index, vector(1, shape[0], shape[0]*shape[1])), size)
	global := r.op(ir.OpAdd, r.op(ir.OpMul, values[slot{builtin: ir.BuiltinWorkgroupID}], size), local)
	grid := r.op(ir.OpMul, values[slot{builtin: ir.BuiltinNumWorkgroups}], size)
	linear := r.access(global, partAt(2))
	for _, axis := range []uint32{1, 0} {
		linear = r.op(ir.OpAdd, r.op(ir.OpMul, linear, r.access(grid, partAt(axis))), r.access(global, partAt(axis)))
	}
	values[slot{builtin: ir.BuiltinLocalInvocationID}], values[slot{builtin: ir.BuiltinGlobalInvocationID}] = local, global
	values[slot{builtin: ir.BuiltinGlobalInvocationIndex}] = linear
}
