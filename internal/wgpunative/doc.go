// Package wgpunative binds wgpu-native 27 through purego.
//
// It declares what glint uses of webgpu.h and wgpu.h, without the WGPU
// prefix; a count followed by a pointer is an [Array]. Call [Load] before
// anything else. Nothing is checked here: wgpu-native aborts the process when
// it is given a null handle or an enumerant that it does not know.
//
// The package is empty under the glint_cpu tag and where purego cannot pass
// structs by value.
package wgpunative
