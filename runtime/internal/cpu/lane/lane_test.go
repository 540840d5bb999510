package lane

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const testLanes = 208

var edgeWords = []uint32{
	0, 1, 2, 3, 7, 31, 32, 33, 0xffff, 0x10000, 0x1000001, 0x7fffffff, 0x80000000, 0x80000001, 0xffffff7f, 0xffffff80, True,
	word(0.5), word(-0.5), word(1.5), word(2.5), word(-3.7), word(2049), word(65504), word(65520), word(6e-8), word(2.9e-8),
	word(1 << 31), word(-1 << 31), word(1 << 32), word(3e9), word(1e30), word(-1e30),
	word(float32(math.Inf(1))), word(float32(math.Inf(-1))), word(float32(math.NaN())),
}

func randomWord(r *rand.Rand, _ int) uint32 {
	if r.IntN(3) == 0 {
		return r.Uint32()
	}
	return edgeWords[r.IntN(len(edgeWords))]
}

// randomAddresses returns one of the patterns that Load and Store tell apart.
func randomAddresses(r *rand.Rand) func(*rand.Rand, int) uint32 {
	base := 4 * r.Uint32N(100)
	return []func(*rand.Rand, int) uint32{
		randomWord,
		func(_ *rand.Rand, lane int) uint32 { return base + 4*uint32(lane) },
		func(_ *rand.Rand, lane int) uint32 { return base + 32*uint32(lane/8) },
		func(_ *rand.Rand, lane int) uint32 { return 4*uint32(lane) - base },
		func(r *rand.Rand, _ int) uint32 { return 4 * r.Uint32N(200) },
	}[r.IntN(5)]
}

// randomCase returns a unit in a random state, and an instruction for it.
func randomCase(r *rand.Rand, op Op) (*Unit, Instr) {
	u := NewUnit(4*testLanes, testLanes)
	u.Memory = [][]byte{nil, make([]byte, r.IntN(3)*r.IntN(500))}
	for i := range u.Memory[1] {
		u.Memory[1][i] = byte(r.Uint32())
	}
	var active Mask
	lo, density := r.IntN(testLanes), r.Float64()*2
	active.Add(lo)
	hi := min(lo+r.IntN(2*testLanes), testLanes)
	for lane := lo; lane < hi; lane++ {
		if r.Float64() < density {
			active.Add(lane)
		}
	}
	u.Resume(&active)

	allUniform := op != Blend && op != Store && op != StoreF16 && r.IntN(5) == 0
	operand := func(n uint32, uniform bool, next func(*rand.Rand, int) uint32) Operand {
		if uniform || allUniform {
			u.Set(Uniform(n*testLanes), next(r, r.IntN(testLanes)))
			return Uniform(n * testLanes)
		}
		for lane := range testLanes {
			u.Row(Varying(n * testLanes))[lane] = next(r, lane)
		}
		return Varying(n * testLanes)
	}
	a, b, c := randomWord, randomWord, randomWord
	uniformC := r.IntN(2) == 0
	switch op {
	case Select:
		c = func(r *rand.Rand, _ int) uint32 { return Bool(r.IntN(2) == 0) }
	case StopIfTrue, StopIfFalse:
		// Few lanes would stop it, so that it matters whether those are active.
		a = func(r *rand.Rand, _ int) uint32 { return Bool((r.IntN(64) == 0) == (op == StopIfTrue)) }
	case Exp:
		a = func(r *rand.Rand, _ int) uint32 { return word(MaxExp * (2*r.Float32() - 1)) }
	case Exp2:
		a = func(r *rand.Rand, _ int) uint32 { return word(MaxExp2 * (2*r.Float32() - 1)) }
	case Sine:
		a = func(r *rand.Rand, _ int) uint32 { return word(float32(math.Ldexp(2*r.Float64()-1, 13-r.IntN(20)))) }
	case Unorm8, PackUnorm8:
		b = func(r *rand.Rand, _ int) uint32 { return 8 * r.Uint32N(4) }
	case Load, Store, LoadF16, StoreF16:
		a = randomAddresses(r)
		if words := a; op == LoadF16 || op == StoreF16 {
			a = func(r *rand.Rand, lane int) uint32 { return words(r, lane) / 4 * 2 }
		}
		c = func(*rand.Rand, int) uint32 { return 1 }
		uniformC = true
	}
	imm := 2 * r.Uint32N(16)
	if op == mixUnorm8 {
		imm = r.Uint32N(4)
	}
	in := Instr{
		Op: op, Imm: imm, Dst: operand(0, false, randomWord),
		A: operand(1, r.IntN(2) == 0, a), B: operand(2, r.IntN(2) == 0, b), C: operand(3, uniformC, c),
	}
	// A result often takes the place of an operand that nothing needs afterward.
	if reused := []Operand{in.Dst, in.A, in.B, in.C}[r.IntN(4)]; reused.IsUniform() == in.Dst.IsUniform() {
		in.Dst = reused
	}
	return &u, in
}

