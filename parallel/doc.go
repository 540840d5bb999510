// Package parallel sorts, scans, reduces, selects, counts and multiplies the elements of
// [pipeline.Buffer]s, on the device that holds them.
//
// [Sum], [Scan], [Sort], [SortPairs] and [MatMul] do the common cases in one call. The
// functions whose names begin with Plan have all operations and options. Each returns a
// [Plan], which is submitted by itself or recorded among the steps of a [pipeline.Batch].
//
// Any length works, from 0 to 2³¹ elements, and so does any slice of a buffer. An input may
// overlap an output: it is then read as it was before. A device's pipelines and scratch
// memory are made on first use, and kept until it is closed. All functions may be called from
// several goroutines.
//
// The kernels are the WESL files in the folder wesl. [Package] gives users' own kernels
// the scan and the reduction over one workgroup.
package parallel
