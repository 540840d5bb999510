// Package random runs random programs on every driver. Integer programs must
// give what a Go evaluation of the same program gives, and constant expressions
// what the device computes from the same operands. Programs with large arrays
// must give the same after the compiler's passes as before them.
//
// Each case comes from its seed alone. The flags -seed and -seeds choose the first
// seed and how many to run.
package random
