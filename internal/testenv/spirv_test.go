package testenv

import (
	"encoding/binary"
	"strings"
	"testing"
)

func TestValidateSPIRV(t *testing.T) {
	const capability, shader, linkage, memoryModel = 2<<16 | 17, 1, 5, 3<<16 | 14
	words := []uint32{0x07230203, 1 << 16, 0, 1, 0, capability, shader, capability, linkage, memoryModel, 0, 1}
	good, err := binary.Append(nil, binary.LittleEndian, words)
	if err != nil {
		t.Fatal(err)
	}
	bad := good[:len(good)-12]
	for i, err := range ValidateSPIRV(t, [][]byte{good, bad, good, bad}) {
		if want := i%2 == 1; (err != nil) != want || want && !strings.Contains(err.Error(), "OpMemoryModel") {
			t.Errorf("module %d: got %v, want an error about OpMemoryModel: %v", i, err, want)
		}
	}
	if text := DisassembleSPIRV(t, good); !strings.Contains(text, "OpCapability Linkage") {
		t.Errorf("the disassembly lacks a capability:\n%s", text)
	}
}
