package exec

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
)

const operandDecls = `enable f16;
const f = vec4f(0.25, -0.75, 0.5, 0.125); const g = vec4f(1.5, 2.25, 7.0, 1.125); const k = vec4f(-2.5, 3.5, 0.0, 100.3);
const h = vec4h(0.1, -3.3, 2.5, 40.0);
const i = vec4i(-7, 100, -2147483647, 0); const j = vec4i(2, -9, 5, 300);
const u = vec4u(7, 0x80f00001, 0, 1000); const v = vec4u(3, 1, 31, 9);
const p = vec4(true, false, true, false); const q = vec4(true, true, false, false);
const m = mat4x4f(f, g, k, g.wzyx); const n = mat2x4f(g, f);
`

var operandName = regexp.MustCompile(`\$(\w)`)

// Each expression is computed by the constant evaluator, and again from variables.
func TestBuiltinsMatchConstantEvaluation(t *testing.T) {
	expressions := strings.Split(`
		$f + $g; $f - 2; 3 * $g; $f / $g; $k % $g; -$f; $f * $g + $k; $f * $g - $k; $k - $f * $g; $h * $h + $h; $h / 3
		$i + $j; $j - $j.yzwx; $j * $j + $j; $i / $j; $i % $j; -$i; ~$i; $i & $j; $i | $j; $i ^ $j; $j << ($v % 8); $i >> $v
		$u / $v; $u % $v; $u / 8; $u % 8; $u >> $v; !$p; $p & $q; $p | $q; $p == $q; $p != $q
		$f < $k; $f <= $f; $f > $k; $f >= $k; $f == $f; $f != $k; $i < $j; $i >= $j; $u > $v; $u <= $v
		vec4i($k); vec4u($g); vec4f($i); vec4f($u); vec4f($p); vec4i($p); vec4<bool>($k); vec4<bool>($i); vec4h($k); vec4f($h); vec4u($j)
		bitcast<vec4u>($f); bitcast<vec2u>($h).xyxy; bitcast<vec4h>($u.xw); all($p); any($p); select($f, $g, $p); select($i, $j, $q.x)
		abs($f); abs($i); abs($u); sign($k); sign($i); min($f, $k); max($i, $j); min($u, $v); clamp($k, $f, $g); saturate($k)
		acos($f); acosh($g); asin($f); asinh($k); atan($k); atanh($f); atan2($f, $g); cos($k); cosh($f); sin($k); sinh($f); tan($f); tanh($k)
		exp($f); exp2($g); log($g); log2($g); pow($g, $f); sqrt($g); inverseSqrt($g); degrees($f); radians($k)
		ceil($k); floor($k); round($k); trunc($k); fract($k); quantizeToF16($k); fma($f, $g, $k); mix($f, $g, 0.3); step($f, $k); smoothstep($f, $g, $k)
		frexp($k).fract; frexp($k).exp; modf($k).fract; modf($k).whole; ldexp($f, $j % 7)
		countLeadingZeros($u); countTrailingZeros($u); countOneBits($i); reverseBits($u); firstLeadingBit($u); firstLeadingBit($i); firstTrailingBit($i)
		extractBits($u, $v.x, $v.w); extractBits($i, $v.y, $v.x); insertBits($u, $v, $v.x, $v.w); dot4U8Packed($u.y, $u.w); dot4I8Packed($u.y, $u.y)
		dot($f, $g); dot($j, $j); length($f); length($f.y); distance($f, $g); normalize($k); cross($f.xyz, $g.xyz).xyzz
		faceForward($f, $g, $k); faceForward($f, -$g, $k); reflect($f, $g); refract($f, normalize($g), 0.5); refract($f, normalize($g), 9.0)
		determinant($m); transpose($n)[2].xyxy; $m * $f; $f * $m; ($m * $n)[1]; $n * $f.xy; ($f * $n).xyxy; ($m + $m)[2]; ($m * 2.0)[3]; $m[$v.y]; $f[$v.x]
		pack4x8snorm($f); pack4x8unorm($f); pack2x16snorm($f.xy); pack2x16unorm($f.xz); pack2x16float($k.yw)
		pack4xI8($j); pack4xU8($u); pack4xI8Clamp($i); pack4xU8Clamp($u)
		unpack4x8snorm($u.y); unpack4x8unorm($u.y); unpack4xI8($u.y); unpack4xU8($u.y); unpack2x16snorm($u.y).xyxy; unpack2x16unorm($u.y).xyxy; unpack2x16float(0x3c00c500 + $u.x).xyxy`, "\n")
	for _, expression := range strings.Split(strings.Join(expressions[1:], ";"), ";") {
		// An operand that passes through memory is no constant to the builder either.
		source := operandDecls + outDecl + fmt.Sprintf(`
			@compute @workgroup_size(1) fn main() {
				var got = array(%s); const want = %s;
				for (var c = 0; c < 4; c++) {
					out[c] = bitcast<u32>(f32(vec4(got[0])[c])); out[4 + c] = bitcast<u32>(f32(vec4(want)[c]));
					out[8 + c] = u32(vec4(got[0])[c]); out[12 + c] = u32(vec4(want)[c]);
				}
			}`, operandName.ReplaceAllString(expression, "array($1, $1)[out[0]]"), operandName.ReplaceAllString(expression, "$1"))
		out := modes[0].run(t, stageOf(t, source), [3]uint32{1, 1, 1}, make([]uint32, 16))
		for c := range 4 {
			got, want := widen(out[c]), widen(out[4+c])
			if !(math.Abs(got-want) <= 1e-5*math.Abs(want)) || got == want && out[8+c] != out[12+c] {
				t.Errorf("component %d of %s: got %v (%#x), want %v (%#x)", c, strings.TrimSpace(expression), got, out[8+c], want, out[12+c])
			}
		}
	}
}
