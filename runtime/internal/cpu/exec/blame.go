package exec

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A blame is innocent, or 1 + an index in the runner's incidents, perhaps with lasting set.
const (
	innocent = 0
	// The blame for a NaN or an infinity ends where a result is finite again, as that of
	// 1 / inf is. A lasting one does not: its value may be anything on another device.
	lasting = 1 << 31
)

// An incident is one evaluation that made a NaN or an infinity from finite operands, or
// whose result WGSL leaves open.
type incident struct {
	scene
	operands []float64
	result   float64
	open     string // why the result is open, if it is
}

// A scene is an operation in one invocation.
type scene struct {
	suspect *suspect
	lane    int
}

// incidents are those of one batch of invocations.
type incidents struct {
	list   []incident
	latest map[scene]uint32
}

// maxIncidents bounds the memory of a long loop that makes NaNs and guards against them.
// Past it, an earlier incident of the same scene stands for a new one.
const maxIncidents = 1 << 16

func (all *incidents) reset() {
	all.list = all.list[:0]
	clear(all.latest)
}

// add returns the blame for an incident.
func (all *incidents) add(in incident) uint32 {
	if blame, ok := all.latest[in.scene]; ok && len(all.list) >= maxIncidents {
		return blame
	}
	if all.latest == nil {
		all.latest = map[scene]uint32{}
	}
	all.list = append(all.list, in)
	all.latest[in.scene] = uint32(len(all.list))
	return uint32(len(all.list))
}

// numbers locates the scalars of one value among the inputs of a native.
type numbers struct {
	first, count int
	words        int // of each scalar
	scalar       ir.Scalar
	float        bool
}

func numbersOf(t *ir.Type, first, words int) numbers {
	if t.Kind == ir.KindStruct { // of frexp or modf, which make no NaN
		return numbers{first: first, count: words, words: 1}
	}
	count := int(t.Count)
	if t.Kind == ir.KindMatrix {
		count *= int(t.Rows())
	}
	return numbers{first: first, count: count, words: words / count, scalar: t.Scalar, float: t.Scalar.IsFloat()}
}

// at returns scalar k in a lane.
func (n numbers) at(u *lane.Unit, in []lane.Operand, k, i int) float64 {
	in = in[n.first+k*n.words:]
	word := u.At(in[0], i)
	switch {
	case n.float && n.words == 2:
		return math.Float64frombits(uint64(word) | uint64(u.At(in[1], i))<<32)
	case n.float:
		return widen(word)
	case n.words == 2:
		return float64(int64(uint64(word) | uint64(u.At(in[1], i))<<32))
	case n.scalar == ir.ScalarI32:
		return float64(int32(word))
	default:
		return float64(word)
	}
}

// A suspect is an operation that the trap watches.
type suspect struct {
	op            ir.Op
	span          ir.Span
	result        numbers
	operands      []numbers
	componentwise bool
	neighbors     int // the size of the run of lanes whose operands a result depends on
}

// judge is the suspect's native. Its inputs are the words of the result and the operands, then
// their blames, and last the suspicion. It gives a blame for each scalar of the result.
func (s *suspect) judge(r *Runner, in, out []lane.Operand) {
	u := &r.unit
	for _, blames := range out {
		clear(u.Row(blames))
	}
	suspicion := in[len(in)-1]
	if suspicion.IsUniform() && u.At(suspicion, 0) == 0 {
		return
	}
	for i := range u.Active() {
		if u.At(suspicion, i) == 0 {
			continue
		}
		for k, blames := range out {
			u.Row(blames)[i] = s.blame(r, in[:len(in)-1], k, i)
		}
	}
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// blame returns that of component k of the result, in lane i.
func (s *suspect) blame(r *Runner, in []lane.Operand, k, i int) uint32 {
	u := &r.unit
	result := s.result.at(u, in, k, i)
	spoilt := !isFinite(result)

	var buffer [16]float64
	own := buffer[:0] // this lane's operands
	inherited := uint32(innocent)
	allFinite := true
	first, end := i, i+1
	if spoilt {
		first = i &^ (s.neighbors - 1)
		end = first + s.neighbors
	}
	for from := first; from < end; from++ {
		if !u.IsActive(from) {
			continue
		}
		for _, operand := range s.operands {
			for n := range operand.count {
				if s.componentwise && operand.count > 1 && n != k {
					continue
				}
				x := operand.at(u, in, n, from)
				allFinite = allFinite && isFinite(x)
				if from == i {
					own = append(own, x)
				}
				blame := u.At(in[len(in)/2+operand.first+n*operand.words], from)
				if blame != innocent && s.hides(x) {
					blame |= lasting
				}
				if spoilt || blame&lasting != 0 {
					inherited = earlier(inherited, blame)
				}
			}
		}
	}
	if inherited != innocent || !allFinite {
		return inherited
	}

	var open string
	if s.operands[0].float {
		open = whyOpen(s.op, own)
	}
	if !spoilt && open == "" {
		return innocent
	}
	blame := r.incidents.add(incident{scene{s, i}, append([]float64(nil), own...), result, open})
	if open != "" {
		blame |= lasting
	}
	return blame
}

// hides reports whether the operation keeps a spoilt operand x in a result that is no float.
func (s *suspect) hides(x float64) bool {
	keepsInfinity := s.op == ir.OpPack2x16float || s.op == ir.OpFrexp || s.op == ir.OpModf
	return !s.result.float && (math.IsNaN(x) || keepsInfinity && math.IsInf(x, 0))
}

// earlier returns the blame whose incident came first. It lasts if either does.
func earlier(a, b uint32) uint32 {
	if a == innocent || b == innocent {
		return a | b
	}
	return min(a&^lasting, b&^lasting) | (a|b)&lasting
}

// whyOpen says why WGSL leaves the result for some finite floats to the device, or returns "".
func whyOpen(op ir.Op, x []float64) string {
	const maxF16 = 65504
	switch {
	case op == ir.OpPow && x[0] < 0:
		return "the base is negative"
	case op == ir.OpPow && x[0] == 0 && x[1] <= 0:
		return "the base is zero, and the exponent is not positive"
	case op == ir.OpAtan2 && x[0] == 0 && x[1] == 0:
		return "the origin has no angle"
	case op == ir.OpClamp && x[1] > x[2]:
		return "the low bound is above the high one"
	case op == ir.OpSmoothstep && x[0] == x[1]:
		return "the edges are equal"
	case op == ir.OpQuantizeToF16 && math.Abs(x[0]) > maxF16,
		op == ir.OpPack2x16float && max(math.Abs(x[0]), math.Abs(x[1])) > maxF16:
		return "an f16 cannot hold it"
	}
	return ""
}

// describeBlame returns the first line of the trap's report.
func (r *Runner) describeBlame(blame uint32) string {
	in := &r.incidents.list[blame&^lasting-1]
	s := in.suspect
	bits := 32
	if s.operands[0].words == 2 || !s.operands[0].float {
		bits = 64
	}
	operands := make([]string, len(in.operands))
	for i, x := range in.operands {
		operands[i] = strconv.FormatFloat(x, 'g', -1, bits)
	}
	text := strings.Join(strings.Fields(r.program.stage.Module.Source.Slice(s.span)), " ")
	outcome := fmt.Sprint("gives ", in.result)
	if in.open != "" {
		outcome = "differs between devices, as " + in.open + ","
	}
	return fmt.Sprintf("%s: '%.80s' %s for (%s) in %s",
		r.program.position(s.span), text, outcome, strings.Join(operands, ", "), r.invocation(r.group, in.lane))
}
