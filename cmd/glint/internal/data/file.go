package data

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/glint/glint/reflect"
)

// Read returns the memory of the t that source gives. The source is JSON, or the
// name of a file, which for a table may be followed by a colon and its columns.
// Errors call the value name.
func Read(t *reflect.Type, name, source string) ([]byte, error) {
	_, statErr := os.Stat(source)
	isFile := statErr == nil
	if json.Valid([]byte(source)) || !isFile && strings.ContainsAny(source[:1], "[{") {
		return fromJSON(t, name, []byte(source))
	}
	path := source
	var columns []string
	if parts := tableColumns.FindStringSubmatch(source); parts != nil && !isFile {
		path = parts[1]
		columns = strings.Split(parts[2], ",")
	}
	content, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is neither a file nor JSON, in which a list reads [1,2,3]", path)
	}
	if err != nil {
		return nil, err
	}

	var memory []byte
	switch extension := extensionOf(path); {
	case extension == ".raw":
		memory, err = fromRaw(t, content)
	case extension == ".bin":
		memory, err = fromBin(t, content)
	case extension == ".npy", bytes.HasPrefix(content, []byte(npyMagic)):
		memory, err = fromNPY(t, name, content)
	case extension == ".csv", extension == ".tsv":
		memory, err = fromTable(t, content, columns)
	case extension == ".json", json.Valid(toUTF8(content)):
		memory, err = fromJSON(t, name, content)
	default:
		return nil, unreadable(path, content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return memory, nil
}

// tableColumns splits a source such as points.csv:x,y.
var tableColumns = regexp.MustCompile(`(?is)^(.*?\.[ct]sv):(.+)$`)

func unreadable(path string, content []byte) error {
	if format := formatOf(content); format != "" {
		return fmt.Errorf("%s is %s; a buffer takes JSON, .npy, .csv, .tsv or raw memory", path, format)
	}
	return fmt.Errorf("%s is not JSON; the name of a table ends in .csv or .tsv, and that of raw memory in .bin", path)
}

// An Encoder returns the contents of a file for the t in memory.
type Encoder func(t *reflect.Type, memory []byte) []byte

// EncoderFor returns the encoder that the extension of path asks for.
func EncoderFor(path string) (Encoder, error) {
	switch extensionOf(path) {
	case ".npy":
		return toNPY, nil
	case ".json":
		return func(t *reflect.Type, memory []byte) []byte { return append(AppendJSON(nil, t, memory), '\n') }, nil
	case ".bin", ".raw":
		return func(_ *reflect.Type, memory []byte) []byte { return memory }, nil
	default:
		return nil, fmt.Errorf("the name %s must end in .npy, .json or .bin", path)
	}
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// readFile refuses a file that is longer than MaxBuffer.
func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	tooLong := fmt.Errorf("%s is longer than the command's limit of %d bytes", path, MaxBuffer)
	if info, err := f.Stat(); err == nil && info.Size() > MaxBuffer {
		return nil, tooLong
	}
	// A pipe has no size to ask for.
	content, err := io.ReadAll(io.LimitReader(f, MaxBuffer+1))
	if int64(len(content)) > MaxBuffer {
		return nil, tooLong
	}
	return content, err
}

// toUTF8 decodes text by its byte order mark, and drops that. Windows PowerShell
// and Excel write UTF-16.
func toUTF8(text []byte) []byte {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // decoding replaces what is wrong
	return text
}
