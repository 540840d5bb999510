//go:build !glint_cpu && (amd64 || arm64)

package main

// Windows counts CPU time in steps of 16 ms, which is too coarse.
var processClock, threadClock clock = wallClock, wallClock
