//go:build js && !glint_cpu

package browser

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"reflect"
	"strings"
	"sync"
	"syscall/js"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

type adapter struct {
	script js.Value
	info   driver.AdapterInfo
	limits js.Value // the browser's
}

// Adapters returns the one adapter that the browser offers for high performance.
func Adapters() ([]driver.Adapter, error) { return adapters() }

var adapters = sync.OnceValues(func() ([]driver.Adapter, error) {
	navigator := js.Global().Get("navigator")
	if !navigator.Truthy() || !navigator.Get("gpu").Truthy() {
		return nil, errors.New("there is no navigator.gpu: it takes a browser with WebGPU, and a page from https or localhost")
	}
	script, err := loadScript()
	if err != nil {
		return nil, err
	}
	found, err := await(script.Call("adapter"))
	if err != nil {
		return nil, err
	}
	return []driver.Adapter{&adapter{script, describe(found), found.Get("limits")}}, nil
})

func describe(found js.Value) driver.AdapterInfo {
	about := found.Get("info")
	var words []string // A browser may hide any of them.
	for _, key := range []string{"vendor", "architecture", "description"} {
		if word := about.Get(key); word.Truthy() {
			words = append(words, word.String())
		}
	}
	info := driver.AdapterInfo{
		Name:     cmp.Or(strings.Join(words, " "), "GPU"),
		Backend:  "WebGPU",
		Kind:     driver.Integrated,          // A browser does not tell that from a discrete one.
		Features: gpu.FeatureShaderAtomicF32, // which a pass supplies
	}
	if about.Get("isFallbackAdapter").Truthy() {
		info.Kind = driver.Software
	}
	for feature := range standardFeatures {
		if found.Get("features").Call("has", feature.String()).Bool() {
			info.Features |= feature
		}
	}
	if about.Get("architecture").String() == "swiftshader" { // It reads zeros from compressed textures.
		info.Features &^= gpu.FeatureTextureCompressionBC | gpu.FeatureTextureCompressionBCSliced3D
	}
	if info.Features.Has(gpu.FeatureSubgroups) {
		info.SubgroupMinSize = uint32(about.Get("subgroupMinSize").Int())
		info.SubgroupMaxSize = uint32(about.Get("subgroupMaxSize").Int())
	}
	for name, field := range limitsOf(&info.Limits) {
		// A limit that the browser does not know, as of immediates, stays 0.
		if limit := found.Get("limits").Get(name); limit.Truthy() {
			value := uint64(limit.Float())
			if field.OverflowUint(value) {
				value = math.MaxUint32
			}
			field.SetUint(value)
		}
	}
	return info
}

// standardFeatures yields the features that WebGPU names, which come before glint's own.
func standardFeatures(yield func(gpu.Features) bool) {
	for feature := gpu.Features(1); feature < gpu.FeatureShaderI64; feature <<= 1 {
		if !yield(feature) {
			return
		}
	}
}

// limitsOf yields each field of l with its name in WebGPU.
func limitsOf(l *gpu.Limits) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for field, value := range reflect.ValueOf(l).Elem().Fields() {
			if !yield(strings.ToLower(field.Name[:1])+field.Name[1:], value) {
				return
			}
		}
	}
}

func (a *adapter) Info() driver.AdapterInfo { return a.info }

func (a *adapter) Open(desc driver.DeviceDescriptor) (driver.Device, error) {
	features := list{}
	for feature := range standardFeatures {
		if desc.Features.Has(feature) {
			features = append(features, feature.String())
		}
	}
	limits := dict{}
	for name, field := range limitsOf(&desc.Limits) {
		if a.limits.Get(name).Truthy() {
			limits[name] = field.Uint()
		}
	}
	return openDevice(a.script, features, limits)
}
