// Package browser is the driver over JavaScript's navigator.gpu, for js/wasm.
//
// A call from Go into JavaScript costs far more than a command does. So the commands of a
// submission cross as one stream of words, in the form in which they were recorded, and
// driver.js replays them. The stream names objects by their places in a table that the script
// keeps for each device. Descriptors are rare beside commands, and cross as plain objects.
//
// Only the event loop settles a promise, and it runs only while every goroutine is blocked.
// So each wait is a receive from a channel, which a callback closes. js/wasm has one thread
// and no preemption, so state that no wait interrupts needs no lock.
//
// The browser reports an error after the call that caused it has returned. For a pipeline
// the driver waits for that. Any other error concerns an object or a command that the runtime
// already counts on, and so it loses the device.
package browser
