package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// Go's linker cuts a program's data into as many as 100,000 segments, to leave out each short
// run of zeros. But zeros compress to nearly nothing, and the address before each segment does
// not. So a binary with its segments joined is a quicker download, and the same program.

// The codes of WebAssembly's binary format.
const (
	wasmHeader       = "\x00asm\x01\x00\x00\x00"
	dataSection      = 11
	dataCountSection = 12
	activeSegment    = 0    // one that is copied to the memory at the start
	opI32Const       = 0x41 // which gives the segment's address
	opEnd            = 0x0b
)

// maxGap is the longest run of zeros that a joined segment takes in.
const maxGap = 1024

var errNotWasm = errors.New("the result is not a WebAssembly program: is the package's name main?")

// joinSegments returns a binary whose data lies in few segments.
func joinSegments(wasm []byte) ([]byte, error) {
	sections, ok := bytes.CutPrefix(wasm, []byte(wasmHeader))
	if !ok {
		return nil, errNotWasm
	}
	r := wasmReader{rest: sections}
	joined := []byte(wasmHeader)
	for len(r.rest) > 0 {
		id := r.number()
		body := r.take(r.number())
		switch {
		case r.failed:
			return nil, errNotWasm
		case id == dataCountSection:
			return wasm, nil // Its code names segments by their numbers, as Go's has never done.
		case id == dataSection:
			segments, ok := readSegments(body)
			if !ok {
				return wasm, nil // They are of a kind that Go has never written.
			}
			body = writeSegments(join(segments))
		}
		joined = binary.AppendUvarint(joined, id)
		joined = binary.AppendUvarint(joined, uint64(len(body)))
		joined = append(joined, body...)
	}
	return joined, nil
}

// A segment is a part of the memory as a program starts.
type segment struct {
	address uint64
	data    []byte
}

// readSegments takes only segments at constant addresses.
func readSegments(section []byte) (segments []segment, ok bool) {
	r := wasmReader{rest: section}
	for range r.number() {
		r.expect(activeSegment)
		r.expect(opI32Const)
		address := r.number() // It is signed, which a positive number does not show.
		r.expect(opEnd)
		segments = append(segments, segment{address, r.take(r.number())})
		if r.failed {
			break
		}
	}
	return segments, !r.failed
}

// join takes segments that do not overlap, and joins those that lie close.
func join(segments []segment) (joined []segment) {
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var end uint64
	for _, s := range segments {
		if len(joined) == 0 || s.address-end > maxGap {
			joined = append(joined, segment{address: s.address})
			end = s.address
		}
		last := &joined[len(joined)-1]
		last.data = append(last.data, make([]byte, s.address-end)...)
		last.data = append(last.data, s.data...)
		end = s.address + uint64(len(s.data))
	}
	return joined
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = append(section, activeSegment, opI32Const)
		section = binary.AppendUvarint(section, s.address)
		if last := len(section) - 1; section[last]&0x40 != 0 { // That bit would be read as the sign.
			section[last] |= 0x80
			section = append(section, 0)
		}
		section = append(section, opEnd)
		section = binary.AppendUvarint(section, uint64(len(s.data)))
		section = append(section, s.data...)
	}
	return section
}

// A wasmReader takes values from the start of some bytes. After a failure they mean nothing.
type wasmReader struct {
	rest   []byte
	failed bool
}

// number reads a LEB128, which is Go's Uvarint.
func (r *wasmReader) number() uint64 {
	value, length := binary.Uvarint(r.rest)
	if length <= 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[length:]
	return value
}

func (r *wasmReader) expect(code uint64) {
	if r.number() != code {
		r.failed = true
	}
}

func (r *wasmReader) take(length uint64) []byte {
	if length > uint64(len(r.rest)) {
		r.failed = true
		return nil
	}
	taken := r.rest[:length]
	r.rest = r.rest[length:]
	return taken
}
