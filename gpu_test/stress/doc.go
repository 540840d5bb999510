// Package stress uses the runtime in ways that no example would: at random, from many
// goroutines with deadlines, for a long time, and on a device that fails or stops its shaders.
package stress
