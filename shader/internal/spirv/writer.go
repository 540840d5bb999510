// Package spirv writes a stage as a SPIR-V 1.3 module for Vulkan 1.1.
//
// It first runs package pass, which makes explicit all that WGSL defines and
// SPIR-V does not. What is left is spelling: each instruction becomes one or a
// few of SPIR-V's. The same stage and options always give the same bytes.
package spirv

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
)

// Options control what Write produces.
type Options struct {
	pass.Options
	Names bool // name functions, variables and structures as the source does
	Lines bool // give the source line of each instruction
}

// An id names a SPIR-V result. None is 0.
type id = uint32

// glsl is the id of the extended instruction set GLSL.std.450.
const glsl id = 1

// A section is a run of instructions.
type section []uint32

func (s *section) add(op opcode, operands ...uint32) {
	words := append(*s, header(op, len(operands)))
	for _, operand := range operands { // for so few, quicker than a call to memmove
		words = append(words, operand)
	}
	*s = words
}

func header(op opcode, operands int) uint32 { return uint32(operands+1)<<16 | uint32(op) }

// A writer keeps its memory from one module to the next.
type writer struct {
	passes pass.Runner
	stage  *ir.Stage
	opts   Options
	err    error
	bound  id // one more than the last id

	capabilities []uint32
	memoryModel  uint32
	interfaces   []id // the input and output variables
	// The sections, in the module's order. Locals and code belong to the function
	// being written, and join functions when it ends.
	preamble, modes, files, names, decorations, declarations, functions section
	locals, code                                                        section

	declared   table
	types      []typeInfo // by Type.ID
	smallU32s  [16]id     // the constants that most access chains are made of
	composites map[composite]id
	lookups    map[id]id // the private variable that holds a constant
	globalIDs  []id      // by index into Stage.Globals
	calleeIDs  []id      // by index into Stage.Functions
	fileIDs    map[string]id
	outputs    []output
	stack      []id // operands of the instructions being built

	function
}

var writers = sync.Pool{New: func() any {
	return &writer{composites: map[composite]id{}, lookups: map[id]id{}, fileIDs: map[string]id{}}
}}

// Write returns the module for a stage. Its entry point is named "main". It fails
// only if the stage is past one of SPIR-V's limits.
func Write(s *ir.Stage, o Options) ([]byte, error) {
	w := writers.Get().(*writer)
	module, err := w.write(s, o)
	writers.Put(w)
	return module, err
}

func (w *writer) write(s *ir.Stage, o Options) ([]byte, error) {
	s, err := w.passes.ForSPIRV(s, o.Options)
	if err != nil {
		return nil, err
	}
	w.reset(s, o)
	w.chooseMemoryModel()
	w.declareGlobals()
	for _, index := range s.Reach.Functions {
		w.calleeIDs[index] = w.writeFunction(s.Functions[index])
	}
	if w.isStrict() {
		w.addFloatControls()
	}
	w.writePreamble()
	w.limit("ids", int(w.bound), maxBound)
	if w.err != nil {
		return nil, w.err
	}
	return join(w.preamble, w.modes, w.files, w.names, w.decorations, w.declarations, w.functions), nil
}

func (w *writer) reset(s *ir.Stage, o Options) {
	w.stage = s
	w.opts = o
	w.err = nil
	w.bound = glsl + 1
	w.capabilities = append(w.capabilities[:0], capabilityShader)
	w.interfaces, w.outputs = w.interfaces[:0], w.outputs[:0]
	for _, s := range []*section{&w.preamble, &w.modes, &w.files, &w.names, &w.decorations, &w.declarations, &w.functions} {
		*s = (*s)[:0]
	}
	w.declared.reset()
	w.types = zeroed(w.types, s.Types.Len())
	w.globalIDs = zeroed(w.globalIDs, len(s.Globals))
	w.calleeIDs = zeroed(w.calleeIDs, len(s.Functions))
	clear(w.smallU32s[:])
	clear(w.composites)
	clear(w.lookups)
	clear(w.fileIDs)
}

