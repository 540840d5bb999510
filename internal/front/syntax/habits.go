package syntax

import "strings"

// wordHelp has the cure for words that start something in other languages, or
// did in early drafts of WGSL.
var wordHelp = map[string]string{
	"as":            "convert by calling the type, as in 'f32(x)'",
	"do":            "write 'loop { ... continuing { break if !condition; } }'",
	"elif":          "write 'else if'",
	"elseif":        "write 'else if'",
	"fallthrough":   "cases never fall through; list the selectors together, as in 'case 1, 2: { ... }'",
	"func":          "a function starts with 'fn'",
	"function":      "a function starts with 'fn'",
	"import":        "an import stands at the top of a WESL file",
	"in":            "inputs are parameters of the entry point, as in '@location(0) uv: vec2f'",
	"layout":        "write attributes instead, as in '@group(0) @binding(0)' or '@location(0)'",
	"mut":           "a variable that can change is declared with 'var'",
	"out":           "outputs are returned by the entry point, as in '-> @location(0) vec4f'",
	"precision":     "remove the line: WGSL has no precision qualifiers",
	"shared":        "memory that a workgroup shares is declared with 'var<workgroup>'",
	"static_assert": "write 'const_assert'",
	"type":          "a type is given another name with 'alias'",
	"typedef":       "write 'alias Name = f32;'",
	"uniform":       "write '@group(0) @binding(0) var<uniform> name: Type;'",
}

var characterHelp = map[rune]string{
	'"':  "WGSL has no strings",
	'\'': "WGSL has no strings",
	'#':  "WGSL has no preprocessor; use a 'const' or an 'override'",
	'$':  "if this is a placeholder, it was not filled in; an 'override' can take its place",
}

// ForeignType returns WGSL's spelling of a type of GLSL or HLSL, or "".
func ForeignType(name string) string {
	if wgsl, ok := foreignScalars[name]; ok {
		return wgsl
	}
	base := strings.TrimRight(name, "234x")
	switch size := name[len(base):]; {
	case len(size) == 1 && size != "x" && base == "mat":
		return "mat" + size + "x" + size + "f"
	case len(size) == 1 && size != "x" && foreignVectors[base] != "":
		return "vec" + size + foreignVectors[base]
	case len(size) == 3 && Fixed("mat"+size) != 0 && (base == "mat" || base == "float"):
		return "mat" + size + "f"
	}
	return ""
}

var foreignScalars = map[string]string{
	"float": "f32", "half": "f16", "int": "i32", "uint": "u32",
	"sampler2D": "texture_2d<f32>", "sampler3D": "texture_3d<f32>", "samplerCube": "texture_cube<f32>",
}

// foreignVectors maps the start of a vector's name to the end of WGSL's.
var foreignVectors = map[string]string{
	"vec": "f", "ivec": "i", "uvec": "u", "bvec": "<bool>",
	"float": "f", "half": "h", "int": "i", "uint": "u", "bool": "<bool>",
}