func TestRunMatchesPortable(t *testing.T) {
	for op := Move; op < numOps; op++ {
		for seed := range uint64(300) {
			got, in := randomCase(rand.New(rand.NewPCG(seed, 1)), op)
			want, _ := randomCase(rand.New(rand.NewPCG(seed, 1)), op)
			code := Assemble([]Instr{in})
			got.Run(code, 0)
			want.runPortable(code.instrs)
			if got.stoppedAt != want.stoppedAt {
				t.Fatalf("op %d, seed %d: it stopped at %d, want %d", op, seed, got.stoppedAt, want.stoppedAt)
			}
			if !bytes.Equal(got.Memory[1], want.Memory[1]) {
				t.Fatalf("op %d, seed %d: memory is\n%v, want\n%v", op, seed, got.Memory[1], want.Memory[1])
			}
			if words := got.granule(in.Dst, 0); in.Dst.IsUniform() && slices.Min(words[:]) != slices.Max(words[:]) {
				t.Fatalf("op %d, seed %d: the words of a uniform result are %x", op, seed, *words)
			}
			floatResult := AddF <= op && op <= Round || RoundF16 <= op && op <= MulAddH || op == mixUnorm8
			for lane := range testLanes {
				g, w := got.At(in.Dst, lane), want.At(in.Dst, lane)
				if g != w && (got.IsActive(lane) || op == Blend) && (!floatResult || !isNaN(g) || !isNaN(w)) {
					t.Fatalf("op %d of %#x, %#x, %#x: got %#x, want %#x", op, got.At(in.A, lane), got.At(in.B, lane), got.At(in.C, lane), g, w)
				}
			}
		}
	}
}

// The assembly divides and rounds in its own way, which must be exact at every step.
func TestEveryUnorm8Step(t *testing.T) {
	u := NewUnit(3*Granule, Granule)
	u.Activate(Granule)
	x, zero, result := Uniform(0), Uniform(Granule), Uniform(2*Granule)
	check := func(op Op, a uint32) {
		u.Set(x, a)
		u.Run(Assemble([]Instr{{Op: op, Dst: result, A: x, B: zero, C: zero}}), 0)
		if got, want := u.At(result, 0), op.Eval(a, 0, 0); got != want {
			t.Errorf("op %d of %#x: got %#x, want %#x", op, a, got, want)
		}
	}
	for level := range uint32(256) {
		check(Unorm8, level)
		threshold := word((float32(level) + 0.5) / 255)
		for a := threshold - 2; a <= threshold+2; a++ {
			check(PackUnorm8, a)
		}
	}
}

func TestSplitAndResume(t *testing.T) {
	for seed := range uint64(300) {
		u, in := randomCase(rand.New(rand.NewPCG(seed, 2)), Select)
		keep := seed%2 == 0
		before := slices.Collect(u.Active())
		var stay, leave []int
		for _, lane := range before {
			if (u.At(in.C, lane) != 0) == keep {
				stay = append(stay, lane)
			} else {
				leave = append(leave, lane)
			}
		}
		check := func(after string, want []int) {
			if got := slices.Collect(u.Active()); !slices.Equal(got, want) || u.Idle() != (len(want) == 0) {
				t.Fatalf("seed %d, after %s: active lanes are %v, want %v", seed, after, got, want)
			}
		}
		want := Mixed
		if len(stay) == 0 || len(leave) == 0 {
			want = AllFalse
			if u.At(in.C, before[0]) != 0 {
				want = AllTrue
			}
			stay, leave = before, nil
		}
		var parked Mask
		if got := u.Split(in.C, keep, &parked); got != want {
			t.Fatalf("seed %d: the verdict is %d, want %d", seed, got, want)
		}
		check("Split", stay)
		u.Swap(&parked)
		check("Swap", leave)
		u.Park(&parked)
		check("Park", nil)
		u.Resume(&parked)
		check("Resume", before)
	}
}

func TestFindSignsMatchesPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	bools := make([]uint32, Max)
	for i := range bools {
		bools[i] = Bool(r.IntN(2) == 0)
	}
	var got, want Mask
	findSigns(got[:], bools)
	findSignsPortable(want[:], bools)
	if got != want {
		t.Errorf("got %x, want %x", got, want)
	}
}

func BenchmarkMulAdd(b *testing.B) {
	for _, lanes := range []int{16, 256} {
		u, size := NewUnit(4*lanes, lanes), uint32(lanes)
		u.Activate(lanes)
		code := Assemble(slices.Repeat([]Instr{{Op: MulAddF, A: Varying(size), B: Varying(2 * size), C: Uniform(3 * size)}}, 10))
		for name, run := range map[string]func([]Instr){"best": u.run, "portable": u.runPortable} {
			b.Run(fmt.Sprint(name, "/lanes=", lanes), func(b *testing.B) {
				for b.Loop() {
					run(code.instrs)
				}
			})
		}
	}
}
