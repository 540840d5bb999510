//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

// Package vk binds the parts of Vulkan that glint uses, without cgo.
//
// Names are those of the specification, less the prefixes "vk", "Vk", "VK_" and
// "p", and the suffixes of bits and extensions; STypeX is VK_STRUCTURE_TYPE_X.
// A test holds every struct and constant against the C headers. Nested pointers
// are typed, so the collector sees them and they escape to the heap together
// with the struct that a call is given.
package vk

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/dl"
)

// A Loader is the Vulkan library, before any instance exists.
type Loader struct {
	getInstanceProcAddr uintptr
	fn                  struct {
		CreateInstance, EnumerateInstanceVersion,
		EnumerateInstanceExtensionProperties uintptr
	}
}

// Load finds the library, through GLINT_VULKAN_LIBRARY or on the system's search
// path. Only the first call does any work.
var Load = sync.OnceValues(func() (*Loader, error) { return open(libraryNames()) })

func open(names []string) (*Loader, error) {
	lib, err := dl.Open(names...)
	if err != nil {
		return nil, err
	}
	l := new(Loader)
	l.getInstanceProcAddr, err = lib.Symbol("vkGetInstanceProcAddr")
	if err != nil {
		return nil, err
	}
	bind(&l.fn, l.getInstanceProcAddr, 0)
	if l.fn.EnumerateInstanceVersion == 0 {
		return nil, errors.New(lib.Name + " knows only Vulkan 1.0")
	}
	return l, nil
}

func libraryNames() []string {
	if path := os.Getenv("GLINT_VULKAN_LIBRARY"); path != "" {
		return []string{path}
	}
	switch runtime.GOOS {
	case "windows":
		return []string{"vulkan-1.dll"}
	case "darwin":
		// MoltenVK also works without a loader in front of it.
		return []string{
			"libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib",
			"libMoltenVK.dylib", "/opt/homebrew/lib/libMoltenVK.dylib", "/usr/local/lib/libMoltenVK.dylib",
		}
	}
	return []string{"libvulkan.so.1"}
}

// bind fills each field of a table with the function of that name, from the
// core or an extension. A function that is absent leaves its field zero.
func bind[T any](table *T, getProcAddr, handle uintptr) {
	for field, value := range reflect.ValueOf(table).Elem().Fields() {
		for _, suffix := range [...]string{"", "KHR", "EXT"} {
			name := dl.CString("vk" + field.Name + suffix)
			if addr := call(getProcAddr, handle, uintptr(unsafe.Pointer(name))); addr != 0 {
				value.SetUint(uint64(addr))
				break
			}
		}
	}
}

// InstanceExtensions returns the names of the extensions that an instance can
// enable: those of the named layer, or with "" those of the implementation.
func (l *Loader) InstanceExtensions(layer string) (map[string]bool, error) {
	var name *byte
	if layer != "" {
		name = dl.CString(layer)
	}
	return extensionSet(enumerate(func(n *uint32, p *ExtensionProperties) uintptr {
		return call(l.fn.EnumerateInstanceExtensionProperties, uintptr(unsafe.Pointer(name)), uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(p)))
	}))
}

func extensionSet(list []ExtensionProperties, err error) (map[string]bool, error) {
	set := make(map[string]bool, len(list))
	for i := range list {
		set[dl.GoString(&list[i].ExtensionName[0])] = true
	}
	return set, err
}

// call is for functions off the hot paths: it allocates. A pointer must be
// converted to uintptr in the argument list itself.
//
//go:uintptrescapes
func call(fn uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(fn, args...)
	return result
}

// create calls a function of the form vkCreateX(parent, info, allocator, out).
func create[Handle, Info any](fn, parent uintptr, info *Info) (Handle, error) {
	var h Handle
	err := check(call(fn, parent, uintptr(unsafe.Pointer(info)), 0, uintptr(unsafe.Pointer(&h))))
	if err != nil {
		return *new(Handle), err
	}
	return h, nil
}

// enumerate asks for a count and then for the items, again if they changed.
func enumerate[T any](query func(n *uint32, items *T) uintptr) ([]T, error) {
	for {
		var n uint32
		if err := check(query(&n, nil)); err != nil || n == 0 {
			return nil, err
		}
		items := make([]T, n)
		if err := check(query(&n, &items[0])); !errors.Is(err, Incomplete) {
			return items[:n], err
		}
	}
}

