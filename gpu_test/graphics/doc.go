// Package graphics tests each feature of the runtime by its values or its picture,
// on every adapter. The tests assert only what WebGPU promises.
package graphics
