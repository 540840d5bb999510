// Package shader compiles WGSL.
//
// [Compile] checks a module against the WGSL specification and gives the
// verdict that a browser would. [Load] does the same for WESL, which adds imports
// and conditions. [Module.Specialize] picks an entry point and
// gives its overrides values; the resulting [Stage] can be written as SPIR-V or
// as plain WGSL. Package reflect describes modules and stages, and package
// pipeline runs them.
//
// The package is pure Go, and builds for every platform.
package shader

import "github.com/glint/glint/internal/ir"

// A Module is a valid WGSL module. It is immutable, and safe to share between
// goroutines.
type Module ir.Handle

// A Stage is one entry point of a module, with a value for each override that it
// uses. It is immutable, and safe to share between goroutines.
type Stage ir.StageHandle

// Overrides gives values to override declarations, by name or by @id in decimal.
//
// Values convert as in WebGPU: to bool by comparing with zero, to an integer by
// dropping the fraction, and to a float by rounding. One that is out of range or
// not finite is an error.
type Overrides map[string]float64
