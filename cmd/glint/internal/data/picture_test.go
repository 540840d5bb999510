package data

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// exifWith returns EXIF data that has another tag, and then this orientation.
func exifWith(order binary.AppendByteOrder, value uint16) []byte {
	exif := []byte("MM")
	if order == binary.LittleEndian {
		exif = []byte("II")
	}
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	exif = order.AppendUint16(exif, 2)
	for _, entry := range [][2]uint16{{0x0100, 3}, {0x0112, value}} {
		exif = order.AppendUint16(order.AppendUint16(exif, entry[0]), 3)
		exif = order.AppendUint16(order.AppendUint16(order.AppendUint32(exif, 1), entry[1]), 0)
	}
	return exif
}

func readPicture(t *testing.T, content []byte) image.Image {
	t.Helper()
	path := filepath.Join(t.TempDir(), "picture")
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	picture, err := ReadPicture(path)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestOrientationOfPNG(t *testing.T) {
	stored := image.NewGray16(image.Rect(0, 0, 3, 2))
	for i, letter := range "abcdef" {
		stored.SetGray16(i%3, i/3, color.Gray16{Y: uint16(letter)})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, stored); err != nil {
		t.Fatal(err)
	}
	const afterHeader = 33
	for value, want := range []string{"abc/def/", "abc/def/", "cba/fed/", "fed/cba/", "def/abc/", "ad/be/cf/", "da/eb/fc/", "fc/eb/da/", "cf/be/ad/", "abc/def/"} {
		chunk := append([]byte("eXIf"), exifWith(binary.LittleEndian, uint16(value))...)
		length := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4))
		chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
		shown := readPicture(t, slices.Concat(file.Bytes()[:afterHeader], length, chunk, file.Bytes()[afterHeader:]))
		got := ""
		for y := range shown.Bounds().Dy() {
			for x := range shown.Bounds().Dx() {
				level, _, _, _ := shown.At(x, y).RGBA()
				got += string(rune(level))
			}
			got += "/"
		}
		if got != want {
			t.Errorf("orientation %d: got %s, want %s", value, got, want)
		}
	}
}

func TestOrientationOfJPEG(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 2)), nil); err != nil {
		t.Fatal(err)
	}
	exif := exifWith(binary.BigEndian, 6)
	for n := range len(exif) + 1 {
		segment := append([]byte("Exif\x00\x00"), exif[:n]...)
		start := binary.BigEndian.AppendUint16([]byte("\xff\xd8\xff\xfe\x00\x04hi\xff\xe1"), uint16(len(segment)+2))
		want := image.Pt(4, 2) // damaged data counts as none
		if n == len(exif) {
			want = image.Pt(2, 4)
		}
		if got := readPicture(t, slices.Concat(start, segment, file.Bytes()[2:])).Bounds().Size(); got != want {
			t.Errorf("with %d bytes of EXIF data: got %v, want %v", n, got, want)
		}
	}
}
