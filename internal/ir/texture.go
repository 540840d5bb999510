package ir

import (
	"strings"

	"github.com/glint/glint/gpu"
)

// A TextureClass says what a texture type can be used for.
type TextureClass uint8

// The classes of texture.
const (
	TextureSampled TextureClass = iota + 1
	TextureDepth
	TextureStorage
	TextureExternal
)

// A Texture describes a texture type.
type Texture struct {
	Class        TextureClass
	Dim          gpu.ViewDimension // View2D for an external texture
	Multisampled bool
	Sampled      Scalar            // what a texel's channels read as; f32 for depth and external textures
	Format       gpu.TextureFormat // of a storage texture
	Access       Access            // of a storage texture
}

// Arrayed reports whether the texture has layers.
func (t Texture) Arrayed() bool { return t.Dim == gpu.View2DArray || t.Dim == gpu.ViewCubeArray }

func (t Texture) String() string {
	name := "texture_" + [...]string{TextureDepth: "depth_", TextureStorage: "storage_", TextureExternal: "external"}[t.Class]
	if t.Class == TextureExternal {
		return name
	}
	if t.Multisampled {
		name += "multisampled_"
	}
	name += strings.ReplaceAll(t.Dim.String(), "-", "_")
	switch t.Class {
	case TextureSampled:
		return name + "<" + t.Sampled.String() + ">"
	case TextureStorage:
		return name + "<" + t.Format.String() + ", " + t.Access.String() + ">"
	default:
		return name
	}
}

// TextureArgs are the operands of a texture builtin by role. An absent one is NoValue.
type TextureArgs struct {
	Component Value // of textureGather on a colour texture; a constant
	Texture   Value
	Sampler   Value
	Coords    Value
	Layer     Value
	Level     Value // a float only for textureSampleLevel on a colour texture
	Sample    Value
	Bias      Value
	DDX, DDY  Value
	Depth     Value // the reference of a comparison
	Offset    Value // a constant
	Texel     Value // what textureStore writes
}

// TextureArgs sorts the operands of the texture builtin v.
func (b *Body) TextureArgs(v Value) TextureArgs {
	op, args := b.Insts[v].Op, b.Args(v)
	take := func(present bool) Value {
		if !present || len(args) == 0 {
			return NoValue
		}
		arg := args[0]
		args = args[1:]
		return arg
	}
	var a TextureArgs
	a.Component = take(b.Type(args[0]).Kind != KindTexture)
	a.Texture = take(true)
	texture := b.Type(a.Texture).Texture
	a.Sampler = take(op.IsSampling())
	a.Coords = take(op != OpTextureDimensions)
	a.Layer = take(op != OpTextureDimensions && texture.Arrayed())
	a.Sample = take(texture.Multisampled)
	a.Level = take(op == OpTextureDimensions || op == OpTextureLoad || op == OpTextureSampleLevel)
	a.Bias = take(op == OpTextureSampleBias)
	a.DDX = take(op == OpTextureSampleGrad)
	a.DDY = take(op == OpTextureSampleGrad)
	a.Depth = take(op == OpTextureGatherCompare || op == OpTextureSampleCompare || op == OpTextureSampleCompareLevel)
	a.Texel = take(op == OpTextureStore)
	a.Offset = take(true)
	return a
}
