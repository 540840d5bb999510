package replay

import (
	"encoding/json"
	"fmt"
	"math"
	"sync"

	"github.com/glint/glint/gpu"
)

// This file decodes the values that WebGPU and glint spell differently.

// or returns the value of a field, or its default if it is left out.
func or[T any](field *T, otherwise T) T {
	if field == nil {
		return otherwise
	}
	return *field
}

// spellZero converts a field whose default in WebGPU is not zero. glint has zero for
// that default, and another value, such as gpu.NoBits, to say zero.
func spellZero[T comparable](field *T, other T) T {
	var zero T
	if field != nil && *field == zero {
		return other
	}
	return or(field, zero)
}

// named is an enumeration of package gpu, whose String gives WebGPU's names.
type named interface {
	~uint8
	fmt.Stringer
}

// An enum is decoded from its name. A name that glint lacks becomes a value that it must refuse.
type enum[T named] struct {
	value T
	given bool
}

type format = enum[gpu.TextureFormat]

// enumValues maps the zero value of each enumeration T to a map[string]T of its names.
var enumValues sync.Map

func valuesByName[T named]() map[string]T {
	if values, ok := enumValues.Load(T(0)); ok {
		return values.(map[string]T)
	}
	values := map[string]T{}
	for v := range T(math.MaxUint8) {
		values[v.String()] = v
	}
	enumValues.Store(T(0), values)
	return values
}

func (e *enum[T]) UnmarshalJSON(text []byte) error {
	var name *string
	if err := json.Unmarshal(text, &name); err != nil || name == nil {
		return err
	}
	value, known := valuesByName[T]()[*name]
	if !known {
		value = math.MaxUint8
	}
	*e = enum[T]{value: value, given: true}
	return nil
}

// or returns the value, or a default if it is left out.
func (e enum[T]) or(otherwise T) T {
	if e.given {
		return e.value
	}
	return otherwise
}

func formats(list []format) []gpu.TextureFormat {
	var values []gpu.TextureFormat
	for _, f := range list {
		values = append(values, f.value)
	}
	return values
}

// WebGPU takes each of these as a dictionary, or as a list of its fields.
type (
	extent gpu.Extent3D
	origin gpu.Origin3D
	color  gpu.Color
)

func listOrDictionary(text []byte, dictionary any, fields ...any) error {
	if text[0] == '[' {
		return json.Unmarshal(text, &fields)
	}
	return json.Unmarshal(text, dictionary)
}

func (e *extent) UnmarshalJSON(text []byte) error {
	*e = extent{Height: 1, DepthOrArrayLayers: 1}
	return listOrDictionary(text, (*gpu.Extent3D)(e), &e.Width, &e.Height, &e.DepthOrArrayLayers)
}

func (o *origin) UnmarshalJSON(text []byte) error {
	return listOrDictionary(text, (*gpu.Origin3D)(o), &o.X, &o.Y, &o.Z)
}

func (c *color) UnmarshalJSON(text []byte) error {
	return listOrDictionary(text, (*gpu.Color)(c), &c.R, &c.G, &c.B, &c.A)
}
