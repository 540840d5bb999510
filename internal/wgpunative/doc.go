// Package wgpunative binds wgpu-native 27 and 29 through purego.
//
// It declares what glint uses of webgpu.h and wgpu.h, without the WGPU
// prefix; a count followed by a pointer is an [Array]. Call [Load] before
// anything else. Nothing is checked here: wgpu-native aborts the process when
// it is given a null handle or an enumerant that it does not know.
//
// The structs and enumerations are generated from the headers of each [Release].
// What differs between releases follows the one that was loaded:
//
//   - An enumerant that was renumbered is a function, and no longer a constant.
//   - Formats and features are looked up by name.
//   - A struct whose fields moved goes through [LayOut].
//   - Immediates, which each release has in its own way, are in immediates.go.
//
// The package is empty under the glint_cpu tag and where purego cannot pass
// structs by value.
package wgpunative

//go:generate go run ./generate $WGPU_HEADERS
