// Package stress uses the runtime in ways that no example would: at random, from many
// goroutines, for a long time, and on a device that fails.
package stress
