//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing/fstest"
	"time"

	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed wesl.mjs
var weslScript string

// Bevy's PBR shader, and the conditions of a lit mesh with normals and a texture.
const (
	pbrPackage    = "bevy_pbr"
	pbrRoot       = "render/pbr.wesl"
	pbrConditions = "AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_3 AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_6 SHADOW_FILTER_METHOD_GAUSSIAN " +
		"VERTEX_NORMALS VERTEX_OUTPUT_INSTANCE_INDEX VERTEX_POSITIONS VERTEX_UVS VERTEX_UVS_A"
)

// readBevy returns the options that load Bevy's PBR shader, with its files in memory.
func readBevy(corpus string) (shader.LoadOptions, error) {
	dir := filepath.Join(corpus, "wesl", "bevy")
	o := shader.LoadOptions{Conditions: map[string]bool{}, Packages: map[string]fs.FS{}, FlattenBlocks: true}
	for name := range strings.FieldsSeq(pbrConditions) {
		o.Conditions[name] = true
	}
	constants, err := os.ReadFile(filepath.Join(dir, "constants.json"))
	if err != nil {
		return o, err
	}
	packed, err := os.Open(filepath.Join(dir, "files.jsonl.gz"))
	if err != nil {
		return o, err
	}
	defer packed.Close()
	lines, err := gzip.NewReader(packed)
	if err != nil {
		return o, err
	}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var f struct{ Package, Path, WESL string }
		if err := decoder.Decode(&f); err != nil {
			return o, err
		}
		if o.Packages[f.Package] == nil {
			o.Packages[f.Package] = fstest.MapFS{}
		}
		o.Packages[f.Package].(fstest.MapFS)[f.Path] = &fstest.MapFile{Data: []byte(f.WESL)}
	}
	return o, json.Unmarshal(constants, &o.Constants)
}

func (b *bench) link(*runtime.Device) error {
	if !b.only.MatchString("link") {
		return nil
	}
	o, err := readBevy(b.corpus)
	if err != nil {
		log.Printf("no link rows: set -corpus: %v", err)
		return nil
	}
	a, err := front.Analyze(o.Packages[pbrPackage], pbrRoot, link.Options(o))
	if err != nil {
		return err
	}
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	read, linked := file{pbrRoot, a.Source.Text}, file{"linked.wgsl", a.WGSL()}
	trials := []trial{linked.trial(toIR), read.trial(func(file) error {
		_, err := shader.Load(o.Packages[pbrPackage], pbrRoot, o)
		return err
	})}
	if b.wesl != "" {
		peer, err := startNode(b.wesl, weslScript)
		if err != nil {
			return err
		}
		defer peer.stop()
		request, err := json.Marshal(forNPM(a, o.Constants))
		if err != nil {
			return err
		}
		trials = append(trials, func() (time.Duration, error) { return peer.time(string(request), read.repeats()) })
	}
	times, err := interleave(b.rounds, trials...)
	if err != nil {
		return err
	}
	ours, plain := read.speeds(times[1]), linked.speeds(times[0])
	work := fmt.Sprintf("Load of Bevy's PBR shader (%d files, %d KB)", len(a.Files), len(read.source)/1000)
	b.table.add(work+": time for a byte, over Compile's", speed(ours), speed(plain), plain.over(ours), target{most: 1.5})
	if b.wesl != "" {
		b.table.addTimes(work+", over npm's wesl only linking it", times[1], times[2], read.repeats(), target{most: 0.33})
	}
	return nil
}

// An npmLink is the input of wesl.mjs.
type npmLink struct {
	Root     string                       `json:"root"`
	Files    map[string]string            `json:"files"`
	Packages map[string]map[string]string `json:"packages"`
}

// forNPM returns the files that a link has read, as npm's linker can take them. It
// has no flattened blocks, no constants in attributes, and no local with the name
// of the function that initializes it. So it is spared the conditions, and all the
// code that they turn off.
func forNPM(a *front.Analysis, constants map[string]float64) npmLink {
	changes := []string{"let point_light = ", "let point_light_ = ", "return point_light *", "return point_light_ *"}
	for name, value := range constants {
		changes = append(changes, "constants::"+name, fmt.Sprint(int(value)))
	}
	replacer := strings.NewReplacer(changes...)
	input := npmLink{Root: pbrRoot, Files: map[string]string{}, Packages: map[string]map[string]string{}}
	omitted := a.Tree.Omitted
	for _, f := range a.Files {
		var text strings.Builder
		from := f.Span.Start
		for ; len(omitted) > 0 && omitted[0].Start < f.Span.End; omitted = omitted[1:] {
			text.WriteString(a.Source.Text[from:omitted[0].Start])
			from = omitted[0].End
		}
		text.WriteString(a.Source.Text[from:f.Span.End])
		switch {
		case f.Path == "": // the constants
			continue
		case f.Package == "":
			input.Files[f.Path] = replacer.Replace(text.String())
			continue
		case input.Packages[f.Package] == nil:
			input.Packages[f.Package] = map[string]string{}
		}
		input.Packages[f.Package][f.Path] = replacer.Replace(text.String())
	}
	return input
}
