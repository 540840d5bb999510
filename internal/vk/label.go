//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

import (
	"unsafe"

	"github.com/glint/glint/internal/dl"
)

// ToolPurposes returns what the tools that are attached to the device do, all together.
// The device must have Vulkan 1.3 or VK_EXT_tooling_info.
func (p PhysicalDevice) ToolPurposes() (purposes uint32) {
	// A failure leaves the list empty, and then no tool is known.
	tools, _ := enumerate(func(n *uint32, list *PhysicalDeviceToolProperties) uintptr {
		if list != nil {
			for i := range *n {
				unsafe.Slice(list, *n)[i].SType = STypePhysicalDeviceToolProperties
			}
		}
		return call(p.in.fn.GetPhysicalDeviceToolProperties, p.handle, uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(list)))
	})
	for i := range tools {
		purposes |= tools[i].Purposes
	}
	return purposes
}

// The rest need an instance with VK_EXT_debug_utils. They are for tools, and may allocate.

// SetObjectName calls vkSetDebugUtilsObjectName. A name that cannot be stored is left out.
func (d *Device) SetObjectName(objectType uint32, handle uint64, name string) {
	info := &DebugUtilsObjectNameInfo{
		SType: STypeDebugUtilsObjectNameInfo, ObjectType: objectType, ObjectHandle: handle, ObjectName: dl.CString(name),
	}
	call(d.fn.SetDebugUtilsObjectName, d.handle, uintptr(unsafe.Pointer(info)))
}

// BeginLabel records vkCmdBeginDebugUtilsLabel.
func (c *Commands) BeginLabel(name string) { c.label(c.d.fn.CmdBeginDebugUtilsLabel, name) }

// InsertLabel records vkCmdInsertDebugUtilsLabel.
func (c *Commands) InsertLabel(name string) { c.label(c.d.fn.CmdInsertDebugUtilsLabel, name) }

// EndLabel records vkCmdEndDebugUtilsLabel.
func (c *Commands) EndLabel() { c.batch.Add(c.d.fn.CmdEndDebugUtilsLabel, uintptr(c.Buffer)) }

func (c *Commands) label(fn uintptr, name string) {
	c.batch.Flush() // The label holds a pointer, so it cannot be copied.
	c.c.Call(fn, uintptr(c.Buffer), hold(&c.c, &DebugUtilsLabel{SType: STypeDebugUtilsLabel, LabelName: dl.CString(name)}))
}
