package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"strings"

	"github.com/glint/glint/cmd/glint/internal/data"
)

// saveAs sends the result of a buffer to a file, in place of standard output.
func (vs *values) saveAs(v *variable, path string) (err error) {
	if !v.isMemory() || !v.isWritten() {
		return errors.New("only a read_write buffer can be saved; -o names the file for a picture")
	}
	for _, other := range vs.variables {
		if other.savePath != "" && filepath.Clean(other.savePath) == filepath.Clean(path) {
			return fmt.Errorf("'%s' is saved to %s already", other.Name, path)
		}
	}
	v.savePath = path
	v.encode, err = data.EncoderFor(path)
	return err
}

// savePictures saves what was drawn or painted. The first picture takes the
// output's name, and the others add their own.
func (vs *values) savePictures(c console, output string) error {
	path := output
	taken := vs.target != nil
	if taken {
		if err := c.savePNG(output, vs.target); err != nil {
			return err
		}
	}
	for _, v := range vs.variables {
		if !v.isWritten() || v.isMemory() {
			continue
		}
		if taken {
			extension := filepath.Ext(output)
			// A variable of another module may be named by its path, and Windows allows no colon.
			path = strings.TrimSuffix(output, extension) + "-" + strings.ReplaceAll(v.Name, "::", "-") + extension
		}
		if err := c.savePNG(path, v.picture); err != nil {
			return err
		}
		taken = true
	}
	return nil
}

// printBuffers writes a JSON object of the buffers that the shader may have
// written, less those that go to a file.
func (vs *values) printBuffers(c console) error {
	var members []string
	for _, v := range vs.variables {
		if v.savePath != "" {
			if err := c.save(v.savePath, v.encode(v.Type, v.memory)); err != nil {
				return err
			}
		} else if v.isWritten() && v.isMemory() {
			members = append(members, string(data.AppendJSON([]byte(`  "`+v.Name+`": `), v.Type, v.memory)))
		}
	}
	text := "{}"
	if members != nil {
		text = "{\n" + strings.Join(members, ",\n") + "\n}"
	}
	_, err := fmt.Fprintln(c.out, text)
	return err
}

func (c console) savePNG(path string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return c.save(path, file.Bytes())
}

func (c console) save(path string, content []byte) error {
	if err := c.write(path, content); err != nil {
		return err
	}
	fmt.Fprintln(c.err, "wrote", path)
	return nil
}
