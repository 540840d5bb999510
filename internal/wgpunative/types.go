//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import "unsafe"

// Handles of wgpu-native's objects. Zero is null.
type (
	Instance        uintptr
	Adapter         uintptr
	Device          uintptr
	Queue           uintptr
	Buffer          uintptr
	Texture         uintptr
	TextureView     uintptr
	Sampler         uintptr
	QuerySet        uintptr
	BindGroupLayout uintptr
	BindGroup       uintptr
	PipelineLayout  uintptr
	ShaderModule    uintptr
	ComputePipeline uintptr
	RenderPipeline  uintptr
	CommandEncoder  uintptr
	CommandBuffer   uintptr
	ComputePass     uintptr
	RenderPass      uintptr
	Surface         uintptr
)

// Undefined is the value of a 32-bit count, index or stride that is left out.
const Undefined = 1<<32 - 1

// Bool is WGPUBool.
type Bool uint32

// BoolOf converts b.
func BoolOf(b bool) Bool {
	if b {
		return 1
	}
	return 0
}

// String is WGPUStringView. Its zero value is the empty string.
type String struct {
	data   *byte
	length uintptr
}

// NoString is the null string, which stands for a name that is left out.
var NoString = String{length: 1<<64 - 1}

// StringOf returns a view of s.
func StringOf(s string) String { return String{unsafe.StringData(s), uintptr(len(s))} }

// String copies the text into Go's memory. wgpu-native always gives a length
// with the text that it hands out.
func (s String) String() string {
	if s.data == nil {
		return ""
	}
	return string(unsafe.Slice(s.data, s.length))
}

// An Array is a size_t count followed by a pointer to that many elements.
type Array[T any] struct {
	count uintptr
	data  *T
}

// ArrayOf returns a view of s.
func ArrayOf[T any](s []T) Array[T] { return Array[T]{uintptr(len(s)), unsafe.SliceData(s)} }

// Slice returns the elements, without copying them.
func (a Array[T]) Slice() []T { return unsafe.Slice(a.data, a.count) }

// LaidOut stands for a T as the loaded release lays it out. Only C looks inside.
type LaidOut[T any] struct{ _ byte }

// varying is a struct whose fields are not in the same places in every release.
type varying[T any] interface {
	layOut(values []T) unsafe.Pointer
}

// LayOut returns a copy of values in the loaded release's layout.
func LayOut[T varying[T]](values []T) Array[LaidOut[T]] {
	if len(values) == 0 {
		return Array[LaidOut[T]]{}
	}
	return Array[LaidOut[T]]{count: uintptr(len(values)), data: (*LaidOut[T])(values[0].layOut(values))}
}

// LayOutOne is [LayOut] for a single value.
func LayOutOne[T varying[T]](value T) *LaidOut[T] { return LayOut([]T{value}).data }

// convert returns the address of a new array. That has its real type, so the
// collector sees the pointers in it.
func convert[From, To any](values []From, each func(*From) To) unsafe.Pointer {
	converted := make([]To, len(values))
	for i := range values {
		converted[i] = each(&values[i])
	}
	return unsafe.Pointer(&converted[0])
}
