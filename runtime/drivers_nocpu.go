//go:build js && glint_browser

package runtime

// The tag glint_browser leaves out the cpu driver, to make a page smaller.
var cpuAdapters = leftOut
