// Package semantics checks, on every driver, the parts of WGSL's meaning that
// single dispatches over whole buffers cannot show, and those that the outside
// vectors leave out: memory that others have used, bound ranges, buffer views,
// immediates, subgroups and discard.
//
// With GLINT_DEBUG=norobust, the Vulkan driver leaves all of that to the shader.
package semantics
