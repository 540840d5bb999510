package driver

// A Labeler is a Device that can show labels to a tool, such as a frame debugger. Its
// Encoder is a DebugEncoder. Labels are valid UTF-8.
type Labeler interface {
	// ToolListens is asked once. If it reports false, the device is given no label and no debug group.
	ToolListens() bool

	// SetLabel names an object that has just been made. It ignores a kind that it cannot name.
	SetLabel(o Object, label string)
}

// A DebugEncoder is an Encoder that takes debug groups. They are balanced within each
// list and each pass, and the label of a pass comes as a group around it.
type DebugEncoder interface {
	Encoder
	PushDebugGroup(label string)
	PopDebugGroup()
	InsertDebugMarker(label string)
}

// PushDebugGroup implements DebugEncoder.
func (l *CommandList) PushDebugGroup(label string) {
	l.labels = append(l.labels, label)
	l.add(opPushDebugGroup)
}

// PopDebugGroup implements DebugEncoder.
func (l *CommandList) PopDebugGroup() {
	l.add(opPopDebugGroup)
}

// InsertDebugMarker implements DebugEncoder.
func (l *CommandList) InsertDebugMarker(label string) {
	l.labels = append(l.labels, label)
	l.add(opInsertDebugMarker)
}