// zeroed returns n zero elements, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// extensions names the extension that each capability beyond SPIR-V 1.3 needs,
// unless one that it always comes with does.
var extensions = map[uint32]string{
	capabilityDemoteToHelperInvocation: "SPV_EXT_demote_to_helper_invocation",
	capabilityCooperativeMatrix:        "SPV_KHR_cooperative_matrix",
	capabilityVulkanMemoryModel:        "SPV_KHR_vulkan_memory_model",
	capabilityDotProduct:               "SPV_KHR_integer_dot_product",
	capabilityRoundingModeRTE:          "SPV_KHR_float_controls",
	capabilityAtomicFloat32Add:         "SPV_EXT_shader_atomic_float_add",
}

func (w *writer) writePreamble() {
	const magic, version, generator, schema = 0x07230203, 1<<16 | 3<<8, 0, 0
	w.preamble = append(w.preamble, magic, version, generator, w.bound, schema)
	for _, c := range w.capabilities {
		w.preamble.add(opCapability, c)
	}
	for _, c := range w.capabilities {
		if name, ok := extensions[c]; ok {
			w.preamble.addText(opExtension, nil, name)
		}
	}
	w.preamble.addText(opExtInstImport, []uint32{glsl}, "GLSL.std.450")
	w.preamble.add(opMemoryModel, addressingLogical, w.memoryModel)
	w.writeEntryPoint()
}

func join(sections ...section) []byte {
	size := 0
	for _, s := range sections {
		size += 4 * len(s)
	}
	module := make([]byte, size)
	rest := module
	for _, s := range sections {
		for i, word := range s {
			binary.LittleEndian.PutUint32(rest[4*i:4*i+4], word)
		}
		rest = rest[4*len(s):]
	}
	return module
}

// addText adds an instruction with a string among its operands. Only debug
// information can be too long, or hold a zero byte or bad UTF-8, which is cut out.
func (s *section) addText(op opcode, before []uint32, text string, after ...uint32) {
	text, _, _ = strings.Cut(text, "\x00")
	text = strings.ToValidUTF8(text[:min(len(text), maxText)], "")
	size := len(text)/4 + 1
	*s = append(append(*s, header(op, len(before)+size+len(after))), before...)
	start := len(*s)
	*s = append(append(*s, make([]uint32, size)...), after...)
	for i := range len(text) {
		(*s)[start+i/4] |= uint32(text[i]) << (i % 4 * 8)
	}
}

// SPIR-V's universal limits.
const (
	maxBound     = 1<<22 - 1
	maxOperands  = 1<<16 - 4 // of an instruction, beside its type and result
	maxText      = 1<<16 - 1
	maxParams    = 255
	maxTypeDepth = 255
	maxMembers   = 1<<14 - 1
	maxCases     = 1<<14 - 1
	maxNesting   = 1<<10 - 1
	maxLocals    = 1<<19 - 1
	maxGlobals   = 1<<16 - 1
)

// limit fails the module if n is above most. Writing goes on, to no effect.
func (w *writer) limit(what string, n, most int) {
	if n > most && w.err == nil {
		w.err = fmt.Errorf("the shader needs %d %s, and SPIR-V allows %d", n, what, most)
	}
}

func (w *writer) newID() id {
	w.bound++
	return w.bound - 1
}

func (w *writer) require(capability uint32) {
	if !slices.Contains(w.capabilities, capability) {
		w.capabilities = append(w.capabilities, capability)
	}
}

func (w *writer) decorate(target id, decoration uint32, operands ...uint32) {
	w.decorations = append(append(w.decorations, header(opDecorate, 2+len(operands)), target, decoration), operands...)
}

func (w *writer) name(target id, name string) {
	if w.opts.Names && name != "" {
		w.names.addText(opName, []uint32{target}, name)
	}
}

// pop returns the operands that were pushed since the stack was base high. They
// are valid until the next push.
func (w *writer) pop(base int) []id {
	operands := w.stack[base:]
	w.stack = w.stack[:base]
	return operands
}

func (w *writer) push(operand id) { w.stack = append(w.stack, operand) }
