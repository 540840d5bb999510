package ir

import "github.com/glint/glint/gpu"

// Extensions is a set of enable-extensions.
type Extensions uint32

// The enable-extensions.
const (
	EnableF16 Extensions = 1 << iota
	EnableClipDistances
	EnableDualSourceBlending
	EnableSubgroups
	EnablePrimitiveIndex
	EnableSubgroupSizeControl
	EnableI64
	EnableF64
	EnableAtomicF32
	EnableStrictFloat
	EnableDebug
	EnableSubgroupMatrix

	AllExtensions Extensions = 1<<iota - 1
)

var extensionTable = [...]struct {
	extension Extensions
	name      string
	feature   gpu.Features // what it asks of a device
	implies   Extensions
}{
	{EnableF16, "f16", gpu.FeatureShaderF16, 0},
	{EnableClipDistances, "clip_distances", gpu.FeatureClipDistances, 0},
	{EnableDualSourceBlending, "dual_source_blending", gpu.FeatureDualSourceBlending, 0},
	{EnableSubgroups, "subgroups", gpu.FeatureSubgroups, 0},
	{EnablePrimitiveIndex, "primitive_index", gpu.FeaturePrimitiveIndex, 0},
	{EnableSubgroupSizeControl, "subgroup_size_control", gpu.FeatureSubgroupSizeControl, EnableSubgroups},
	{EnableI64, "glint_i64", gpu.FeatureShaderI64, 0},
	{EnableF64, "glint_f64", gpu.FeatureShaderF64, 0},
	{EnableAtomicF32, "glint_atomic_f32", gpu.FeatureShaderAtomicF32, 0},
	{EnableStrictFloat, "glint_strict_float", gpu.FeatureShaderStrictFloat, 0},
	{EnableDebug, "glint_debug", 0, 0},
	{EnableSubgroupMatrix, "chromium_experimental_subgroup_matrix", gpu.FeatureSubgroupMatrix, EnableSubgroups},
}

// EnabledBy returns what a directive that names an extension turns on: that one,
// and those that it implies. The set is empty if the name is unknown.
func EnabledBy(name string) Extensions {
	for _, row := range extensionTable {
		if row.name == name {
			return row.extension | row.implies
		}
	}
	return 0
}

// Names returns the extensions in the set as WGSL spells them.
func (e Extensions) Names() []string {
	var names []string
	for _, row := range extensionTable {
		if e&row.extension != 0 {
			names = append(names, row.name)
		}
	}
	return names
}

// Features returns what the extensions in the set ask of a device.
func (e Extensions) Features() gpu.Features {
	var features gpu.Features
	for _, row := range extensionTable {
		if e&row.extension != 0 {
			features |= row.feature
		}
	}
	return features
}

// BufferUnit returns what the size of a buffer type must be a multiple of.
func (e Extensions) BufferUnit() int64 {
	if e&EnableF16 != 0 {
		return 2
	}
	return 4
}
