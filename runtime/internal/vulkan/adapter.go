//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

// Package vulkan is the driver for Vulkan 1.2 and later.
//
// It takes valid work from the runtime, and records it at Submit. Four rules keep that simple:
//
//   - A timeline semaphore counts each queue's submissions. It says when the host may touch
//     memory again, and when a destroyed object may be freed (timeline.go, submit.go).
//   - Hazards are resolved by global barriers, one for each real hazard (hazard.go).
//   - Between commands an image is always in its home layout (texture.go).
//   - Commands go to the main queue. Only transfers to and from the host may take another (route.go).
//
// Nothing here tests for a vendor or a version: package quirk says what to work around.
package vulkan

import (
	"errors"
	"fmt"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"

	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/dl"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

const (
	version12 = 1<<22 | 2<<12
	version13 = 1<<22 | 3<<12

	validationLayer = "VK_LAYER_KHRONOS_validation"
)

// Adapters lists the Vulkan devices that can run WebGPU.
func Adapters() ([]driver.Adapter, error) { return adapters() }

var adapters = sync.OnceValues(func() ([]driver.Adapter, error) {
	in, err := newInstance(false)
	if err != nil {
		return nil, fmt.Errorf("no Vulkan (%s): %w", installHint(goruntime.GOOS), err)
	}
	devices, err := in.PhysicalDevices()
	if err != nil || len(devices) == 0 {
		return nil, fmt.Errorf("no Vulkan device (%s)", installHint(goruntime.GOOS))
	}
	var usable []driver.Adapter
	var reasons []error
	for i, physical := range devices {
		caps, err := queryCapabilities(physical, version13)
		if err != nil {
			reasons = append(reasons, err)
			continue
		}
		usable = append(usable, &adapter{instance: in, physical: physical, index: i, capabilities: caps})
	}
	if usable == nil {
		return nil, fmt.Errorf("no usable Vulkan device (update the graphics driver): %w", errors.Join(reasons...))
	}
	return usable, nil
})

func installHint(goos string) string {
	switch goos {
	case "darwin":
		return "install MoltenVK, for instance with brew install molten-vk"
	case "windows":
		return "install the graphics driver from the GPU's maker"
	}
	return "install the loader and a driver, for instance libvulkan1 and mesa-vulkan-drivers"
}

type instance struct {
	*vk.Instance
	presents    bool // it has VK_KHR_surface
	takesLabels bool // it has VK_EXT_debug_utils

	mu       sync.Mutex
	messages []string // from the validation layer
}

func newInstance(validate bool) (*instance, error) {
	loader, err := vk.Load()
	if err != nil {
		return nil, err
	}
	have, err := loader.InstanceExtensions("")
	if err != nil {
		return nil, err
	}
	extensions := slices.DeleteFunc([]string{
		"VK_KHR_surface", "VK_KHR_xlib_surface", "VK_KHR_wayland_surface", "VK_KHR_win32_surface", "VK_EXT_metal_surface",
		"VK_KHR_portability_enumeration", "VK_EXT_debug_utils",
	}, func(name string) bool { return !have[name] })
	info := vk.InstanceCreateInfo{
		SType:           vk.STypeInstanceCreateInfo,
		ApplicationInfo: &vk.ApplicationInfo{SType: vk.STypeApplicationInfo, EngineName: dl.CString("glint"), APIVersion: version13},
	}
	if have["VK_KHR_portability_enumeration"] {
		info.Flags = vk.InstanceCreateEnumeratePortability // or the loader hides MoltenVK
	}
	if validate {
		if _, err := loader.InstanceExtensions(validationLayer); err != nil {
			return nil, fmt.Errorf("GLINT_DEBUG=validate needs the layer %s: %w", validationLayer, err)
		}
		extensions = append(extensions, "VK_EXT_layer_settings")
		info.EnabledLayerCount = 1
		info.EnabledLayerNames = vk.Strings([]string{validationLayer})
		settings := layerSettings("validate_sync", "syncval_shader_accesses_heuristic", "syncval_message_extra_properties")
		vk.Link(&info.Next, settings, vk.STypeLayerSettingsCreateInfo)
	}
	info.EnabledExtensionCount, info.EnabledExtensionNames = vk.Len(extensions), vk.Strings(extensions)

	in := &instance{presents: have["VK_KHR_surface"], takesLabels: have["VK_EXT_debug_utils"]}
	in.Instance, err = loader.CreateInstance(&info)
	if err != nil {
		return nil, err
	}
	if validate {
		if err := in.Listen(in.note); err != nil {
			in.Destroy()
			return nil, err
		}
	}
	return in, nil
}

// layerSettings turns the named settings of the validation layer on.
func layerSettings(names ...string) *vk.LayerSettingsCreateInfo {
	settings := make([]vk.LayerSetting, len(names))
	for i, name := range names {
		settings[i] = vk.LayerSetting{
			LayerName: dl.CString(validationLayer), SettingName: dl.CString(name),
			Type: vk.LayerSettingTypeBool32, ValueCount: 1, Values: new(vk.Bool(true)),
		}
	}
	return &vk.LayerSettingsCreateInfo{SettingCount: vk.Len(settings), Settings: vk.First(settings)}
}

// aboutNoAccess reports whether a message is the layer's false alarm over a binding
// that a shader names but never accesses, as one does that only takes its length.
// The layer counts that as a write in no stage, which no barrier can cover.
func aboutNoAccess(message string) bool {
	return strings.Contains(message, "\ndescriptor_type = ") &&
		strings.Contains(message, "\naccess = VK_PIPELINE_STAGE_2_NONE(VK_ACCESS_2_NONE)")
}

// aboutUnusedOutput reports whether a message is the layer's warning that a fragment shader
// has an output with no attachment. Both Vulkan and WebGPU allow that.
func aboutUnusedOutput(message string) bool {
	return strings.Contains(message, "writes to output Location") && strings.Contains(message, "this write is unused")
}

func (in *instance) note(message string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.messages) < 10 && !aboutNoAccess(message) && !aboutUnusedOutput(message) {
		in.messages = append(in.messages, message)
	}
}

// close destroys the instance, and returns the first things that the validation layer said.
func (in *instance) close() error {
	in.Destroy()
	if len(in.messages) == 0 {
		return nil
	}
	return errors.New("the Vulkan validation layer reported:\n" + strings.Join(in.messages, "\n"))
}

type adapter struct {
	*instance
	physical vk.PhysicalDevice
	index    int // among the instance's physical devices
	capabilities
}

func (a *adapter) Info() driver.AdapterInfo {
	info := a.info()
	info.Unsound = a.unsound
	return info
}

func (a *adapter) Open(desc driver.DeviceDescriptor) (driver.Device, error) {
	switches := debug.Current()
	if switches.Validate {
		return a.openValidated(desc, switches)
	}
	return openDevice(a, desc, switches)
}

// openValidated gives the device an instance of its own, so that each message of
// the validation layer belongs to one device.
func (a *adapter) openValidated(desc driver.DeviceDescriptor, switches debug.Switches) (driver.Device, error) {
	in, err := newInstance(true)
	if err != nil {
		return nil, err
	}
	devices, err := in.PhysicalDevices()
	if err != nil || a.index >= len(devices) {
		return nil, errors.Join(fmt.Errorf("%s is gone: %w", a.name, driver.ErrDeviceLost), err, in.close())
	}
	d, err := openDevice(&adapter{instance: in, physical: devices[a.index], capabilities: a.capabilities}, desc, switches)
	if err != nil {
		return nil, errors.Join(err, in.close())
	}
	return d, nil
}
