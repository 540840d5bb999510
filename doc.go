// Package glint runs WGSL from Go with no cgo. It has no code of its own:
//
//   - [github.com/glint/glint/shader] compiles WGSL.
//   - [github.com/glint/glint/pipeline] runs a shader on Go values. Start there.
//   - [github.com/glint/glint/runtime] is WebGPU's object model, and
//     [github.com/glint/glint/gpu] its vocabulary.
//   - [github.com/glint/glint/runtime/window] opens a window.
//   - [github.com/glint/glint/reflect] describes a shader's interface.
//   - [github.com/glint/glint/gpu_test/golden] tests GPU code.
package glint

// So that go get of this path alone also fetches what the library depends on.
import _ "github.com/glint/glint/pipeline"
