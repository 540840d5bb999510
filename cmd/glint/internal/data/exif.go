package data

import (
	"bytes"
	"encoding/binary"
)

// A camera stores pixels as its sensor lay, and says in EXIF data how to turn
// them. As in viewers, damaged data counts as none.

// exifOf returns the EXIF data of a picture file, or nil.
func exifOf(format string, content []byte) []byte {
	switch format {
	case "jpeg":
		return jpegEXIF(content)
	case "png":
		return pngEXIF(content)
	default:
		return nil
	}
}

// jpegEXIF walks the segments before the pixels. Each is 0xFF, a marker, and a
// length that counts itself.
func jpegEXIF(content []byte) []byte {
	const (
		fill        = 0xff
		application = 0xe1
		startOfScan = 0xda
	)
	rest := content[2:] // past the start of the image
	for len(rest) >= 4 && rest[0] == fill && rest[1] != startOfScan {
		marker := rest[1]
		if marker == fill {
			rest = rest[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if exif, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && marker == application {
			return exif
		}
		rest = rest[end:]
	}
	return nil
}

// pngEXIF walks the chunks. Each is a length, a name, that much data, and a checksum.
func pngEXIF(content []byte) []byte {
	rest := content[8:] // past the signature
	for len(rest) >= 12 {
		end := 8 + uint64(binary.BigEndian.Uint32(rest))
		if end+4 > uint64(len(rest)) {
			break
		}
		if string(rest[4:8]) == "eXIf" {
			return rest[8:end]
		}
		rest = rest[end+4:]
	}
	return nil
}

// orientations is indexed by the value of EXIF's tag.
var orientations = [...]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {transpose: true},
	6: {flipY: true, transpose: true}, // a quarter turn clockwise
	7: {flipX: true, flipY: true, transpose: true},
	8: {flipX: true, transpose: true},
}

// orientationOf reads the first directory of EXIF data, which is laid out as a
// TIFF file: a byte order, 42, and the offset of a count of entries.
func orientationOf(exif []byte) orientation {
	const (
		orientationTag = 0x0112
		entrySize      = 12 // a tag, a type, a count and a value
		valueOffset    = 8
	)
	if len(exif) < 8 {
		return orientation{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if string(exif[:2]) == "II" {
		order = binary.LittleEndian
	}
	directory := uint64(order.Uint32(exif[4:]))
	if directory+2 > uint64(len(exif)) {
		return orientation{}
	}
	entries := exif[directory+2:]
	for i := range min(int(order.Uint16(exif[directory:])), len(entries)/entrySize) {
		entry := entries[i*entrySize:]
		value := int(order.Uint16(entry[valueOffset:]))
		if order.Uint16(entry) == orientationTag && value < len(orientations) {
			return orientations[value]
		}
	}
	return orientation{}
}
