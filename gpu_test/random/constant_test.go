package random

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// forms holds the ways to make an expression of each type. In a form, $ and a
// letter stand for an operand: i32, u32, f32, bool, a vector of four in capitals,
// s for a u32 below 32, and q for a small multiple of a quarter. Floats stay so
// short that every result is exact, and so the same on every device.
var forms = map[byte][]string{
	'i': {
		"($i + $i)", "($i - $i)", "($i * $i)", "($i / $i)", "($i % $i)", "-($i)", "($i >> $s)", "($i << $s)", "($i ^ ~$i)",
		"abs($i)", "sign($i)", "clamp($i, $i, $i)", "firstLeadingBit($i)", "extractBits($i, $s, $s)", "dot4I8Packed($u, $u)",
		"i32($u)", "i32($f)", "i32($f * 16)", "i32($q * 0x1p30)", "dot($I, $I)", "$I[$u % 4]", "select($i, $i, $b)", "frexp($q + 32).exp",
	},
	'u': {
		"($u + $u)", "($u - $u)", "($u * $u)", "($u / $u)", "($u % $u)", "($u >> $s)", "($u << $s)", "($u & $u)", "($u | $u)",
		"min($u, $u)", "countOneBits($u)", "countLeadingZeros($u)", "countTrailingZeros($u)", "firstTrailingBit($u)", "reverseBits($u)",
		"insertBits($u, $u, $s, $s)", "extractBits($u, $s, $s)", "dot4U8Packed($u, $u)", "pack4xI8($I)", "pack4xI8Clamp($I)", "pack4xU8Clamp($U)",
		"bitcast<u32>($i)", "u32($b)", "u32($f)", "u32($q * 0x1p30)", "$U.z", "pack2x16float(vec2($q, $q))",
	},
	'f': {
		"($f + $f)", "($f - $f)", "($q * $q)", "-($f)", "abs($f)", "sign($f)", "floor($f)", "ceil($f)", "round($f)", "trunc($f)", "fract($f)",
		"max($f, $f)", "saturate($f)", "step($f, $f)", "modf($f).whole", "fma($q, $q, $f)", "ldexp($q, $i % 3)", "f32($i % 1024)",
		"dot(vec2($q, $q), vec2($q, $q))", "determinant(mat2x2($q, $q, $q, $q))", "(mat2x2($q, $q, $q, $q) * vec2($q, $q)).y",
	},
	'b': {"($i < $i)", "($u >= $u)", "($f <= $f)", "($f != $f)", "($b && $b)", "($b || !$b)", "bool($i)", "any($I > $I)", "all($U != $U)"},
	'I': {"vec4($i, $I.wx, $i)", "($I / $i)", "($i % $I)", "max($I, $I)", "unpack4xI8($u)", "vec4i($U)", "select($I, $I, $U < $U)"},
	'U': {"vec4($u)", "($U * $u)", "($U >> ($U % 32))", "$U.wzxx", "unpack4xU8($u)", "firstLeadingBit($U)"},
}

var operandPattern = regexp.MustCompile(`\$.`)

// A twin is an expression written twice: over literals, and over the same
// values loaded from memory.
type twin struct{ constant, loaded string }

type twinMaker struct {
	dice
	forms map[byte][]string
	words []uint32
}

func (m *twinMaker) make(kind byte, depth int) twin {
	if depth == 0 || m.forms[kind] == nil {
		return m.leaf(kind)
	}
	return m.expand(pick(m.dice, m.forms[kind]...), depth-1)
}

func (m *twinMaker) expand(form string, depth int) (t twin) {
	texts := operandPattern.Split(form, -1)
	for i, operand := range operandPattern.FindAllString(form, -1) {
		part := m.make(operand[1], depth)
		t.constant += texts[i] + part.constant
		t.loaded += texts[i] + part.loaded
	}
	return twin{t.constant + texts[len(texts)-1], t.loaded + texts[len(texts)-1]}
}

func (m *twinMaker) leaf(kind byte) twin {
	word, typ := m.word(), "u32"
	switch kind {
	case 'b':
		return m.expand("($u < $u)", 0)
	case 'I':
		return m.expand("vec4($i, $i, $i, $i)", 0)
	case 'U':
		return m.expand("vec4($u, $u, $u, $u)", 0)
	case 'l', 'm', 'd':
		return m.expand(wideLeaves[kind], 0)
	case 'i':
		typ = "i32"
	case 's':
		word %= 32
	case 'f', 'q':
		word, typ = math.Float32bits(float32(m.IntN(129)-64)/4), "f32"
	}
	m.words = append(m.words, word)
	return twin{fmt.Sprintf("bitcast<%s>(%#xu)", typ, word), fmt.Sprintf("bitcast<%s>(memory[%d])", typ, len(m.words)-1)}
}

func TestConstants(t *testing.T) { checkConstants(t, "", forms, "$u", "u32($i)") }

// checkConstants compares twins that start from one of the roots, which are forms of a u32.
func checkConstants(t *testing.T, directives string, forms map[byte][]string, roots ...string) {
	const count = 40
	eachSeed(t, func(t *testing.T, device *runtime.Device, d dice) {
		m := twinMaker{d, forms, make([]uint32, 2*count)}
		var twins []twin
		var body strings.Builder
		for tries := 0; len(twins) < count; tries++ {
			if tries > 10*count {
				t.Fatal("nearly every constant expression is rejected")
			}
			// Much that is defined at run time, such as division by zero, is an error in a constant.
			e := m.expand(pick(d, roots...), 1+d.IntN(3))
			if _, err := shader.Compile("constant.wgsl", directives+"const c = "+e.constant+";"); err == nil {
				fmt.Fprintf(&body, "memory[%d] = %s;\nmemory[%d] = %s;\n", 2*len(twins), e.constant, 2*len(twins)+1, e.loaded)
				twins = append(twins, e)
			}
		}
		got := run(t, device, directives+"@group(0) @binding(0) var<storage, read_write> memory: array<u32>;\n"+
			"@compute @workgroup_size(1) fn main() {\n"+body.String()+"}", m.words)
		for i, e := range twins {
			if got != nil && got[2*i] != got[2*i+1] {
				t.Errorf("%s\nis %#x as a constant, and %#x on the device", e.constant, got[2*i], got[2*i+1])
			}
		}
	})
}
