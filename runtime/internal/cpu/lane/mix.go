package lane

// Mix returns the result of that operation. Where x and y are the same byte of two texels,
// one instruction converts and mixes them, since a filter does little else.
func (b *Builder) Mix(x, y, weight Value) Value {
	first, second := b.node(x), b.node(y)
	if first.op != Unorm8 || second.op != Unorm8 || first.args[1] != second.args[1] {
		return b.Op(Mix, x, y, weight)
	}
	shift := b.node(first.args[1])
	if shift.source != constant || shift.imm%8 != 0 {
		return b.Op(Mix, x, y, weight)
	}
	return b.shared(node{op: mixUnorm8, args: [3]Value{first.args[0], second.args[0], weight}, imm: shift.imm / 8})
}
