package lane

import "unsafe"

// Word returns the word at address+offset in memory as a variable for
// sync/atomic, or nil if it is outside. All three must be aligned to four bytes.
func Word(memory []byte, address, offset uint32) *uint32 {
	if b := Bytes(memory, address, offset, 4); b != nil {
		return (*uint32)(unsafe.Pointer(&b[0]))
	}
	return nil
}
