// Generate writes the structs and enumerations of package wgpunative from the
// headers of wgpu-native, into the working directory.
//
//	WGPU_HEADERS=/path/to/headers go generate ./internal/wgpunative
//
// The folder has a subfolder for each of the releases in wanted.go, with that
// release's webgpu.h and wgpu.h. They are in every archive of wgpu-native, and
// in the history of wgpu-py under wgpu/resources.
//
// It needs a 64-bit C compiler, cc. That preprocesses the headers, and must agree
// with every size, offset and value before anything is written.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || os.Args[1] == "" {
		log.Fatal("usage: generate HEADERS; for go generate, set WGPU_HEADERS to that folder")
	}
	files, err := generate(os.Args[1], glint)
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the Go files for what is wanted of the headers in a folder, by name.
func generate(folder string, w wanted) (map[string][]byte, error) {
	var headers []*header
	for _, release := range w.releases {
		h, err := readHeader(filepath.Join(folder, release, "wgpu.h"), w.renamed)
		if err != nil {
			return nil, fmt.Errorf("release %s: %w", release, err)
		}
		h.release = release
		headers = append(headers, h)
	}
	if err := compareSignatures(headers, w.changedSignatures); err != nil {
		return nil, err
	}
	structs, err := mergeStructs(headers, w)
	if err != nil {
		return nil, err
	}
	return formatAll(map[string]string{
		"enums_gen.go":        writeEnums(headers, w),
		"names_gen.go":        writeNames(headers, w),
		"structs_gen.go":      writeStructs(structs),
		"layouts_gen.go":      writeLayouts(structs),
		"offsets_gen_test.go": writeOffsets(structs),
	})
}
