package runtime

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
)

// depthStencil checks the depth and stencil tests, and fills in their defaults.
func (b *renderBuilder) depthStencil() error {
	s := b.desc.DepthStencil
	if b.fragmentWrites("frag_depth") && !s.Format.Info().Depth {
		return fmt.Errorf("'%s' writes frag_depth, but DepthStencil has no format with depth", b.fragment.Name)
	}
	if err := checkDepthStencil(&s, b.desc.Primitive.Topology); err != nil {
		return err
	}

	s.DepthCompare = cmp.Or(s.DepthCompare, gpu.CompareAlways)
	s.StencilFront.Compare = cmp.Or(s.StencilFront.Compare, gpu.CompareAlways)
	s.StencilBack.Compare = cmp.Or(s.StencilBack.Compare, gpu.CompareAlways)
	// gpu.NoBits lies above the stencil's bits, and so becomes zero.
	s.StencilReadMask = cmp.Or(s.StencilReadMask, stencilBits) & stencilBits
	s.StencilWriteMask = cmp.Or(s.StencilWriteMask, stencilBits) & stencilBits
	b.raw.DepthStencil = s

	// A face that is culled writes nothing, so it may be drawn where stencil is read-only.
	cull := b.desc.Primitive.CullMode
	frontWrites := cull != gpu.CullFront && changesStencil(s.StencilFront)
	backWrites := cull != gpu.CullBack && changesStencil(s.StencilBack)
	b.made.writesStencil = s.StencilWriteMask != 0 && (frontWrites || backWrites)
	b.made.writesDepth = s.DepthWrite
	return nil
}

// checkDepthStencil applies WebGPU's "validating GPUDepthStencilState".
func checkDepthStencil(s *gpu.DepthStencilState, topology gpu.Topology) error {
	info := s.Format.Info()
	front, back := s.StencilFront, s.StencilBack
	usesDepth := s.DepthWrite || canFail(s.DepthCompare)
	usesStencil := canFail(front.Compare) || canFail(back.Compare) || changesStencil(front) || changesStencil(back)
	biased := s.DepthBias != 0 || s.DepthBiasSlopeScale != 0 || s.DepthBiasClamp != 0
	switch {
	case usesDepth && !info.Depth:
		return fmt.Errorf("depth is tested or written, but the DepthStencil format is %s", s.Format)
	case usesStencil && !info.Stencil:
		return fmt.Errorf("stencil is tested or written, but the DepthStencil format is %s", s.Format)
	case s.DepthWrite && s.DepthCompare == gpu.CompareUndefined:
		return errors.New("DepthWrite needs a DepthCompare")
	case biased && topology != gpu.TriangleList && topology != gpu.TriangleStrip:
		return fmt.Errorf("depth bias is only for triangles, not a %s", topology)
	case !finite(s.DepthBiasSlopeScale, s.DepthBiasClamp):
		return errors.New("the depth bias must be finite")
	}
	highestOperation := max(front.FailOp, front.DepthFailOp, front.PassOp, back.FailOp, back.DepthFailOp, back.PassOp)
	return cmp.Or(
		checkEnum("a compare function", max(s.DepthCompare, front.Compare, back.Compare), gpu.CompareAlways),
		checkEnum("a stencil operation", highestOperation, gpu.StencilDecrementWrap))
}

func canFail(f gpu.CompareFunction) bool { return f != gpu.CompareUndefined && f != gpu.CompareAlways }

func changesStencil(f gpu.StencilFaceState) bool {
	return f.FailOp != gpu.StencilKeep || f.DepthFailOp != gpu.StencilKeep || f.PassOp != gpu.StencilKeep
}
