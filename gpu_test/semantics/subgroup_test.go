package semantics

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

const subgroupSource = `
enable subgroups;
struct Lane {
  subgroup: u32, lane: u32, value: i32,
  add: i32, before: i32, through: f32, mul: u32, mulBefore: u32, mulThrough: u32,
  least: i32, most: i32, mostUnsigned: u32, and: i32, or: i32, xor: i32,
  all_: u32, any_: u32, elected: u32, ballot: array<u32, 4>,
  oddSum: i32,
}
@group(0) @binding(0) var<storage, read_write> lanes: array<Lane>;

@compute @workgroup_size(100)
fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_invocation_id) lane: u32) {
  let l = &lanes[i];
  let v = l.value;
  l.subgroup = subgroupBroadcastFirst(i);
  l.lane = lane;
  l.add = subgroupAdd(v);
  l.before = subgroupExclusiveAdd(v);
  l.through = subgroupInclusiveAdd(f32(v));
  l.mul = subgroupMul(u32(v) | 1);
  l.mulBefore = subgroupExclusiveMul(u32(v) | 1);
  l.mulThrough = subgroupInclusiveMul(vec2(1, u32(v) | 1)).y;
  l.least = subgroupMin(v);
  l.most = subgroupMax(v);
  l.mostUnsigned = subgroupMax(u32(v));
  l.and = subgroupAnd(v);
  l.or = subgroupOr(v);
  l.xor = subgroupXor(v);
  l.all_ = u32(subgroupAll(v > -45));
  l.any_ = u32(subgroupAny(v > 45));
  l.elected = u32(subgroupElect());
  let ballot = subgroupBallot(v < 0);
  l.ballot = array(ballot.x, ballot.y, ballot.z, ballot.w);
  @diagnostic(off, subgroup_uniformity) if (v & 1) == 1 { l.oddSum = subgroupAdd(v); }
}`

type lane struct {
	Subgroup, Lane             uint32
	Value, Add, Before         int32
	Through                    float32
	Mul, MulBefore, MulThrough uint32
	Least, Most                int32
	MostUnsigned               uint32
	And, Or, Xor               int32
	All, Any, Elected          uint32
	Ballot                     [4]uint32
	OddSum                     int32
}

// TestSubgroups takes the device's word for which invocations form a subgroup.
// With 100 of them, the last subgroup is partial at most sizes.
func TestSubgroups(t *testing.T) {
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		lanes := make([]lane, 100)
		for i := range lanes {
			lanes[i].Value = int32(i*37%101 - 50)
		}
		dispatch(t, device, subgroupSource, pipeline.Workgroups(1), pipeline.Bindings{"lanes": lanes})
		subgroups := map[uint32][]lane{}
		for _, l := range lanes {
			subgroups[l.Subgroup] = append(subgroups[l.Subgroup], l)
		}
		if most := 100/device.Adapter().SubgroupMinSize + 1; len(subgroups) > int(most) {
			t.Fatalf("there are %d subgroups, want at most %d", len(subgroups), most)
		}
		for _, l := range lanes {
			equal(t, l, expected(l, subgroups[l.Subgroup]))
			if t.Failed() {
				return
			}
		}
	})
}

func expected(of lane, subgroup []lane) lane {
	want := lane{
		Subgroup: of.Subgroup, Lane: of.Lane, Value: of.Value, Through: float32(of.Value),
		Mul: 1, MulBefore: 1, MulThrough: uint32(of.Value) | 1, Least: of.Value, Most: of.Value, And: -1, All: 1, Elected: 1,
	}
	for _, l := range subgroup {
		v, factor := l.Value, uint32(l.Value)|1
		want.Add += v
		want.Mul *= factor
		want.Least, want.Most, want.MostUnsigned = min(want.Least, v), max(want.Most, v), max(want.MostUnsigned, uint32(v))
		want.And, want.Or, want.Xor = want.And&v, want.Or|v, want.Xor^v
		if l.Lane < of.Lane {
			want.Before += v
			want.Through += float32(v)
			want.MulBefore *= factor
			want.MulThrough *= factor
			want.Elected = 0
		}
		if v <= -45 {
			want.All = 0
		}
		if v > 45 {
			want.Any = 1
		}
		if v < 0 {
			want.Ballot[l.Lane/32] |= 1 << (l.Lane % 32)
		}
		want.OddSum += v * (v & of.Value & 1)
	}
	return want
}
