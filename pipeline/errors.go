package pipeline

import (
	"context"
	"errors"
	"fmt"
	goreflect "reflect"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

var (
	errNoDevice  = errors.New("the device is nil")
	errNoPass    = errors.New("the pass is nil")
	errNoTexture = errors.New("the texture is nil")
	errNoCompute = errors.New("the pipeline is nil, or did not come from NewCompute")
	errNoRender  = errors.New("the pipeline is nil, or did not come from NewRender")
	errNoBuffer  = errors.New("the buffer is nil, or did not come from NewBuffer or NewEmptyBuffer")
	errNoTarget  = errors.New("the target is nil")
)

// named says in err, unless it is nil, which pipeline it came from.
func named(label string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("pipeline %q: %w", label, err)
}

func checkArguments(d *runtime.Device, m *shader.Module) error {
	if d == nil {
		return errNoDevice
	}
	return checkModule(m)
}

func checkModule(m *shader.Module) error {
	if m == nil || (*ir.Handle)(m).Module() == nil {
		return errors.New("the module is nil, or did not come from shader.Compile")
	}
	return nil
}

// checkContext spares the device work that nobody would wait for.
func checkContext(ctx context.Context) error {
	if ctx == nil {
		return errors.New("the context is nil")
	}
	return ctx.Err()
}

// isNil reports whether v is nil or a nil pointer.
func isNil(v any) bool {
	rv := goreflect.ValueOf(v)
	return v == nil || rv.Kind() == goreflect.Pointer && rv.IsNil()
}
