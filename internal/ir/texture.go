package ir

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
