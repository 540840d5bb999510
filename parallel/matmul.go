package parallel

import (
	"github.com/x448/float16"

	"github.com/glint/glint/pipeline"
)

// MatMul submits the product c = a · b, where c is m×n, a is m×k and b is k×n, and each
// is stored row by row. See [PlanMatMul].
func MatMul[T Float](c, a, b *pipeline.Buffer[T], m, n, k int) error {
	return PlanMatMul(c, a, b, m, n, k, MatMulOptions{}).Submit()
}

// MatMulOptions configure [PlanMatMul].
type MatMulOptions struct {
	// TransposeA says that a is stored as k×m, and TransposeB that b is stored as n×k.
	TransposeA, TransposeB bool
	// Add adds the product to what c holds.
	Add bool
	// Batch is the number of products, whose matrices follow each other in each buffer. Zero stands for 1.
	Batch int
}

// PlanMatMul plans a [MatMul], with options, and with operands of any mix of types. Sums
// have c's type, or f32 if that is f16. A buffer may be longer than its matrices. If m or
// n is 1, a kernel for a product with a vector is used. Two f16 operands use a GPU's matrix
// units, if the device was opened with [gpu.FeatureSubgroupMatrix].
func PlanMatMul[C, A, B Float](c *pipeline.Buffer[C], a *pipeline.Buffer[A], b *pipeline.Buffer[B], m, n, k int, o MatMulOptions) *Plan {
	p := &planner{operation: "matrix product"}
	p.require(min(m, n, k, o.Batch) >= 0, "m, n, k and Batch are %d, %d, %d and %d, and none may be negative", m, n, k, o.Batch)
	x := product{
		kernel: kernel{file: "product", element: elementOf[C](), a: elementOf[A](), b: elementOf[B]()},
		size:   [axes]int{alongBatch: max(o.Batch, 1), alongM: m, alongN: n, alongK: k},
		add:    o.Add,
	}
	x.c = p.matrices(arrayOf(p, "c", c), x.size, alongM, alongN, false)
	x.a = p.matrices(arrayOf(p, "a", a), x.size, alongM, alongK, o.TransposeA)
	x.b = p.matrices(arrayOf(p, "b", b), x.size, alongK, alongN, o.TransposeB)
	return p.plan(func() {
		if m == 0 || n == 0 {
			return
		}
		x.c.array = p.output(x.c.array)
		x.a.array = p.input(x.a.array)
		x.b.array = p.input(x.b.array)
		p.multiply(x)
	})
}

// The axes of a batch of products.
const (
	alongBatch = iota
	alongM
	alongN
	alongK
	axes
)

// A product is a batch of products, or a box cut from one.
type product struct {
	kernel  kernel
	size    [axes]int
	c, a, b operand
	add     bool
}

// An operand is the matrices that begin an array.
type operand struct {
	array
	strides [axes]int // in elements; zero for the axis that it does not have
}

// matrices checks that an array holds its operand, whose rows and columns run along two axes.
func (p *planner) matrices(a array, size [axes]int, rows, columns int, transposed bool) operand {
	if transposed {
		rows, columns = columns, rows
	}
	// In floats, where the product cannot wrap around.
	fits := float64(size[alongBatch])*float64(size[rows])*float64(size[columns]) <= float64(a.len())
	p.require(fits, "%s has %d elements, but needs %d × %d × %d", a.name, a.len(), size[alongBatch], size[rows], size[columns])
	if p.err != nil {
		return operand{}
	}
	var strides [axes]int
	strides[columns] = 1
	strides[rows] = size[columns]
	strides[alongBatch] = size[rows] * size[columns]
	return operand{a.slice(0, size[alongBatch]*strides[alongBatch]), strides}
}

// reach returns the elements from the operand's first to its last, in a box of some size.
func (o operand) reach(size [axes]int) span {
	last := 0
	for axis, stride := range o.strides {
		last += (size[axis] - 1) * stride
	}
	return span{0, min(last+1, o.len())}
}

// outermost returns the axis with the longest stride, of those that can be halved.
func (o operand) outermost(size [axes]int) int {
	var found, longest int
	for axis, stride := range o.strides {
		if size[axis] > 1 && stride > longest {
			found, longest = axis, stride
		}
	}
	return found
}

// halves cuts a product in two along an axis.
func (x product) halves(axis int) (first, second product) {
	first, second = x, x
	first.size[axis] /= 2
	second.size[axis] -= first.size[axis]
	second.add = x.add || axis == alongK
	for _, o := range []*operand{&second.c, &second.a, &second.b} {
		o.array = o.slice(first.size[axis]*o.strides[axis], o.len())
	}
	return first, second
}

// A productShape is the Shape of wesl/product.wesl.
type productShape struct {
	A, B, C              productStrides
	M, N, K, Add, Splits uint32
}

type productStrides struct{ Matrix, Outer, Inner uint32 }

func (o operand) stridesAlong(outer, inner int) productStrides {
	return productStrides{uint32(o.strides[alongBatch]), uint32(o.strides[outer]), uint32(o.strides[inner])}
}

// multiply records a product, in halves until each operand fits in a binding.
func (p *planner) multiply(x product) {
	for _, o := range []operand{x.c, x.a, x.b} {
		if o.reach(x.size).len() > p.bindingSize/o.size {
			first, second := x.halves(o.outermost(x.size))
			p.multiply(first)
			p.multiply(second)
			return
		}
	}

	m, n := x.size[alongM], x.size[alongN]
	shape := &productShape{
		A: x.a.stridesAlong(alongM, alongK), B: x.b.stridesAlong(alongN, alongK), C: x.c.stridesAlong(alongM, alongN),
		M: uint32(m), N: uint32(n), K: uint32(x.size[alongK]), Add: word(x.add),
	}
	bindings := pipeline.Bindings{"shape": shape, "c": x.c.at(x.c.reach(x.size))}
	if x.size[alongK] == 0 {
		bindings["a"], bindings["b"] = p.placeholder("a"), p.placeholder("b")
	} else {
		bindings["a"], bindings["b"] = x.a.at(x.a.reach(x.size)), x.b.at(x.b.reach(x.size))
	}

	k, thin := x.kernel, p.tuning.thin
	k.tile.lanes = thin.lanes
	half := elementOf[float16.Float16]()
	sumsInF32 := k.element == half || k.element == elementOf[float32]()
	if unit := p.tuning.unit; unit.side > 0 && min(m, n) >= unit.side && k.a == half && k.b == half && sumsInF32 {
		k.file = "tensor"
		k.tile.lanes = unit.lanes
		p.dispatch(k, pipeline.Workgroups(ceilDiv(n, tensorTile), ceilDiv(m, tensorTile), x.size[alongBatch]), bindings)
		return
	}
	if m > 1 && n > 1 {
		k.entry = "tiled"
		side := 8 * p.tuning.side // Each lane makes 8 × 8 elements.
		p.dispatch(k, pipeline.Workgroups(ceilDiv(n, side), ceilDiv(m, side), x.size[alongBatch]), bindings)
		return
	}
	k.entry = "thin"
	matrix := x.a
	if m == 1 {
		matrix = x.b
	}
	splits := thin.across
	if matrix.strides[alongK] == 1 {
		splits = thin.along
	}
	shape.Splits = uint32(splits)
	p.dispatch(k, pipeline.Workgroups(ceilDiv(m*n, thin.lanes/splits), 1, x.size[alongBatch]), bindings)
}
