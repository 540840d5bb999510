// Package conformance holds glint to outside test data, which package corpus
// finds: verdicts on modules, the reflection of real shaders, the validity of
// their SPIR-V, and on each driver the results of compute dispatches and of
// traces of WebGPU calls.
//
// By default each test takes a fixed sample of the large families.
//
//	go test ./gpu_test/conformance -v -all                     every case, with scores
//	go test ./gpu_test/conformance -run Verdicts/validation/decl   one family
//	go test ./gpu_test/conformance -run Verdicts -case ID      the cases whose id starts with ID
//
// Cases that are known to fail stand in testdata, in one file for each test and
// driver: a line that starts with # gives a cause, and the lines below it are
// ids. A listed case that passes fails the test, so the lists only shrink.
// Cases that need a feature which the device lacks are not scored, and there is a
// ceiling on their share.
package conformance
