// Package sanitize tests the CPU driver's sanitizer as a user meets it: on kernels
// with planted bugs, and on sound ones. It has no API.
package sanitize
