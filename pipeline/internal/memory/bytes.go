package memory

import (
	goreflect "reflect"
	"unsafe"
)

// Bytes views a slice as its memory. T must satisfy Plain.
func Bytes[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}

// bytesOf views the elements of a slice, or else an addressable value, as memory.
func bytesOf(v goreflect.Value) []byte {
	if v.Kind() == goreflect.Slice {
		return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
	}
	return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}

// Overlap reports whether a and b share a byte.
func Overlap(a, b []byte) bool {
	p, q := uintptr(unsafe.Pointer(unsafe.SliceData(a))), uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return len(a) > 0 && len(b) > 0 && p < q+uintptr(len(b)) && q < p+uintptr(len(a))
}
