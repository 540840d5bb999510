// Package pipeline runs compiled shaders on Go values. What the compiler knows
// of a shader builds its pipeline, so resources are bound by their WGSL names
// and nobody writes a layout, or a group or binding number, in Go.
//
// [Compute.Run] sends slices and structs to the device, runs a kernel, and
// copies back what the kernel may have written. A [Buffer] stays on the device
// between runs, and [Compute.Encode] records many steps for one submission.
// [Render] does the same for drawing.
//
// # Go values and WGSL memory
//
// Values map by structure, and the padding that WGSL needs is added on the way:
//
//	f32, i32, u32   float32, int32, uint32; an atomic is its scalar
//	f16             float16.Float16, from github.com/x448/float16
//	vecN<T>         [N]T, or a struct with N fields
//	matCxR<T>       [C] columns or [C*R]T, column after column
//	array<T, N>     [N]T, or a slice of that length if it is the whole variable
//	array<T>        a slice, which may be the last field of a struct
//	a structure     a struct with an exported field for each member
//
// A field matches the member that its wgsl tag names, or else the one with its
// own name but for case and underscores. Fields named _ are padding. Any other
// field or member without a match is an error.
//
// Everything here is safe for use by many goroutines.
package pipeline
