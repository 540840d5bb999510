package ir

// A Space is an address space.
type Space uint8

// The address spaces.
const (
	SpaceFunction Space = iota + 1
	SpacePrivate
	SpaceWorkgroup
	SpaceUniform
	SpaceStorage
	SpaceImmediate
	SpaceHandle
	NumSpaces // one more than the last
)

var spaceTable = [NumSpaces]struct {
	name     string
	access   Access
	fromHost bool
}{
	SpaceFunction:  {"function", ReadWrite, false},
	SpacePrivate:   {"private", ReadWrite, false},
	SpaceWorkgroup: {"workgroup", ReadWrite, false},
	SpaceUniform:   {"uniform", Read, true},
	SpaceStorage:   {"storage", Read, true},
	SpaceImmediate: {"immediate", Read, true},
	SpaceHandle:    {"handle", Read, true},
}

func (s Space) String() string { return spaceTable[s].name }

// DefaultAccess returns the access mode of a variable or pointer that names none.
func (s Space) DefaultAccess() Access { return spaceTable[s].access }

// FromHost reports whether the host supplies the contents of variables in s.
func (s Space) FromHost() bool { return spaceTable[s].fromHost }

// An Access is an access mode, as a set of Read and Write.
type Access uint8

// The access modes.
const (
	Read Access = 1 << iota
	Write
	ReadWrite = Read | Write
)

func (a Access) String() string { return [...]string{"", "read", "write", "read_write"}[a] }
