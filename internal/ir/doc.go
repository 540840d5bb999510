// Package ir is glint's intermediate representation of a valid WGSL module:
// its types, constants, variables, entry points and functions.
//
// The front end builds a [Module]; from then on it is immutable and safe to
// share. Specialisation pairs it with one entry point and values for its
// overrides as a [Stage], which is what every back end reads.
//
// A [Function] is one flat slice of instructions. A [Value] is the index of the
// instruction that defines it. Control flow is structured, written with marker
// instructions as in WebAssembly, and there are no phi nodes: what differs
// between paths lives in a variable. Instructions mean what WGSL says they
// mean, so division by zero, a wide shift and an index out of range are all
// defined here, and a back end must keep them so. [Verify] checks the
// invariants that the comments of this package state.
package ir
