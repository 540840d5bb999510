package ir

import "github.com/glint/glint/gpu"

// A Module is a valid WGSL module.
//
// Globals, Overrides and Functions are each in dependency order, so a function
// comes after those that it calls. Their spans give the source order.
type Module struct {
	Source  *Source
	Enables Extensions
	Relaxed Rules // those that some diagnostic filter makes less than an error
	Types   Types

	Structs     []Named
	Aliases     []Named
	Constants   []Constant
	Globals     []Global
	Overrides   []Override
	Functions   []*Function
	EntryPoints []EntryPoint

	// Init holds every expression that is evaluated when a pipeline is made:
	// straight-line instructions, of which Specialize runs those that it needs.
	// Here alone, the Aux of an OpOverride indexes Overrides.
	Init Body
	// Counts holds the count of each OverrideSized type, as a Value of Init.
	Counts []Value
}

// Rules is a set of the triggering rules that a diagnostic filter can name.
type Rules uint8

// The triggering rules.
const (
	DerivativeUniformity Rules = 1 << iota
	SubgroupUniformity
	TileUniformity
)

// Named is the declaration of a structure or alias.
type Named struct {
	Name string
	Span Span // of the name
	Type *Type
	Uses Uses // of an alias: they lead to the overrides that size its type
}

// A Constant is a module-scope const. It is kept for reflection only.
type Constant struct {
	Name  string
	Span  Span  // of the name
	Value Const // may be abstract
}

// A Global is a module-scope variable.
type Global struct {
	Name           string
	Span           Span  // of the name
	Type           *Type // the store type
	Space          Space
	Access         Access
	Group, Binding uint32 // of a resource
	Init           Value  // in Module.Init, or NoValue
	ViewSize       uint64 // of a runtime-sized buffer: the greatest MinTypeSize among its views
	Uses           Uses
	Hidden         Hidden // what it is for, if glint has added it
}

// Hidden is the role of a resource that no source declares. Package hidden adds
// such variables, and the host binds each by its role.
type Hidden uint8

// The roles.
const (
	NotHidden     Hidden = iota
	HiddenExtents        // a uniform that tells of the grid and the arrays of one call
	HiddenTables         // a storage buffer that holds large constants
	HiddenLog            // a storage buffer that print and assert write to
	HiddenTurn           // a uniform that numbers the dispatches and draws which share a log
)

// IsResource reports whether g has a group and a binding.
func (g *Global) IsResource() bool {
	return g.Space == SpaceUniform || g.Space == SpaceStorage || g.Space == SpaceHandle
}

// An Override is a pipeline-overridable constant.
type Override struct {
	Name  string
	Span  Span // of the name
	Type  *Type
	ID    uint16 // from @id, or else allocated
	HasID bool   // whether it has @id
	Init  Value  // its default in Module.Init, or NoValue
	Uses  Uses
}

// An EntryPoint is a function with a stage attribute.
type EntryPoint struct {
	Function uint32 // indexes Module.Functions
	Stage    gpu.ShaderStage
	// Workgroup and SubgroupSize are Values of Module.Init, or NoValue where the
	// source gives none.
	Workgroup    [3]Value
	SubgroupSize Value
	// InParts says that package hidden has made it run one part of a larger grid.
	InParts bool
}

// Uses lists the module-scope declarations that a declaration names. WGSL's
// static use is its transitive closure.
type Uses []Use

// A Use names a global, override, function or alias.
type Use struct {
	Kind  UseKind
	Index uint32
}

// A UseKind says which of a module's lists a Use indexes.
type UseKind uint8

// The kinds of Use.
const (
	UseGlobal UseKind = iota
	UseOverride
	UseFunction
	UseAlias // only one that has uses itself
	UseParam // only in a Sample

	numUseKinds = iota
)

// A Sample records that a texture and a sampler meet in a texture builtin, in
// the function that holds it or, through parameters, in one that it calls. Each
// is a UseGlobal or a UseParam.
type Sample struct{ Texture, Sampler Use }
