package data

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/glint/glint/reflect"
)

// fromRaw refuses content that is not exactly one t, since it was then made for another type.
func fromRaw(t *reflect.Type, content []byte) ([]byte, error) {
	size := uint64(len(content))
	array, offset := Tail(t)
	switch {
	case size < t.Size, size > t.Size && array == nil:
		return nil, fmt.Errorf("it holds %d bytes of raw memory, but %s needs %d", size, t, t.Size)
	case size > t.Size && (size-offset)%array.Stride != 0:
		return nil, fmt.Errorf("it holds %d bytes of raw memory, which end inside an element: %s has one every %d bytes", size, array, array.Stride)
	default:
		return content, nil
	}
}

// fromBin is fromRaw for a file that may only have been renamed. The header of
// its real format would be read as numbers.
func fromBin(t *reflect.Type, content []byte) ([]byte, error) {
	format := formatOf(content)
	// Integers may well be packed text, but floats are not.
	if format == "" && isFloat(unwrap(t).Scalar()) && isText(content) {
		format = "text"
	}
	if format != "" {
		return nil, fmt.Errorf("it is %s, not raw memory: give it its own extension, or .raw to take its bytes as they are", format)
	}
	return fromRaw(t, content)
}

// signatures holds how files of some formats start. Each has at least four
// bytes, so that real memory matches once in billions of files.
var signatures = []struct{ start, format string }{
	{npyMagic, "a NumPy array"},
	{"PK\x03\x04", "a zip archive, such as .npz, .xlsx or a PyTorch model"},
	{"\x89HDF\r\n\x1a\n", "an HDF5 file"},
	{"MATLAB ", "a MATLAB file"},
	{"GGUF", "a GGUF model"},
	{"PAR1", "a Parquet table"},
	{"ARROW1", "an Arrow table"},
	{"SQLite format 3", "an SQLite database"},
	{"RIFF", "a RIFF file, such as WAV or WebP"},
	{"II*\x00\x08\x00\x00\x00", "a TIFF picture"},
	{"MM\x00*\x00\x00\x00\x08", "a TIFF picture"},
	{"v/1\x01", "an OpenEXR picture"},
	{"#?RADIANCE", "a Radiance picture"},
	{"\xabKTX ", "a KTX texture"},
	{"DDS |", "a DDS texture"},
	{"glTF", "a glTF model"},
	{"\x28\xb5\x2f\xfd", "a Zstandard archive"},
	{"\xfd7zXZ\x00", "an xz archive"},
	{"%PDF-", "a PDF document"},
}

// formatOf names the format of a file, or returns "" if it knows none.
func formatOf(content []byte) string {
	for _, s := range signatures {
		if bytes.HasPrefix(content, []byte(s.start)) {
			return s.format
		}
	}
	// These formats have a short signature or none, so more of them is read.
	if _, format, err := image.DecodeConfig(bytes.NewReader(content)); err == nil {
		return "a " + strings.ToUpper(format) + " picture"
	}
	switch {
	case isGzip(content):
		return "a gzip archive"
	case isSafetensors(content):
		return "a safetensors model"
	case isJSONContainer(content):
		return "JSON"
	default:
		return ""
	}
}

func isGzip(content []byte) bool {
	r, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return false
	}
	_, err = io.Copy(io.Discard, io.LimitReader(r, 1024))
	return err == nil
}

// isSafetensors looks for a length of eight bytes, and then that much JSON.
func isSafetensors(content []byte) bool {
	if len(content) < 8 {
		return false
	}
	length, rest := binary.LittleEndian.Uint64(content), content[8:]
	return length <= uint64(len(rest)) && isJSONContainer(rest[:length])
}

func isJSONContainer(content []byte) bool {
	if len(content) == 0 || !isPrintable(content) {
		return false
	}
	text := bytes.TrimSpace(toUTF8(content))
	return json.Valid(text) && (text[0] == '[' || text[0] == '{')
}

// isText reports whether content is lines of text, and too long to be so by chance.
func isText(content []byte) bool {
	return len(content) >= 8 && isPrintable(content) && bytes.ContainsAny(content, ",\n")
}

// isPrintable looks at the start of content for what no text holds.
func isPrintable(content []byte) bool {
	const enough = 512
	start := []rune(string(toUTF8(content[:min(len(content), enough)])))
	if len(content) > enough {
		start = start[:max(len(start)-utf8.UTFMax, 0)] // the cut may have split a character
	}
	for _, r := range start {
		if r == utf8.RuneError || !unicode.IsGraphic(r) && !unicode.IsSpace(r) {
			return false
		}
	}
	return true
}
