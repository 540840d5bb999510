// Package pipeline runs compiled shaders on Go values. What the compiler knows
// of a shader builds its pipeline, so resources are bound by their WGSL names
// and nobody writes a layout, or a group or binding number, in Go.
//
// [Compute.Run] sends slices and structs to the device, runs a kernel, and copies back
// what the kernel may have written. [Render.Draw] and [Render.Image] do as much for one draw.
//
// For more than one step, keep data on the device, in a [Buffer], a texture or a
// [Target], and record the steps in a [Batch]: dispatches, passes of draws, copies and
// clears, for one submission. A [Profile] tells how long each took.
//
// # Go values and WGSL memory
//
// Values map by structure, and the padding that WGSL needs is added on the way:
//
//	f32, i32, u32   float32, int32, uint32; an atomic is its scalar
//	f16             float16.Float16, from github.com/x448/float16
//	f64, i64, u64   float64, int64 or int, uint64 or uint
//	vecN<T>         [N]T, or a struct with N fields; for vec2u also an int64 or uint64
//	matCxR<T>       [C] columns or [C*R]T, column after column
//	array<T, N>     [N]T, or a slice of that length if it is the whole variable
//	array<T>        a slice, which may be the last field of a struct
//	a structure     a struct with an exported field for each member
//
// A field matches the member that its wgsl tag names, or else the one with its
// own name but for case and underscores. Fields named _ are padding. Any other
// field or member without a match is an error.
//
// Everything here is safe for use by many goroutines, unless it says otherwise, as a
// Batch and a Target do.
package pipeline
