// Package misuse breaks each rule of WebGPU, and checks that the error names the
// object and the rule.
package misuse
