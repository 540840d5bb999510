package driver

// Amount is a rough measure of a list's work: its commands, workgroups, vertices and
// kilobytes of copies, added up. It compares only lists that use the same pipelines.
func (l *CommandList) Amount() uint64 {
	amount := uint64(len(l.commands))
	for i := range l.commands {
		switch c := &l.commands[i]; c.op {
		case opDispatch:
			amount += uint64(c.a) * uint64(c.b) * uint64(c.c)
		case opDraw, opDrawIndexed:
			amount += uint64(c.a) * uint64(c.b)
		case opCopyBufferToBuffer:
			amount += uint64(c.a) >> 10
		}
	}
	return amount
}
