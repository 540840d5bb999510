package main

import (
	"bytes"
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// A header is what one release declares. Names are renamed, and lack the prefix WGPU.
type header struct {
	release    string
	renamed    map[string]string
	types      map[string]*cType
	enumerants []enumerant
	signatures map[string]string // of functions and callbacks: the types of the result and parameters

	// claims are C expressions that hold if all of the above was understood.
	claims []string
}

// A cType is a type as it is on 64-bit platforms.
type cType struct {
	kind        kind
	size, align int
	goName      string  // of a scalar or a handle
	fields      []field // of a struct or a union
}

type kind uint8

const (
	scalarKind kind = iota // and handles and strings: whatever has a Go type that is not generated
	enumKind
	structKind
)

type field struct {
	name, typ    string
	pointer      bool // to typ
	offset, size int
}

type enumerant struct {
	enum, name string
	value      uint64
}

const pointerSize = 8

func scalar(goName string, size int) *cType {
	return &cType{goName: goName, size: size, align: min(size, pointerSize)}
}

// The headers are machine-written, or nearly so. After the preprocessor, these match all that matters of them.
var (
	handlePattern    = regexp.MustCompile(`typedef struct \w+Impl\s*\*\s*WGPU(\w+)`)
	enumPattern      = regexp.MustCompile(`typedef enum WGPU(\w+)`)
	flagsPattern     = regexp.MustCompile(`typedef WGPUFlags WGPU(\w+)`)
	enumerantPattern = regexp.MustCompile(`(WGPU([A-Za-z0-9]+)_(\w+))\s*=\s*([^,;}]+)`)
	callbackPattern  = regexp.MustCompile(`typedef (void) \(\*WGPU(\w+Callback)\)\(([^)]*)\)`)
	functionPattern  = regexp.MustCompile(`(\w[\w *]*?)\s*\bwgpu(\w+)\(([^)]*)\)`)
	structPattern    = regexp.MustCompile(`typedef struct WGPU(\w+)\s*\{((?:[^{}]|\{[^{}]*\})*)\}`)
	unionPattern     = regexp.MustCompile(`union\s*\{([^{}]*)\}`)
	wordPattern      = regexp.MustCompile(`\w+|\*`)
)

// readHeader reads wgpu.h, and the webgpu.h beside it.
func readHeader(path string, renamed map[string]string) (*header, error) {
	text, err := cc("", "-E", "-P", path)
	if err != nil {
		return nil, err
	}
	h := &header{renamed: renamed, signatures: map[string]string{}, types: map[string]*cType{
		"uint8_t": scalar("uint8", 1), "uint16_t": scalar("uint16", 2),
		"uint32_t": scalar("uint32", 4), "uint64_t": scalar("uint64", 8),
		"int": scalar("int32", 4), "int32_t": scalar("int32", 4), "size_t": scalar("uintptr", 8),
		"float": scalar("float32", 4), "double": scalar("float64", 8), "Bool": scalar("Bool", 4),
	}}
	h.parseScalars(text)
	h.parseSignatures(text)
	if err := cmp.Or(h.parseEnumerants(text), h.parseStructs(text)); err != nil {
		return nil, err
	}
	var asserts strings.Builder
	for _, claim := range h.claims {
		fmt.Fprintf(&asserts, "_Static_assert(%s, %q);\n", claim, claim)
	}
	if _, err := cc(asserts.String(), "-fsyntax-only", "-include", "stddef.h", "-include", path, "-"); err != nil {
		return nil, fmt.Errorf("the C compiler reads the header otherwise: %w", err)
	}
	return h, nil
}

func cc(input string, args ...string) (string, error) {
	var messages bytes.Buffer
	cmd := exec.Command("cc", append([]string{"-x", "c"}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Stderr = &messages
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("cc: %w\n%s", err, messages.Bytes())
	}
	return string(output), nil
}

func (h *header) rename(name string) string {
	name = strings.TrimPrefix(name, "WGPU")
	return cmp.Or(h.renamed[name], name)
}

func (h *header) claim(format string, args ...any) {
	h.claims = append(h.claims, fmt.Sprintf(format, args...))
}

func (h *header) parseScalars(text string) {
	for _, m := range handlePattern.FindAllStringSubmatch(text, -1) {
		h.types[m[1]] = scalar(m[1], pointerSize)
	}
	for _, m := range callbackPattern.FindAllStringSubmatch(text, -1) {
		h.types[m[2]] = scalar("uintptr", pointerSize)
	}
	for pattern, size := range map[*regexp.Regexp]int{enumPattern: 4, flagsPattern: 8} {
		for _, m := range pattern.FindAllStringSubmatch(text, -1) {
			h.types[h.rename(m[1])] = &cType{kind: enumKind, size: size, align: size}
			h.claim("sizeof(WGPU%s) == %d", m[1], size)
		}
	}
}

// parseEnumerants files each under the prefix of its name, which is how wgpu.h adds to SType.
func (h *header) parseEnumerants(text string) error {
	for _, m := range enumerantPattern.FindAllStringSubmatch(text, -1) {
		cName, expression := m[1], m[4]
		// Literals, shifts and ors mean the same in Go.
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, expression)
		if err != nil {
			return fmt.Errorf("%s: %w", cName, err)
		}
		value, _ := constant.Uint64Val(result.Value)
		e := enumerant{enum: h.rename(m[2]), name: h.rename(m[3]), value: value}
		if e.name == "Force32" {
			continue // It only fixes the type's size.
		}
		h.enumerants = append(h.enumerants, e)
		h.claim("(%s) == %d", expression, value)
	}
	return nil
}

// enumerant returns the first of a name. That is webgpu.h's, where wgpu.h has one too.
// Case does not count: Rg16Unorm became RG16Unorm.
func (h *header) enumerant(enum, name string) (value uint64, ok bool) {
	i := slices.IndexFunc(h.enumerants, func(e enumerant) bool { return e.enum == enum && strings.EqualFold(e.name, name) })
	if i < 0 {
		return 0, false
	}
	return h.enumerants[i].value, true
}

// words splits a declaration into names and stars, without what has no bearing on layout.
func words(declaration string) []string {
	return slices.DeleteFunc(wordPattern.FindAllString(declaration, -1), func(word string) bool {
		return word == "const" || word == "struct"
	})
}

func (h *header) parseSignatures(text string) {
	for _, m := range append(functionPattern.FindAllStringSubmatch(text, -1), callbackPattern.FindAllStringSubmatch(text, -1)...) {
		signature := words(m[1])
		for parameter := range strings.SplitSeq(m[3], ",") {
			declaration := words(parameter)
			signature = append(signature, declaration[:max(len(declaration)-1, 0)]...) // without its name
		}
		for i, word := range signature {
			signature[i] = h.rename(word)
		}
		h.signatures[m[2]] = strings.Join(signature, " ")
	}
}

func compareSignatures(headers []*header, known []string) error {
	for i, older := range headers {
		for _, newer := range headers[i+1:] {
			for name, was := range older.signatures {
				is, ok := newer.signatures[name]
				if ok && is != was && !slices.Contains(known, name) {
					return fmt.Errorf("%s has the types (%s) in %s, and (%s) in %s", name, was, older.release, is, newer.release)
				}
			}
		}
	}
	return nil
}

func (h *header) parseStructs(text string) error {
	for _, m := range structPattern.FindAllStringSubmatch(text, -1) {
		cName, body := "WGPU"+m[1], m[2]
		// A union has no name of its own, so it gets one.
		for i, union := range unionPattern.FindAllStringSubmatch(body, -1) {
			name := fmt.Sprint(m[1], "Union", i)
			t, err := h.layOut("", union[1])
			if err != nil {
				return fmt.Errorf("%s: %w", cName, err)
			}
			h.types[name] = t
			body = strings.Replace(body, union[0], name, 1)
		}
		t, err := h.layOut(cName, body)
		if err != nil {
			return fmt.Errorf("%s: %w", cName, err)
		}
		h.claim("sizeof(%s) == %d", cName, t.size)
		if m[1] == "StringView" {
			t = scalar("String", t.size)
		}
		h.types[h.rename(cName)] = t
	}
	return nil
}

// layOut places the fields of the struct with the given name, or of a union if that is empty.
func (h *header) layOut(cName, body string) (*cType, error) {
	t := &cType{kind: structKind, align: 1}
	for declaration := range strings.SplitSeq(body, ";") {
		parts := words(declaration)
		if len(parts) == 0 {
			continue
		}
		cField := parts[len(parts)-1]
		f := field{name: h.rename(cField), typ: h.rename(parts[0]), pointer: slices.Contains(parts, "*")}
		member := h.types[f.typ]
		if f.pointer {
			member = scalar("", pointerSize)
		}
		if member == nil || strings.ContainsAny(declaration, "[:,(") {
			return nil, fmt.Errorf("cannot lay out %q", strings.TrimSpace(declaration))
		}
		f.size = member.size
		if cName != "" {
			f.offset = roundUp(t.size, member.align)
			h.claim("offsetof(%s, %s) == %d", cName, cField, f.offset)
		}
		t.fields = append(t.fields, f)
		t.size = max(t.size, f.offset+f.size)
		t.align = max(t.align, member.align)
	}
	t.size = roundUp(t.size, t.align)
	return t, nil
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
