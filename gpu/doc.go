// Package gpu is WebGPU's vocabulary: formats, usages, features, limits, layout
// entries and fixed-function state. It holds values and facts only, and is shared
// by the compiler, reflection and the runtime.
//
// Zero values are WebGPU's defaults. Where the default is not zero, as for a mask
// with every bit set, the field's comment says what zero stands for. Each String
// method returns the name that the WebGPU specification uses.
package gpu