// First returns the address of a slice's first element, or nil if it has none.
func First[T any](s []T) *T {
	if len(s) == 0 {
		return nil
	}
	return &s[0]
}

// Len returns a slice's length as a Vulkan count.
func Len[T any](s []T) uint32 { return uint32(len(s)) }

// Strings returns names as an array of C strings.
func Strings(names []string) **byte {
	list := make([]*byte, len(names))
	for i, name := range names {
		list[i] = dl.CString(name)
	}
	return First(list)
}

// Bool converts b.
func Bool(b bool) Bool32 {
	if b {
		return 1
	}
	return 0
}

// A Chain is the pNext member of an extensible struct.
type Chain struct{ first *chainLink }

type chainLink struct {
	sType uint32
	next  Chain
}

// Link puts s at the front of a chain, and sets SType and Next, which s starts with.
func Link[T any](c *Chain, s *T, sType uint32) {
	link := (*chainLink)(unsafe.Pointer(s))
	link.sType = sType
	link.next = *c
	c.first = link
}

// check turns a VkResult other than VK_SUCCESS into an error.
func check(result uintptr) error {
	if r := Result(int32(result)); r != 0 {
		return r
	}
	return nil
}

// A Result is a VkResult other than VK_SUCCESS. Positive ones are not failures.
type Result int32

// The results that the functions of this package can return.
const (
	NotReady                  Result = 1
	Timeout                   Result = 2
	Incomplete                Result = 5
	Suboptimal                Result = 1000001003
	ErrorOutOfHostMemory      Result = -1
	ErrorOutOfDeviceMemory    Result = -2
	ErrorInitializationFailed Result = -3
	ErrorDeviceLost           Result = -4
	ErrorMemoryMapFailed      Result = -5
	ErrorLayerNotPresent      Result = -6
	ErrorExtensionNotPresent  Result = -7
	ErrorFeatureNotPresent    Result = -8
	ErrorIncompatibleDriver   Result = -9
	ErrorTooManyObjects       Result = -10
	ErrorFormatNotSupported   Result = -11
	ErrorFragmentedPool       Result = -12
	ErrorUnknown              Result = -13
	ErrorSurfaceLost          Result = -1000000000
	ErrorNativeWindowInUse    Result = -1000000001
	ErrorOutOfDate            Result = -1000001004
	ErrorOutOfPoolMemory      Result = -1000069000
)

var resultNames = map[Result]string{
	NotReady:                  "VK_NOT_READY",
	Timeout:                   "VK_TIMEOUT",
	Incomplete:                "VK_INCOMPLETE",
	Suboptimal:                "VK_SUBOPTIMAL_KHR",
	ErrorOutOfHostMemory:      "VK_ERROR_OUT_OF_HOST_MEMORY",
	ErrorOutOfDeviceMemory:    "VK_ERROR_OUT_OF_DEVICE_MEMORY",
	ErrorInitializationFailed: "VK_ERROR_INITIALIZATION_FAILED",
	ErrorDeviceLost:           "VK_ERROR_DEVICE_LOST",
	ErrorMemoryMapFailed:      "VK_ERROR_MEMORY_MAP_FAILED",
	ErrorLayerNotPresent:      "VK_ERROR_LAYER_NOT_PRESENT",
	ErrorExtensionNotPresent:  "VK_ERROR_EXTENSION_NOT_PRESENT",
	ErrorFeatureNotPresent:    "VK_ERROR_FEATURE_NOT_PRESENT",
	ErrorIncompatibleDriver:   "VK_ERROR_INCOMPATIBLE_DRIVER",
	ErrorTooManyObjects:       "VK_ERROR_TOO_MANY_OBJECTS",
	ErrorFormatNotSupported:   "VK_ERROR_FORMAT_NOT_SUPPORTED",
	ErrorFragmentedPool:       "VK_ERROR_FRAGMENTED_POOL",
	ErrorUnknown:              "VK_ERROR_UNKNOWN",
	ErrorSurfaceLost:          "VK_ERROR_SURFACE_LOST_KHR",
	ErrorNativeWindowInUse:    "VK_ERROR_NATIVE_WINDOW_IN_USE_KHR",
	ErrorOutOfDate:            "VK_ERROR_OUT_OF_DATE_KHR",
	ErrorOutOfPoolMemory:      "VK_ERROR_OUT_OF_POOL_MEMORY",
}

func (r Result) Error() string {
	if name, ok := resultNames[r]; ok {
		return name
	}
	return fmt.Sprintf("VkResult %d", int32(r))
}
