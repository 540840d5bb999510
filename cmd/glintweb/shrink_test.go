package main

import (
	"errors"
	"testing"
)

func TestJoinSegments(t *testing.T) {
	const other = "\x01\x02hi" // a section of another kind
	for _, c := range []struct{ name, data, want string }{{
		name: "close ones, out of order",
		data: "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab",
		want: "\x0b\x0b\x01" + "\x00\x41\x01\x0b\x05ab\x00\x00c",
	}, {
		name: "distant ones, at addresses that need a byte for their sign",
		data: "\x0b\x10\x02" + "\x00\x41\xc0\x00\x0b\x01a" + "\x00\x41\x80\xc0\x00\x0b\x01b",
		want: "\x0b\x10\x02" + "\x00\x41\xc0\x00\x0b\x01a" + "\x00\x41\x80\xc0\x00\x0b\x01b",
	}, {
		name: "a passive one",
		data: "\x0b\x04\x01" + "\x01\x01a",
		want: "\x0b\x04\x01" + "\x01\x01a",
	}} {
		got, err := joinSegments([]byte(wasmHeader + other + c.data + other))
		if want := wasmHeader + other + c.want + other; string(got) != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, want)
		}
	}
	for _, binary := range []string{"", "!<arch>\n", wasmHeader + "\x0b\x05\x01"} {
		if _, err := joinSegments([]byte(binary)); !errors.Is(err, errNotWasm) {
			t.Errorf("%q: got %v, want errNotWasm", binary, err)
		}
	}
}
