// Package wgpu is the driver over wgpu-native, which reaches Metal, Direct3D 12
// and Vulkan. Shaders go to it as WGSL.
//
// It is handed only valid work, so whatever wgpu-native refuses is reported as
// unsupported. Three things shape it:
//
//   - Some of wgpu-native's functions abort the process instead of reporting an error.
//     The driver keeps away from those cases: it submits nothing that raised an error,
//     names no object whose creation failed, binds no empty range, and leaves a lost
//     device alone.
//   - wgpu zeroes memory when it is first read, and loses track of what has been written.
//     So the driver lets it see no resource that is only partly defined (zero.go).
//   - wgpu's queue can block its caller. So submissions are held until it will not (queue.go).
//
// The package is empty where there are no foreign calls.
package wgpu
