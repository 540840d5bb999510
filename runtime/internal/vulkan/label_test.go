//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"strings"
	"testing"

	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime/internal/driver"
)

func TestNoToolListensByDefault(t *testing.T) {
	defer debug.Set(debug.Switches{})()
	if open(t, firstAdapter(t), 0).ToolListens() {
		t.Error("a tool listens, though none was attached")
	}
}

// The validation layer stands in for a frame debugger: it has the labels in its messages.
func TestLabelsReachATool(t *testing.T) {
	defer debug.Set(debug.Switches{Validate: true})()
	a := firstAdapter(t)
	opened, err := a.Open(driver.DeviceDescriptor{Limits: a.Info().Limits})
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	d := opened.(*device)
	if !d.ToolListens() {
		t.Error("the validation layer is not seen to listen")
	}
	b, err := d.newBuffer(16, 0, forDevice)
	if err != nil {
		t.Fatal(err)
	}
	d.SetLabel(b, "böids")
	if err := d.main.begin(); err != nil {
		t.Fatal(err)
	}
	e := &d.encoder
	e.PushDebugGroup("reset")
	e.InsertDebugMarker("twice")
	e.clearBuffer(b, span{0, 16})
	e.fillWithZeros(b, span{0, 16}) // with no barrier, so that the layer has something to say
	e.PopDebugGroup()
	if _, err := d.Submit(nil, nil); err != nil {
		t.Fatal(err)
	}
	b.Destroy()
	if err := d.Close(); err == nil || !strings.Contains(err.Error(), "[böids]") || !strings.Contains(err.Error(), "reset") {
		t.Errorf("want a message with the buffer's label and the group's, got: %v", err)
	}
}
