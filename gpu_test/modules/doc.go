// Package modules holds the tests that run shaders of several files: the names
// that the host and the sanitizer know them by, and live reload.
package modules
