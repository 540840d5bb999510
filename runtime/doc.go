// Package runtime is WebGPU's object model in Go: devices, buffers, textures,
// bind groups, pipelines, command encoders and surfaces, on Vulkan, on
// wgpu-native, or on a CPU driver that is always there. Package pipeline is the
// shorter way to run a shader, and is built on this one.
//
// The names and the rules are those of the WebGPU specification, and every rule
// is checked before work reaches a driver. The manners are Go's:
//
//   - Errors are returned, and name the object's label, the rule and, where there
//     is one, the WGSL variable. An encoder keeps its first error for Finish.
//   - The zero value of a descriptor's field is WebGPU's default.
//   - The [Device] is also its queue. Calls that wait take a context; cancelling it
//     ends the wait, but not the work of a GPU.
//   - Work and reads can be started now and collected later, as a [Submission].
//   - Mapped memory is lent to a callback, so it cannot outlive its mapping.
//   - A pipeline's layout comes from its shaders unless one is given, and equal
//     layouts are interchangeable wherever they came from.
//
// A Device and its objects are safe for use by many goroutines. An encoder and
// its passes belong to one goroutine at a time. No call waits for the GPU or the screen
// while it holds a lock that others need. [Device.Run] and [Device.Start] bound the work
// in flight and heed deadlines, and [Device.Stats] shows the load.
//
// Objects that are no longer referenced are freed, devices too. Buffers, textures, query
// sets and surfaces also have a Destroy method, which frees them as soon as the GPU is
// done with them, and [Device.Close] frees everything.
package runtime
